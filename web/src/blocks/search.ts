// Finds blocks by their words, their menus and their help, which has the names in C and CUDA.
// Blockly's own search plug-in reads neither help nor words of two letters, as Japanese has.
import type * as Blockly from 'blockly/core';
import { partsOf } from './catalogue';
import type { BlockEntry, Category } from './catalogue';
import { toolboxBlock } from './toolbox';

const MAX_FOUND = 24;

interface Candidate {
  entry: BlockEntry;
  /** The menu's choice that this stands for. */
  fields?: Record<string, string>;
  words: string;
  help: string;
}

function candidatesFor(entry: BlockEntry, category: Category): Candidate[] {
  const rows = Object.entries(entry).filter(([key]) => key.startsWith('message'));
  const words = rows.map(([, text]) => String(text).replace(/%\d+/g, '')).join(' ');
  const helpOf = (name: string | undefined): string =>
    category.functions?.find((each) => each.name === name)?.help ?? '';
  const choices = partsOf(entry)
    .filter(({ type }) => type === 'field_dropdown')
    .flatMap(({ name = '', options = [] }) =>
      options.map(([label, value]) => ({
        entry,
        fields: { [name]: value },
        words: `${label} ${words}`,
        help: `${value} ${helpOf(value)}`,
      })),
    );
  const help = `${entry.tooltip} ${helpOf(entry.meaning.function)} ${entry.meaning.function ?? ''} ${category.name}`;
  return [{ entry, words, help }, ...choices];
}

/** 0 if a word is missing. A whole word of its type, such as “for”, or on the block counts most. */
function score({ entry, words, help }: Candidate, wanted: string[]): number {
  const [shown, told] = [words.toLowerCase(), help.toLowerCase()];
  const scores = wanted.map((word) =>
    entry.type.split('_').includes(word)
      ? 5
      : shown.split(/\s+/).includes(word)
        ? 4
        : shown.includes(word)
          ? 2
          : Number(told.includes(word)),
  );
  return scores.reduce((product, each) => product * each, 1);
}

export function findBlocks(
  categories: Category[],
  query: string,
): Blockly.utils.toolbox.BlockInfo[] {
  const wanted = query.toLowerCase().trim().split(/\s+/);
  const best = categories.flatMap((category) =>
    category.blocks
      .filter(({ hidden }) => !hidden)
      .flatMap((entry) =>
        candidatesFor(entry, category)
          .map((candidate) => ({ ...candidate, score: score(candidate, wanted) }))
          .sort((a, b) => b.score - a.score)
          .slice(0, 1),
      ),
  );
  return best
    .filter((each) => each.score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_FOUND)
    .map(({ entry, fields }) => ({ ...toolboxBlock(entry), fields }));
}
