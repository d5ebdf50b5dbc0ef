// The page's language.
import * as english from 'blockly/msg/en';
import type { Catalogue } from './blocks/catalogue';

/** A tag such as "pt-BR". */
export const language = (): string => 'en';

/** Chooses the language, translates the page's own text, and fills the menu #language. */
export function startLanguage(): Promise<void> {
  return Promise.resolve();
}

/** `text` must be a literal, so that a test can find it. `{name}` stands for a value. */
export function t(text: string, values: Record<string, string | number> = {}): string {
  return text.replace(/\{(\w+)\}/g, (hole, name: string) => String(values[name] ?? hole));
}

export function blocklyMessages(): Record<string, string> {
  return english as unknown as Record<string, string>;
}

export function translateCatalogue(catalogue: Catalogue): Catalogue {
  return catalogue;
}
