// A second array from the toolbox becomes b, and a loop inside a loop counts j.
import type * as Blockly from 'blockly/core';
import { namespaceOf } from './catalogue';
import type { DeclarationField } from './name_fields';
import { declarationFields, declarationsIn, walkScopes } from './scope';

function* candidatesAfter(name: string): Generator<string> {
  if (/^[a-y]$/.test(name)) {
    for (let code = name.charCodeAt(0) + 1; code <= 'z'.charCodeAt(0); code++) {
      yield String.fromCharCode(code);
    }
  }
  for (let suffix = 2; ; suffix++) yield `${name.replace(/\d+$/, '')}${suffix}`;
}

function renameIfTaken(field: DeclarationField, rivals: DeclarationField[]): void {
  const taken = new Set(
    rivals
      .filter((rival) => rival !== field && namespaceOf(rival.kind) === namespaceOf(field.kind))
      .map((rival) => rival.reference.name),
  );
  if (!taken.has(field.reference.name)) return;
  for (const name of candidatesAfter(field.reference.name)) {
    if (taken.has(name)) continue;
    field.setValue(name);
    return;
  }
}

function declarationsAround(block: Blockly.Block): DeclarationField[] {
  let found: DeclarationField[] = [];
  walkScopes(block.workspace, (visited, scope) => {
    if (visited === block) found = [...declarationsIn(scope)];
  });
  return found;
}

/** Call it once the block has been put down, with the ids of all blocks that were made with it. */
export function giveFreshNames(block: Blockly.Block, madeTogether: string[]): void {
  const copies = madeTogether.map((id) => block.workspace.getBlockById(id));
  // Blocks that were copied along with this one find it by its name. A definition's copy is meant to differ.
  const hasUsers = copies.some((copy) => copy && copy !== block && !copy.isShadow());
  for (const field of declarationFields(block)) {
    if (hasUsers && namespaceOf(field.kind) === 'value') continue;
    const isLoopIndex = field.scope.split(' ').some((socket) => block.getInput(socket));
    const everywhere = block.workspace.getAllBlocks().flatMap(declarationFields);
    renameIfTaken(
      field,
      isLoopIndex
        ? declarationsAround(block)
        : everywhere.filter(({ scope }) => scope === field.scope),
    );
  }
}
