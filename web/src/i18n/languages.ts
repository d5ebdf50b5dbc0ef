// The languages, and the files of each. All are in the bundle, but only the chosen ones are evaluated.

export interface Language {
  tag: string;
  /** In the language itself. */
  name: string;
  loadBlockly?: () => Promise<object>;
}

export const ENGLISH: Language = { tag: 'en', name: 'English' };

export const LANGUAGES: Language[] = [
  ENGLISH,
  { tag: 'pt-BR', name: 'Português (Brasil)', loadBlockly: () => import('blockly/msg/pt-br') },
  { tag: 'ja', name: '日本語', loadBlockly: () => import('blockly/msg/ja') },
  { tag: 'ru', name: 'Русский', loadBlockly: () => import('blockly/msg/ru') },
];

/** From English text to its translation. The bundler takes in each file that a path here can name. */
export async function loadTexts(
  kind: 'page' | 'blocks',
  tag: string,
): Promise<Map<string, string>> {
  const file = (await (kind === 'page'
    ? import(`../../../locales/page.${tag}.json`)
    : import(`../../../locales/blocks.${tag}.json`))) as { default: Record<string, string> };
  return new Map(Object.entries(file.default));
}
