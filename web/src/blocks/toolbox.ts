import type * as Blockly from 'blockly/core';
import { partsOf, shadowFor } from './catalogue';
import type { BlockEntry, Catalogue, ShadowState } from './catalogue';

function toolboxBlock(entry: BlockEntry): Blockly.utils.toolbox.BlockInfo {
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
  return { kind: 'block', type: entry.type, inputs };
}

export function buildToolbox(catalogue: Catalogue): Blockly.utils.toolbox.ToolboxInfo {
  const all = catalogue.categories.flatMap((category) => category.blocks);
  return {
    kind: 'categoryToolbox',
    contents: catalogue.categories
      .filter(({ blocks }) => blocks.some((entry) => !entry.hidden))
      .map((category) => ({
        kind: 'category',
        name: category.name,
        colour: category.colour,
        contents: [
          ...category.blocks.filter((entry) => !entry.hidden),
          ...all.filter((entry) => category.borrows?.includes(entry.type)),
        ].map(toolboxBlock),
      })),
  };
}
