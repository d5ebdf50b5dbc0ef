// Turns the catalogue into Blockly's block definitions.
import * as Blockly from 'blockly/core';
import 'blockly/blocks';
import { addBranches } from './branches';
import { partsOf } from './catalogue';
import type { BlockEntry, Catalogue, Category } from './catalogue';
import { FormChecker } from './connections';
import { helpFrom } from './help';
import { LayoutField, showLayoutIfUseful } from './layout_field';
import { DeclarationField, ReferenceField } from './name_fields';
import { SocketRow } from './socket_row';
import { SourceField } from './source_field';
import { TypeField } from './type_field';
import { defineStandIn } from './unknown';

function defineBlock(
  entry: BlockEntry,
  category: Category,
  addHelp: ReturnType<typeof helpFrom>,
): void {
  Blockly.Blocks[entry.type] = {
    init(this: Blockly.Block): void {
      this.jsonInit({ inputsInline: true, colour: category.colour, ...entry });
      if (entry.branches) addBranches(this);
      if (entry.repeat) SocketRow.attach(this, entry.repeat);
      showLayoutIfUseful(this);
      addHelp(this, entry);
    },
  };
}

/** A number must keep its text, and the server tests its range. */
function withLiteralFields(entry: BlockEntry): BlockEntry {
  const copy = structuredClone(entry);
  for (const part of partsOf(copy)) {
    if (part.type === 'field_number')
      Object.assign(part, { type: 'field_literal', text: String(part.value ?? 0) });
  }
  return copy;
}

/** For blocks that come after the catalogue's, from packs. */
export function defineMoreBlocks(catalogue: Catalogue, categories: Category[]): void {
  const addHelp = helpFrom({ ...catalogue, categories });
  for (const category of categories) {
    for (const entry of category.blocks) defineBlock(withLiteralFields(entry), category, addHelp);
  }
}

export function defineBlocks(catalogue: Catalogue): void {
  const { Type, DEFAULT } = Blockly.registry;
  Blockly.registry.register(Type.CONNECTION_CHECKER, DEFAULT, FormChecker, true);
  Blockly.fieldRegistry.register('field_declaration', DeclarationField);
  Blockly.fieldRegistry.register('field_reference', ReferenceField);
  Blockly.fieldRegistry.register('field_type', TypeField);
  Blockly.fieldRegistry.register('field_layout', LayoutField);
  Blockly.fieldRegistry.register('field_source', SourceField);
  // Blockly's own number field would turn 2.0 into 2, which has another type.
  Blockly.fieldRegistry.register('field_literal', Blockly.FieldTextInput);
  const addHelp = helpFrom(catalogue);
  const known = new Set<string>();
  for (const category of catalogue.categories) {
    for (const entry of category.blocks) {
      known.add(entry.type);
      if (!entry.builtIn) defineBlock(entry, category, addHelp);
    }
  }
  // The rest of Blockly's library must not load, but the parts of its mutator dialogs must.
  for (const type of Object.keys(Blockly.Blocks)) {
    if (!known.has(type) && !/_(container|item|mutator\w+)$/.test(type))
      Reflect.deleteProperty(Blockly.Blocks, type);
  }
  defineStandIn();
}
