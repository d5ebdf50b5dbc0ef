// The page's language.
import * as english from 'blockly/msg/en';
import type { Catalogue } from './blocks/catalogue';
import { byId, create } from './dom';
import { translateCategories } from './i18n/blocks';
import { ENGLISH, LANGUAGES, loadTexts } from './i18n/languages';
import type { Language } from './i18n/languages';
import { translateStaticText } from './i18n/static_text';
import { recall, remember } from './preferences';

let current = ENGLISH;
let pageTexts = new Map<string, string>();
let blockTexts = new Map<string, string>();
let blocklyTexts: object = english;

/** A tag such as "pt-BR". */
export const language = (): string => current.tag;

function preferredLanguage(): Language {
  const withoutRegion = (tag: string): string => tag.toLowerCase().replace(/-.*/, '');
  const known = [recall('language') ?? '', ...navigator.languages].flatMap((wanted) =>
    LANGUAGES.filter(({ tag }) => withoutRegion(tag) === withoutRegion(wanted)),
  );
  return known[0] ?? ENGLISH;
}

function fillMenu(menu: HTMLSelectElement): void {
  for (const { tag, name } of LANGUAGES) {
    menu.add(create('option', { value: tag, lang: tag, selected: tag === current.tag }, name));
  }
  const refuse = (reason: string): void => {
    menu.value = current.tag;
    menu.setCustomValidity(reason);
    menu.reportValidity();
  };
  const change = async (): Promise<void> => {
    // Without the server, a reload would take the editor away.
    const probe = await fetch('icon.svg', { cache: 'no-store' }).catch(() => null);
    if (!probe?.ok) refuse(t('The language can be changed only while the server runs.'));
    else if (remember('language', menu.value)) location.reload();
    else refuse(t('The browser could not store this choice.'));
  };
  menu.addEventListener('change', () => void change());
  menu.addEventListener('blur', () => {
    menu.setCustomValidity('');
  });
}

/** Chooses the language, translates the page's own text, and fills the menu #language. */
export async function startLanguage(): Promise<void> {
  current = preferredLanguage();
  if (current.loadBlockly) {
    pageTexts = await loadTexts('page', current.tag);
    blockTexts = await loadTexts('blocks', current.tag);
    blocklyTexts = await current.loadBlockly();
  }
  document.documentElement.lang = current.tag;
  translateStaticText(document, pageTexts);
  fillMenu(byId('language', HTMLSelectElement));
}

/** `text` must be a literal, so that a test can find it. `{name}` stands for a value. */
export function t(text: string, values: Record<string, string | number> = {}): string {
  const translated = pageTexts.get(text) ?? text;
  return translated.replace(/\{(\w+)\}/g, (hole, name: string) => String(values[name] ?? hole));
}

export function blocklyMessages(): Record<string, string> {
  return blocklyTexts as Record<string, string>;
}

export function translateCatalogue(catalogue: Catalogue): Catalogue {
  const words = Object.entries(catalogue.words).map(
    ([word, meaning]) => [word, blockTexts.get(meaning) ?? meaning] as const,
  );
  return {
    ...catalogue,
    categories: translateCategories(catalogue.categories, blockTexts),
    words: Object.fromEntries(words),
  };
}
