// A function of the project as the body of a block.
import { element, fieldText, stackFrom, topBlocks, typeOf } from '../blocks/xml';
import { formatXml, parseXml } from '../project/xml_text';
import { DEFAULT_COLOUR, words } from './draft';
import type { Draft, DraftPart } from './draft';

const ROUTINES = ['function_define', 'kernel_define'];
const NAMED = /^(function_define|kernel_define|record_define|constant_\w+)$/;
const RAW_DEFINITIONS = ['raw_definition', 'extension_enable'];

/** Each on its own, without the blocks that follow it. */
function outermostBlocks(xml: string): Element[] {
  const blocks = topBlocks(parseXml(xml)).flatMap(stackFrom);
  for (const each of blocks) each.querySelector(':scope > next')?.remove();
  return blocks;
}

function functionsAmong(blocks: Element[]): Map<string, Element> {
  const functions = blocks.filter((each) => typeOf(each) === 'function_define');
  return new Map(functions.map((each) => [fieldText(each, 'NAME'), each]));
}

export function functionNames(xml: string): string[] {
  return [...functionsAmong(outermostBlocks(xml)).keys()];
}

function isNeededBy(user: Element, definition: Element): boolean {
  const type = typeOf(definition);
  if (RAW_DEFINITIONS.includes(type)) return user.querySelector('[type^="raw_"]') !== null;
  if (!NAMED.test(type)) return false;
  const name = fieldText(definition, 'NAME');
  const callers = 'field:is([name="FUNCTION"], [name="KERNEL"])';
  const fields = user.querySelectorAll(ROUTINES.includes(type) ? callers : 'field');
  return [...fields].some((field) => field.textContent.trim() === name);
}

/** The function with all that it needs, in the project's order. */
function extract(blocks: Element[], routine: Element): string {
  const needed = new Set([routine]);
  for (const user of needed) {
    for (const each of blocks) if (isNeededBy(user, each)) needed.add(each);
  }
  const kept = blocks.filter((each) => needed.has(each));
  const root = element('xml', {}, ...kept);
  for (const each of root.querySelectorAll('*')) {
    for (const attribute of ['id', 'x', 'y']) each.removeAttribute(attribute);
  }
  return formatXml(root).replace(/>\n *</g, '><');
}

interface Parameter {
  name: string;
  /** As a signature would write it. */
  type: string;
}

export function parametersOf(xml: string, name: string): Parameter[] {
  const routine = functionsAmong(outermostBlocks(xml)).get(name);
  const first = routine?.querySelector(':scope > statement[name="PARAMETERS"] > block') ?? null;
  return stackFrom(first).map((each) => ({
    name: fieldText(each, 'NAME'),
    type: fieldText(each, 'TYPE') + '[]'.repeat(Number(fieldText(each, 'RANK'))),
  }));
}

function socketFor({ name, type }: Parameter, index: number): DraftPart[] {
  const isNumber = /^(u?(char|short|int|long)|float|double)\d*$/.test(type);
  const json = { type: 'input_value', name: `ARG${index}`, ...(isNumber ? { default: 0 } : {}) };
  return [words(name), { kind: 'value', type, json }];
}

export function draftFromFunction(xml: string, name: string, pack: string): Draft | null {
  const blocks = outermostBlocks(xml);
  const routine = functionsAmong(blocks).get(name);
  if (!routine) return null;
  const result = fieldText(routine, 'TYPE');
  return {
    pack,
    type: `my_${name.replace(/\W+/g, '_').replace(/^my_/, '')}`,
    result: result === 'void' ? null : result,
    isLast: false,
    isInline: true,
    colour: DEFAULT_COLOUR,
    tooltip: routine.querySelector(':scope > comment')?.textContent ?? '',
    parts: [words(name), ...parametersOf(xml, name).flatMap(socketFor)],
    body: { function: name, xml: extract(blocks, routine) },
  };
}
