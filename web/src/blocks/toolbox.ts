import type * as Blockly from 'blockly/core';
import { t } from '../i18n';
import { partsOf, shadowFor } from './catalogue';
import type { BlockEntry, Category, ShadowState } from './catalogue';

/** What the block's sockets start with. */
export function defaultInputs(entry: BlockEntry): Record<string, { shadow: ShadowState }> {
  const inputs: Record<string, { shadow: ShadowState }> = {};
  for (const part of partsOf(entry)) {
    if (part.name !== undefined && part.default !== undefined) {
      inputs[part.name] = { shadow: shadowFor(part.default) };
    }
  }
  const repeat = entry.repeat;
  for (let i = 0; repeat?.default !== undefined && i < repeat.count; i++) {
    inputs[`${repeat.socket}${i}`] = { shadow: shadowFor(repeat.default) };
  }
  return inputs;
}

export function toolboxBlock(entry: BlockEntry): Blockly.utils.toolbox.BlockInfo {
  return { kind: 'block', type: entry.type, inputs: defaultInputs(entry) };
}

/** Only the blocks of these types, with none behind the fold. Null if that would leave nothing. */
export function cutDown(categories: Category[], types: string[]): Category[] | null {
  const cut = categories
    .map((category) => ({
      ...category,
      basic: true,
      blocks: category.blocks.filter(({ type, hidden }) => types.includes(type) && !hidden),
    }))
    .filter(({ blocks }) => blocks.length > 0);
  return cut.length > 0 ? cut : null;
}

/** The beginner's categories, then those of packs, and the rest behind a fold. */
export function buildToolbox(
  categories: Category[],
  packs: Category[],
): Blockly.utils.toolbox.ToolboxInfo {
  const all = categories.flatMap((category) => category.blocks);
  const listed = (chosen: Category[]): Blockly.utils.toolbox.ToolboxItemInfo[] =>
    chosen
      .filter(({ blocks }) => blocks.some((entry) => !entry.hidden))
      .map((category) => ({
        kind: 'category',
        name: category.name,
        colour: category.colour,
        contents: [
          ...category.blocks.filter((entry) => !entry.hidden),
          ...all.filter((entry) => category.borrows?.includes(entry.type)),
        ].map(toolboxBlock),
      }));
  const fold = {
    kind: 'category',
    name: t('Advanced'),
    cssConfig: { container: 'blocklyToolboxCategoryContainer fold' },
    contents: listed(categories.filter(({ basic }) => !basic)),
  };
  return {
    kind: 'categoryToolbox',
    contents: [
      ...listed([...categories.filter(({ basic }) => basic), ...packs]),
      ...(fold.contents.length > 0 ? [fold] : []),
    ],
  };
}
