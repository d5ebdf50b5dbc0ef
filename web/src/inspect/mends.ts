// The one-click edits that a finding offers.
import * as Blockly from 'blockly/core';
import { asOneStep } from '../blocks/mutation';
import { element } from '../blocks/xml';
import { t } from '../i18n';
import type { Mend } from './replies';

export function mendLabel(mend: Mend): string {
  if (mend.kind === 'atomic') return t('Make it atomic');
  if (mend.kind === 'field')
    return mend.field === 'OP' ? t('Correct the test') : t('Wait for both');
  if (mend.kind !== 'smaller') return t('Add the barrier');
  const settings = Object.entries(mend.set).map(([name, value]) => `${name} = ${value}`);
  return t('Check with {settings}', { settings: settings.join(', ') });
}

function functionField(name: string): Element {
  return element('field', { name: 'FUNCTION' }, name);
}

/** What was connected there goes below the new block. */
function insert(xml: Element, at: Blockly.Connection | null, workspace: Blockly.Workspace): void {
  const { previousConnection } = Blockly.Xml.domToBlock(xml, workspace);
  if (previousConnection) at?.connect(previousConnection);
}

function addBarrier(
  at: Blockly.Connection | null,
  kind: string,
  { workspace }: Blockly.Block,
): void {
  insert(element('block', { type: 'barrier' }, functionField(kind)), at, workspace);
}

/** The atomic blocks have the same sockets, but for the name of the amount's. */
function makeAtomic(block: Blockly.Block): void {
  const xml = Blockly.Xml.blockToDom(block);
  if (!(xml instanceof Element)) return;
  xml.setAttribute('type', block.type === 'assign' ? 'atomic_change_at' : 'atomic_change');
  xml.querySelector(':scope > field[name=OP]')?.remove();
  xml.querySelector(':scope > value[name=DELTA]')?.setAttribute('name', 'VALUE');
  xml.querySelector(':scope > next')?.remove();
  xml.prepend(functionField('atomic_add'));
  const at = block.previousConnection?.targetConnection ?? null;
  const { workspace } = block;
  block.dispose(true);
  insert(xml, at, workspace);
}

/** False if its block is gone. */
export function applyMend(
  workspace: Blockly.Workspace,
  mend: Exclude<Mend, { kind: 'smaller' }>,
): boolean {
  const block = workspace.getBlockById(mend.block);
  if (!block) return false;
  asOneStep(() => {
    if (mend.kind === 'field') block.setFieldValue(mend.value, mend.field);
    else if (mend.kind === 'atomic') makeAtomic(block);
    else if (mend.kind === 'barrier-after') addBarrier(block.nextConnection, mend.value, block);
    else addBarrier(block.previousConnection?.targetConnection ?? null, mend.value, block);
  });
  return true;
}
