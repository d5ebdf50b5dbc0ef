// Turns the catalogue into Blockly's block definitions.
import * as Blockly from 'blockly/core';
import { addBranches } from './branches';
import type { BlockEntry, Catalogue, Category } from './catalogue';
import { DeclarationField, ReferenceField } from './name_fields';
import { SocketRow } from './socket_row';

function defineBlock(entry: BlockEntry, category: Category): void {
  Blockly.Blocks[entry.type] = {
    init(this: Blockly.Block): void {
      this.jsonInit({ inputsInline: true, colour: category.colour, ...entry });
      if (entry.branches) addBranches(this);
      if (entry.repeat) SocketRow.attach(this, entry.repeat);
      this.setTooltip(() => {
        const chosen: unknown = this.getField('FUNCTION')?.getValue();
        return category.functions?.find(({ name }) => name === chosen)?.help ?? entry.tooltip;
      });
    },
  };
}

export function defineBlocks(catalogue: Catalogue): void {
  Blockly.fieldRegistry.register('field_declaration', DeclarationField);
  Blockly.fieldRegistry.register('field_reference', ReferenceField);
  // Blockly's own number field would turn 2.0 into 2, which has another type.
  Blockly.fieldRegistry.register('field_literal', Blockly.FieldTextInput);
  for (const category of catalogue.categories) {
    for (const entry of category.blocks) defineBlock(entry, category);
  }
}
