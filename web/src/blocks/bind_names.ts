// Keeps references and launch sockets in step with the declarations.
import type * as Blockly from 'blockly/core';
import { isRoutine } from './catalogue';
import { withoutUndo } from './mutation';
import { ReferenceField, encodeReference } from './name_fields';
import type { DeclarationField, Reference } from './name_fields';
import { declarationsIn, declarationsOf, stackFrom, walkScopes } from './scope';
import type { Scope } from './scope';
import { SocketRow } from './socket_row';
import type { WantedSocket } from './socket_row';

/** By id if that is visible, or else by name. */
function resolve(
  scope: Scope,
  { id, name }: Reference,
  wantsRoutine: boolean,
): DeclarationField | undefined {
  let byName: DeclarationField | undefined;
  for (const declaration of declarationsIn(scope)) {
    if (isRoutine(declaration.kind) !== wantsRoutine) continue;
    const reference = declaration.reference;
    if (reference.id === id) return declaration;
    if (reference.name === name) byName ??= declaration;
  }
  return byName;
}

/** Innermost first, without those that an inner one hides. */
function choicesFor(field: ReferenceField, scope: Scope): Reference[] {
  const choices = new Map<string, Reference>();
  for (const { kind, reference } of declarationsIn(scope)) {
    if (field.offers.includes(kind) && !choices.has(reference.name))
      choices.set(reference.name, reference);
  }
  return [...choices.values()];
}

function bind(field: ReferenceField, scope: Scope): void {
  field.listChoices = () => choicesFor(field, scope).reverse();
  const current = field.reference;
  // A block fresh from the toolbox takes the nearest name that suits it.
  const target =
    current.name || current.id
      ? resolve(scope, current, isRoutine(field.offers[0]))?.reference
      : choicesFor(field, scope)[0];
  if (!target) return;
  // Undoing a rename renames the references by itself, so only a new binding is recorded.
  const update = field.setValue.bind(field, encodeReference(target));
  if (target.id === current.id) withoutUndo(update);
  else update();
}

function socketFor(parameter: DeclarationField, scope: Scope): WantedSocket {
  const { id, name } = parameter.reference;
  const namesake = resolve(scope, { id: '', name }, false)?.reference;
  const shadow = namesake ? { type: 'var_get', fields: { VAR: encodeReference(namesake) } } : null;
  return { id, label: name, shadow };
}

function followParameters(block: Blockly.Block, scope: Scope): void {
  const row = SocketRow.of(block);
  const field = row?.repeat.follows === undefined ? null : block.getField(row.repeat.follows);
  if (!(field instanceof ReferenceField)) return;
  const routine = resolve(scope, field.reference, true)?.getSourceBlock();
  if (!routine) return;
  const parameters = [...stackFrom(routine.getInputTargetBlock('PARAMETERS'))];
  row?.follow(
    parameters
      .flatMap((member) => declarationsOf(member, 'parent'))
      .map((each) => socketFor(each, scope)),
  );
}

export function bindNames(workspace: Blockly.Workspace): void {
  walkScopes(workspace, (block, scope) => {
    for (const field of block.getFields()) {
      if (field instanceof ReferenceField) bind(field, scope);
    }
    followParameters(block, scope);
  });
}
