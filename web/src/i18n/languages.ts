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
      import('../../../blocks/translations/page.pt-BR.json'),
      import('../../../blocks/translations/blocks.pt-BR.json'),
      import('blockly/msg/pt-br'),
    ],
  },
  {
    tag: 'ja',
    name: '日本語',
    load: () => [
      import('../../../blocks/translations/page.ja.json'),
      import('../../../blocks/translations/blocks.ja.json'),
      import('blockly/msg/ja'),
    ],
  },
  {
    tag: 'ru',
    name: 'Русский',
    load: () => [
      import('../../../blocks/translations/page.ru.json'),
      import('../../../blocks/translations/blocks.ru.json'),
      import('blockly/msg/ru'),
    ],
  },
];
