// Translates what the catalogue shows. Nothing that a project saves or the server reads changes.
import type { BlockEntry, Category, Part } from '../blocks/catalogue';

type Translate = (text: string) => string;

/** A function that a menu lists by its name, such as sin, is a word of the code, and stays. */
function translatePart(part: Part, translate: Translate, functions: Set<string>): Part {
  if (!part.options) return part;
  const isMenuOfFunctions = part.options.every(([, value]) => functions.has(value));
  return {
    ...part,
    options: part.options.map(([label, value]) => [
      isMenuOfFunctions && label === value ? label : translate(label),
      value,
    ]),
  };
}

function translateBlock(
  entry: BlockEntry,
  texts: Map<string, string>,
  functions: Set<string>,
): BlockEntry {
  // A key such as "assign|to" holds for one type of block.
  const translate: Translate = (text) =>
    texts.get(`${entry.type}|${text}`) ?? texts.get(text) ?? text;
  const block: BlockEntry = { ...entry, tooltip: translate(entry.tooltip) };
  for (let row = 0; `message${row}` in entry; row++) {
    block[`message${row}`] = translate(block[`message${row}`] ?? '');
    block[`args${row}`] &&= entry[`args${row}`]?.map((part) =>
      translatePart(part, translate, functions),
    );
  }
  if (entry.repeat?.label) block.repeat = { ...entry.repeat, label: translate(entry.repeat.label) };
  return block;
}

export function translateCategories(
  categories: Category[],
  texts: Map<string, string>,
): Category[] {
  const translate: Translate = (text) => texts.get(text) ?? text;
  const functions = new Set(
    categories.flatMap((each) => each.functions ?? []).map(({ name }) => name),
  );
  return categories.map((category) => ({
    ...category,
    name: translate(category.name),
    blocks: category.blocks.map((entry) => translateBlock(entry, texts, functions)),
    functions: category.functions?.map((each) => ({ ...each, help: translate(each.help) })),
  }));
}
