// Reads and builds Blockly's XML.
import * as Blockly from 'blockly/core';

/** The sockets of a shape block. One of fewer dimensions has the last of them. */
export const AXES = ['LAYERS', 'ROWS', 'COLUMNS'];

export function element(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (string | Node)[]
): Element {
  const made = Blockly.utils.xml.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

export function block(
  type: string,
  fields: Record<string, string> = {},
  ...sockets: Element[]
): Element {
  const texts = Object.entries(fields).map(([name, text]) => element('field', { name }, text));
  return element('block', { type }, ...texts, ...sockets);
}

export function typeOf(block: Element): string {
  return block.getAttribute('type') ?? '';
}

export function fieldText(block: Element, name: string): string {
  return block.querySelector(`:scope > field[name="${name}"]`)?.textContent.trim() ?? '';
}

/** The enabled blocks from `first` on. */
export function stackFrom(first: Element | null): Element[] {
  const stack: Element[] = [];
  for (let each = first; each; each = each.querySelector(':scope > next > block')) stack.push(each);
  return stack.filter((each) => !each.matches('[disabled="true"], [disabled-reasons]'));
}

export function topBlocks(root: Element): Element[] {
  return [...root.querySelectorAll(':scope > block')];
}
