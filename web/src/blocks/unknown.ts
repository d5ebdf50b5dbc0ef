// A block of a type that this version lacks loads as a stand-in, and is saved back as it was.
import * as Blockly from 'blockly/core';
import { t } from '../i18n';
import { ANY_FORM } from './connections';
import { element, typeOf } from './xml';

const STAND_IN = 'blockcl_unknown';
const MAX_SHOWN_LETTERS = 40;
/** What Blockly itself keeps for any block. */
const LIVE_CHILDREN = ['value', 'statement', 'next', 'comment', 'data'];
const LIVE_ATTRIBUTES =
  /^(xmlns|type|id|x|y|inline|collapsed|disabled.*|deletable|movable|editable)$/;

/** An element, in a form that survives Undo and copying whatever characters it holds. */
type Kept = string | { name: string; attributes: [string, string][]; children: Kept[] };

interface Original {
  type: string;
  form: 'value' | 'statement' | 'alone';
  sockets: [kind: string, name: string][];
  attributes: [string, string][];
  kept: Kept[];
}

function keep(node: Element): Kept {
  return {
    name: node.localName,
    attributes: [...node.attributes].map(({ name, value }) => [name, value]),
    children: node.childElementCount > 0 ? [...node.children].map(keep) : [node.textContent],
  };
}

function revive(kept: Kept): Node | string {
  if (typeof kept === 'string') return kept;
  return element(kept.name, Object.fromEntries(kept.attributes), ...kept.children.map(revive));
}

function originalIn(mutation: Element | null | undefined): Original {
  return JSON.parse(mutation?.getAttribute('original') ?? '') as Original;
}

function tagOf(node: Element | null): string {
  return node?.localName.toLowerCase() ?? '';
}

export function blocksIn(dom: Element): Element[] {
  return [...dom.querySelectorAll('*')].filter((each) => ['block', 'shadow'].includes(tagOf(each)));
}

function formOf(block: Element): Original['form'] {
  if (tagOf(block.parentElement) === 'value') return 'value';
  const isInStack =
    tagOf(block.parentElement) !== 'xml' ||
    [...block.children].some((child) => tagOf(child) === 'next');
  return isInStack ? 'statement' : 'alone';
}

export function replaceUnknownBlocks(dom: Element, knownTypes: Set<string>): void {
  for (const block of blocksIn(dom)) {
    const type = typeOf(block);
    if (knownTypes.has(type)) continue;
    const children = [...block.children];
    const foreign = children.filter((child) => !LIVE_CHILDREN.includes(tagOf(child)));
    const sockets = children.filter((child) => ['value', 'statement'].includes(tagOf(child)));
    const original: Original = {
      type,
      form: formOf(block),
      sockets: sockets.map((socket) => [tagOf(socket), socket.getAttribute('name') ?? '']),
      attributes: [...block.attributes]
        .filter(({ name }) => !LIVE_ATTRIBUTES.test(name))
        .map(({ name, value }) => [name, value]),
      kept: foreign.map(keep),
    };
    const mutation = block.ownerDocument.createElementNS(block.namespaceURI, 'mutation');
    mutation.setAttribute('original', JSON.stringify(original));
    for (const child of foreign) child.remove();
    block.prepend(mutation);
    block.setAttribute('type', STAND_IN);
  }
}

export function restoreUnknownBlocks(dom: Element): Element {
  for (const block of dom.querySelectorAll(`[type="${STAND_IN}"]`)) {
    const mutation = block.firstElementChild;
    const { type, attributes, kept } = originalIn(mutation);
    for (const [name, value] of attributes) block.setAttribute(name, value);
    block.setAttribute('type', type);
    mutation?.replaceWith(...kept.map(revive));
  }
  return dom;
}

function draw(block: Blockly.Block, { type, form, sockets, kept }: Original): void {
  const texts = kept.flatMap((each) =>
    typeof each !== 'string' && each.name !== 'mutation' ? each.children : [],
  );
  const heading = block
    .appendDummyInput()
    .appendField(new Blockly.FieldLabel(t('unknown block {type}', { type })));
  for (const text of texts) {
    if (typeof text === 'string')
      heading.appendField(new Blockly.FieldLabel(`“${text.slice(0, MAX_SHOWN_LETTERS)}”`));
  }
  for (const [kind, name] of sockets) {
    const input =
      kind === 'value' ? block.appendValueInput(name) : block.appendStatementInput(name);
    input.setCheck(ANY_FORM).appendField(new Blockly.FieldLabel(name));
  }
  block.setOutput(form === 'value', ANY_FORM);
  block.setPreviousStatement(form === 'statement', ANY_FORM);
  block.setNextStatement(form === 'statement', ANY_FORM);
}

export function defineStandIn(): void {
  Blockly.Blocks[STAND_IN] = {
    init(this: Blockly.Block): void {
      let saved = '';
      this.setColour('#6b7280');
      this.setTooltip(t('This blockcl does not know this block. It is saved back unchanged.'));
      this.domToMutation = (mutation: Element): void => {
        if (!saved) draw(this, originalIn(mutation));
        saved = mutation.getAttribute('original') ?? '';
      };
      this.mutationToDom = (): Element => element('mutation', { original: saved });
    },
  };
}
