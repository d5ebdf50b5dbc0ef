// The packs that a project carries, each in a block of its own.
import type * as Blockly from 'blockly/core';
import { block, topBlocks, typeOf } from '../blocks/xml';

import { formatXml, parseXml } from '../project/xml_text';
import { readPack } from './format';
import { Refit } from './refit';
import type { Renaming } from './refit';

export const CARRIER = 'raw_pack';
export const CARRIER_FIELD = 'PACK';
const MARGIN = 24;
const CARRIER_HEIGHT = 64;

export function carriedPacks(workspace: Blockly.Workspace): string[] {
  return workspace
    .getBlocksByType(CARRIER, true)
    .map((each) => String(each.getFieldValue(CARRIER_FIELD)));
}

/** With `workspace`, it gets a free place there. Only the dialog removes it, and not while in use. */
export function carrier(text: string, workspace?: Blockly.WorkspaceSvg): Element {
  const made = block(CARRIER, { [CARRIER_FIELD]: text });
  made.setAttribute('deletable', 'false');
  if (!workspace) return made;
  const view = workspace.getMetricsManager().getViewMetrics(true);
  const { left, bottom } = workspace.getBlocksBoundingBox();
  const isEmpty = workspace.getTopBlocks().length === 0;
  const y = isEmpty ? view.top + view.height - MARGIN - CARRIER_HEIGHT : bottom + CARRIER_HEIGHT;
  made.setAttribute('x', String(Math.round(isEmpty ? view.left + MARGIN : left)));
  made.setAttribute('y', String(Math.round(y)));
  return made;
}

/** A pack stays in its block, which has a place and perhaps a comment. */
function replaceCarriers(root: Element, texts: string[], workspace: Blockly.WorkspaceSvg): void {
  const nameOf = (text: string): string => readPack(text)?.name ?? text;
  const waiting = [...texts];
  for (const old of topBlocks(root).filter((each) => typeOf(each) === CARRIER)) {
    const field = old.querySelector('field');
    const index = waiting.map(nameOf).indexOf(nameOf(field?.textContent ?? ''));
    if (field && index >= 0) field.textContent = waiting.splice(index, 1).join('');
    else old.remove();
  }
  root.append(...waiting.map((text) => carrier(text, workspace)));
}

/** The project's XML with these packs in place of its own, and the values that this would lose. */
export function withPacks(
  xml: string,
  texts: string[],
  workspace: Blockly.WorkspaceSvg,
  renaming?: Renaming,
): { xml: string; losses: string[] } {
  const root = parseXml(xml);
  const refit = new Refit(carriedPacks(workspace), texts, renaming);
  refit.uses(root);
  replaceCarriers(root, texts.map(refit.pack.bind(refit)), workspace);
  return { xml: formatXml(root), losses: [...refit.losses] };
}
