// Walks the workspace with the names that are visible at each block, by the server's rules.
import type * as Blockly from 'blockly/core';
import { DeclarationField } from './name_fields';

/** The visible declarations, as a list that starts with the innermost. */
export type Scope = { declaration: DeclarationField; outer: Scope } | null;

export function* declarationsIn(scope: Scope): Generator<DeclarationField> {
  for (let link = scope; link; link = link.outer) yield link.declaration;
}

export function declarationFields(block: Blockly.Block): DeclarationField[] {
  return [...block.getFields()].filter((field) => field instanceof DeclarationField);
}

function declarationsOf(block: Blockly.Block, where: string): DeclarationField[] {
  if (!block.isEnabled()) return [];
  return declarationFields(block).filter(({ scope }) => scope.split(' ').includes(where));
}

function* stackFrom(first: Blockly.Block | null | undefined): Generator<Blockly.Block> {
  for (let block = first; block; block = block.getNextBlock()) yield block;
}

/** A routine's parameters, or a record's fields. */
export function membersOf(
  block: Blockly.Block,
  socket: 'PARAMETERS' | 'FIELDS',
): DeclarationField[] {
  const first = block.isEnabled() ? block.getInputTargetBlock(socket) : null;
  const where = socket === 'FIELDS' ? 'record' : 'parent';
  return [...stackFrom(first)].flatMap((member) => declarationsOf(member, where));
}

function extend(scope: Scope, declarations: DeclarationField[]): Scope {
  return declarations.reduce<Scope>((outer, declaration) => ({ declaration, outer }), scope);
}

type Visitor = (block: Blockly.Block, scope: Scope) => void;

/** Returns the scope after the stack. */
function walkStack(first: Blockly.Block | null | undefined, start: Scope, visit: Visitor): Scope {
  let scope = start;
  for (const block of stackFrom(first)) {
    visit(block, scope);
    let inside = scope;
    for (const input of block.inputList) {
      const child = input.connection?.targetBlock();
      walkStack(child, extend(inside, declarationsOf(block, input.name)), visit);
      inside = extend(
        inside,
        [...stackFrom(child)].flatMap((member) => declarationsOf(member, 'parent')),
      );
    }
    scope = extend(scope, declarationsOf(block, 'after'));
  }
  return scope;
}

/** Stacks run in the order of their position and share one scope. A kernel sees none of it. */
export function walkScopes(workspace: Blockly.Workspace, visit: Visitor): void {
  const stacks = workspace.getTopBlocks(true).filter((block) => !block.isInsertionMarker());
  const project = extend(
    null,
    stacks
      .flatMap((top) => [...stackFrom(top)])
      .flatMap((block) => [...membersOf(block, 'FIELDS'), ...declarationsOf(block, 'project')]),
  );
  let host = project;
  for (const top of stacks) {
    if (top.previousConnection ?? top.outputConnection) host = walkStack(top, host, visit);
    else walkStack(top, project, visit);
  }
}
