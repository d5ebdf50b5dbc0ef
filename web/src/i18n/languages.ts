// The languages, and the files of each.

/** A JSON object from English text to its translation. */
type TranslationFile = Promise<{ default: Record<string, string> }>;

export interface Language {
  tag: string;
  /** In the language itself. */
  name: string;
  /** All files are in the bundle, but only those of the chosen language are evaluated. */
  load?: () => [page: TranslationFile, blocks: TranslationFile, blockly: Promise<object>];
}

export const ENGLISH: Language = { tag: 'en', name: 'English' };

export const LANGUAGES: Language[] = [
  ENGLISH,
  {
    tag: 'pt-BR',
    name: 'Português (Brasil)',
    load: () => [
      import('../../../locales/page.pt-BR.json'),
      import('../../../locales/blocks.pt-BR.json'),
      import('blockly/msg/pt-br'),
    ],
  },
  {
    tag: 'ja',
    name: '日本語',
    load: () => [
      import('../../../locales/page.ja.json'),
      import('../../../locales/blocks.ja.json'),
      import('blockly/msg/ja'),
    ],
  },
  {
    tag: 'ru',
    name: 'Русский',
    load: () => [
      import('../../../locales/page.ru.json'),
      import('../../../locales/blocks.ru.json'),
      import('blockly/msg/ru'),
    ],
  },
];
