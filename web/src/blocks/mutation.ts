// What the blocks with a changing number of sockets share.
import * as Blockly from 'blockly/core';
import { t } from '../i18n';
import { element } from './xml';

export const BUTTONS = 'BUTTONS';
/** The server's limit on the sockets in one row. */
const MAX_COUNT = 1000;

/** Gives the block a mutation that is a set of counts. Only the XML hooks survive a save as XML. */
export function defineMutation(
  block: Blockly.Block,
  save: () => Record<string, number>,
  load: (count: (attribute: string, otherwise: number) => number) => void,
): void {
  block.mutationToDom = (): Element => element('mutation', save());
  block.domToMutation = (mutation: Element): void => {
    load((attribute, otherwise) =>
      Math.min(Number(mutation.getAttribute(attribute) ?? otherwise), MAX_COUNT),
    );
  };
}

/** Changes the block's sockets in a way that Undo can take back. */
export function mutate(block: Blockly.Block, change: () => void): void {
  const state = (): string =>
    block.mutationToDom ? Blockly.Xml.domToText(block.mutationToDom()) : '';
  const before = state();
  change();
  if (state() !== before) {
    Blockly.Events.fire(new Blockly.Events.BlockChange(block, 'mutation', null, before, state()));
  }
}

/** Makes everything that `action` does one step of Undo. */
export function asOneStep(action: () => void, group = ''): void {
  const outer = Blockly.Events.getGroup();
  Blockly.Events.setGroup(outer || group || true);
  try {
    action();
  } finally {
    Blockly.Events.setGroup(outer);
  }
}

export function withoutUndo(action: () => void): void {
  const outer = Blockly.Events.getRecordUndo();
  Blockly.Events.setRecordUndo(false);
  try {
    action();
  } finally {
    Blockly.Events.setRecordUndo(outer);
  }
}

function button(block: Blockly.Block, label: string, sign: string, act: () => void): Blockly.Field {
  const picture =
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">' +
    '<circle cx="12" cy="12" r="11" fill="#0004"/>' +
    `<path d="${sign}" stroke="#fff" stroke-width="2.5" stroke-linecap="round"/></svg>`;
  const address = `data:image/svg+xml,${encodeURIComponent(picture)}`;
  return new Blockly.FieldImage(address, 24, 24, label, () => {
    if (!block.isInFlyout) asOneStep(act);
  });
}

/** Adds − and + at the end of the block. */
export function addButtons(block: Blockly.Block, remove: () => void, add: () => void): void {
  block
    .appendDummyInput(BUTTONS)
    .appendField(button(block, t('remove'), 'M7 12h10', remove), 'REMOVE_BUTTON')
    .appendField(button(block, t('add'), 'M7 12h10M12 7v10', add), 'ADD_BUTTON');
}
