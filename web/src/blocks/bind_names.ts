// Keeps references and launch sockets in step with the declarations.
import type * as Blockly from 'blockly/core';
import { namespaceOf, shadowFor } from './catalogue';
import type { Namespace, ShadowState } from './catalogue';
import { showLayoutIfUseful } from './layout_field';
import { withoutUndo } from './mutation';
import { ReferenceField, encodeReference } from './name_fields';
import type { Choice, DeclarationField, Reference } from './name_fields';
import { declarationsIn, membersOf, walkScopes } from './scope';
import type { Scope } from './scope';
import { SocketRow } from './socket_row';
import type { WantedSocket } from './socket_row';
import { TypeField } from './type_field';

/** By id if that is visible, or else by name. */
function resolve(
  scope: Scope,
  { id, name }: Reference,
  namespace: Namespace,
): DeclarationField | undefined {
  const namesakes: DeclarationField[] = [];
  for (const declaration of declarationsIn(scope)) {
    if (namespaceOf(declaration.kind) !== namespace) continue;
    const reference = declaration.reference;
    if (reference.id === id) return declaration;
    if (reference.name === name) namesakes.push(declaration);
  }
  // Only the checker knows which of two records a field's name belongs to.
  return namespace === 'field' && namesakes.length > 1 ? undefined : namesakes[0];
}

function choiceFor(declaration: DeclarationField): Choice {
  const { id, name } = declaration.reference;
  if (namespaceOf(declaration.kind) !== 'field') return { id, name };
  const record: unknown = declaration.getSourceBlock()?.getSurroundParent()?.getFieldValue('NAME');
  return { id, name, label: `${name} (${String(record)})` };
}

/** Innermost first, without those that an inner one hides. */
function offeredBy(field: ReferenceField, scope: Scope): DeclarationField[] {
  const offered = new Map<string, DeclarationField>();
  for (const declaration of declarationsIn(scope)) {
    const { name, label = name } = choiceFor(declaration);
    if (field.offers.includes(declaration.kind) && !offered.has(label))
      offered.set(label, declaration);
  }
  return [...offered.values()];
}

/** A block fresh from the toolbox takes the nearest name that suits it. */
function firstChoice(field: ReferenceField, scope: Scope): DeclarationField | undefined {
  const offered = offeredBy(field, scope);
  // "write a to buffer" could take an array twice, but that is never meant.
  const buffer =
    field.offers[0] === 'buffer' ? offered.find(({ kind }) => kind === 'buffer') : undefined;
  return buffer ?? offered[0];
}

function bind(field: ReferenceField, scope: Scope): void {
  field.listChoices = () => offeredBy(field, scope).map(choiceFor).reverse();
  if (field.isBuiltIn || field.offers.length === 0) return;
  const current = field.reference;
  const target = (
    current.name || current.id
      ? resolve(scope, current, namespaceOf(field.offers[0]))
      : firstChoice(field, scope)
  )?.reference;
  if (!target) return;
  // Undoing a rename renames the references by itself, so only a new binding is recorded.
  const update = field.setValue.bind(field, encodeReference(target));
  if (target.id === current.id) withoutUndo(update);
  else update();
}

const LOCAL_LIST_LENGTH = 64;

function defaultFor(member: DeclarationField): ShadowState {
  const block = member.getSourceBlock();
  if (block?.type === 'kernel_local_parameter') return shadowFor(LOCAL_LIST_LENGTH);
  if (['array', 'image', 'pointer'].includes(member.kind)) return { type: 'array_whole' };
  const type = block?.getField('TYPE');
  if (!(type instanceof TypeField) || !type.isBuiltIn) return { type: 'var_get' };
  return type.reference.name === 'bool' ? { type: 'logic_boolean' } : shadowFor(0);
}

function socketFor(member: DeclarationField, scope: Scope): WantedSocket {
  const { id, name } = member.reference;
  const namesake = resolve(scope, { id: '', name }, 'value')?.reference;
  const shadow = namesake
    ? { type: 'var_get', fields: { VAR: encodeReference(namesake) } }
    : defaultFor(member);
  return { id, label: name, shadow };
}

function followMembers(block: Blockly.Block, scope: Scope): void {
  const row = SocketRow.of(block);
  const field = row?.repeat.follows === undefined ? null : block.getField(row.repeat.follows);
  if (!(field instanceof ReferenceField)) return;
  const definition = resolve(
    scope,
    field.reference,
    namespaceOf(field.offers[0]),
  )?.getSourceBlock();
  if (!definition) return;
  const members = [...membersOf(definition, 'PARAMETERS'), ...membersOf(definition, 'FIELDS')];
  row?.follow(
    members.filter(({ kind }) => kind !== 'array field').map((each) => socketFor(each, scope)),
  );
}

export function bindNames(workspace: Blockly.Workspace): void {
  walkScopes(workspace, (block, scope) => {
    for (const field of block.getFields()) {
      if (field instanceof ReferenceField) bind(field, scope);
    }
    followMembers(block, scope);
    showLayoutIfUseful(block);
  });
}
