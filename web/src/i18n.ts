// The page's language.
import * as english from 'blockly/msg/en';
import type { Catalogue } from './blocks/catalogue';
import { byId } from './dom';
import { translateCategories } from './i18n/blocks';
import { ENGLISH, LANGUAGES } from './i18n/languages';
import type { Language } from './i18n/languages';
import { translateStaticText } from './i18n/static_text';

const CHOICE_KEY = 'blockcl.language';

let current = ENGLISH;
let pageTexts = new Map<string, string>();
let blockTexts = new Map<string, string>();
let blocklyTexts: object = english;

/** A tag such as "pt-BR". */
export const language = (): string => current.tag;

function storedChoice(): string | null {
  try {
    return localStorage.getItem(CHOICE_KEY);
  } catch {
    return null; // The browser blocks storage.
  }
}

function preferredLanguage(): Language {
  const withoutRegion = (tag: string): string => tag.toLowerCase().replace(/-.*/, '');
  const known = [storedChoice() ?? '', ...navigator.languages].flatMap((wanted) =>
    LANGUAGES.filter(({ tag }) => withoutRegion(tag) === withoutRegion(wanted)),
  );
  return known[0] ?? ENGLISH;
}

function fillMenu(menu: HTMLSelectElement): void {
  for (const { tag, name } of LANGUAGES) {
    const option = new Option(name, tag, false, tag === current.tag);
    option.lang = tag;
    menu.add(option);
  }
  const change = async (): Promise<void> => {
    // Without the server, a reload would take the editor away.
    if (!(await fetch('icon.svg', { cache: 'no-store' }).catch(() => null))?.ok) {
      menu.value = current.tag;
      menu.setCustomValidity(t('The language can be changed only while the server runs.'));
      menu.reportValidity();
      return;
    }
    try {
      localStorage.setItem(CHOICE_KEY, menu.value);
      location.reload();
    } catch {
      menu.value = current.tag;
      menu.setCustomValidity(t('The browser could not store this choice.'));
      menu.reportValidity();
    }
  };
  menu.addEventListener('change', () => void change());
  menu.addEventListener('blur', () => {
    menu.setCustomValidity('');
  });
}

/** Chooses the language, translates the page's own text, and fills the menu #language. */
export async function startLanguage(): Promise<void> {
  current = preferredLanguage();
  if (current.load) {
    const [page, blocks, blockly] = await Promise.all(current.load());
    pageTexts = new Map(Object.entries(page.default));
    blockTexts = new Map(Object.entries(blocks.default));
    blocklyTexts = blockly;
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

/** Each category keeps its English name as `id`. */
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
