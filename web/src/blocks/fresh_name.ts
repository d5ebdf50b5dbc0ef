// A second array from the toolbox becomes b, where a would be an error.
import type * as Blockly from 'blockly/core';
import { DeclarationField } from './name_fields';

function* candidatesAfter(name: string): Generator<string> {
  if (/^[a-y]$/.test(name)) {
    for (let code = name.charCodeAt(0) + 1; code <= 'z'.charCodeAt(0); code++) {
      yield String.fromCharCode(code);
    }
  }
  for (let suffix = 2; ; suffix++) yield `${name.replace(/\d+$/, '')}${suffix}`;
}

export function giveFreshName(block: Blockly.Block): void {
  const field = block.getField('NAME');
  // A loop's counter may hide another name, and the blocks of a copied stack refer to this one.
  if (
    !(field instanceof DeclarationField) ||
    field.scope.split(' ').some((socket) => block.getInput(socket)) ||
    block.getNextBlock()
  )
    return;
  const taken = new Set<string>();
  for (const other of block.workspace.getAllBlocks()) {
    const rival = other.getField('NAME');
    if (other !== block && rival instanceof DeclarationField && rival.scope === field.scope) {
      taken.add(rival.reference.name);
    }
  }
  if (!taken.has(field.reference.name)) return;
  for (const name of candidatesAfter(field.reference.name)) {
    if (taken.has(name)) continue;
    field.setValue(name);
    return;
  }
}
