// Puts XML into a workspace, and makes sure that Blockly has dropped nothing on the way.
import * as Blockly from 'blockly/core';
import { blocksIn, replaceUnknownBlocks, restoreUnknownBlocks } from '../blocks/unknown';
import { t } from '../i18n';
import { formatXml, parseXml } from './xml_text';

/** A shadow under a real block is not on the workspace, so shadows are not counted. */
function countBlocks(dom: Element): number {
  return blocksIn(dom).filter(({ localName }) => localName.toLowerCase() === 'block').length;
}

function requireAll(dom: Element, workspace: Blockly.Workspace): void {
  const present = workspace
    .getAllBlocks()
    .filter((block) => !block.isShadow() && !block.isInsertionMarker()).length;
  const expected = countBlocks(dom);
  if (present !== expected)
    throw new Error(
      t('Only {present} of its {expected} blocks would be kept.', {
        present: Math.min(present, expected),
        expected: Math.max(present, expected),
      }),
    );
}

export function prepareXml(xml: string, knownTypes: Set<string>): Element {
  const dom = parseXml(xml);
  // The server has accepted the format, and format 1 needs no mark.
  for (const mark of dom.querySelectorAll(':scope > [type="project_format"]')) mark.remove();
  // Blockly refuses such an id. References to it go by name instead.
  for (const block of blocksIn(dom)) if (block.id.includes('_field')) block.removeAttribute('id');
  replaceUnknownBlocks(dom, knownTypes);
  return dom;
}

/** Throws unless everything loads. The workspace may then hold a part. */
export function loadInto(workspace: Blockly.Workspace, dom: Element): void {
  // Blockly tells of a field, a value or a socket that it drops only on the console.
  const complaints: string[] = [];
  const warn = console.warn.bind(console);
  console.warn = (text: unknown): void => void complaints.push(String(text));
  try {
    Blockly.Xml.domToWorkspace(dom, workspace);
  } catch (error) {
    throw error instanceof RangeError
      ? new Error(t('A stack is too long for the editor. Split it.'))
      : error;
  } finally {
    console.warn = warn;
  }
  const loss = complaints.find((text) => /^(Ignoring|Cannot set)/.test(text));
  if (loss !== undefined)
    throw new Error(t('A part of it would be lost: {reason}', { reason: loss }));
  requireAll(dom, workspace);
}

export function rehearseLoad(dom: Element): void {
  const scratch = new Blockly.Workspace();
  Blockly.Events.disable();
  try {
    loadInto(scratch, dom);
  } finally {
    scratch.dispose();
    Blockly.Events.enable();
  }
}

/** Throws rather than give XML that lacks a block. */
export function saveFrom(workspace: Blockly.Workspace): string {
  const dom = Blockly.Xml.workspaceToDom(workspace);
  if (!(workspace instanceof Blockly.WorkspaceSvg && workspace.isDragging()))
    requireAll(dom, workspace);
  return formatXml(restoreUnknownBlocks(dom));
}
