// A function of the project as the body of a block.
import { element, fieldText, stackFrom, topBlocks, typeOf } from '../blocks/xml';
import { formatXml, parseXml } from '../project/xml_text';
import { DEFAULT_COLOUR, hasName, words } from './draft';
import type { Draft, DraftPart } from './draft';
import type { Body } from './format';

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

/** On one line, as a pack holds it. */
export function bodyText(root: Element): string {
  return formatXml(root).replace(/>\n *</g, '><');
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
  return bodyText(root);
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

function socketFor({ name, type }: Parameter, index: number): [label: DraftPart, DraftPart] {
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

/** Whether the project has the function of this body, and has changed it since. */
export function isOutdated({ function: name, xml: copy }: Body, xml: string): boolean {
  const draft = name === undefined ? null : draftFromFunction(xml, name, '');
  return draft !== null && draft.body.xml !== copy;
}

/** A parameter's socket or field, with the words before it. */
interface Argument {
  name: string;
  parts: DraftPart[];
}

/** The block's title, its arguments, and the words after them. */
function split({ parts, body }: Draft): [DraftPart[], Argument[], DraftPart[]] {
  const names = parametersOf(body.xml ?? '', body.function ?? '').map(({ name }) => name);
  const found: Argument[] = [];
  let waiting: DraftPart[] = [];
  for (const part of parts) {
    waiting.push(part);
    if (!hasName(part)) continue;
    found.push({ name: names[found.length] ?? '', parts: waiting });
    waiting = [];
  }
  const first = found.at(0);
  if (!first) return [waiting, [], []];
  // Once saved, the title and the first parameter's name are one text.
  const title = first.parts.splice(0, first.parts.length - 1);
  const text = ` ${title.at(-1)?.json.text ?? ''}`;
  if (text.endsWith(` ${first.name}`)) {
    const rest = text.slice(0, -first.name.length).trim();
    title.splice(-1, 1, ...(rest ? [words(rest)] : []));
    first.parts.unshift(words(first.name));
  }
  return [title, found, waiting];
}

function fitted({ name, parts }: Argument, [label, socket]: [DraftPart, DraftPart]): DraftPart[] {
  return parts.map((part) => {
    if (part.kind === 'words' && part.json.text === name) return label;
    if (part.kind !== 'value') return part;
    const start = socket.json.default === undefined ? undefined : (part.json.default ?? 0);
    return { ...part, type: socket.type, json: { ...part.json, default: start } };
  });
}

/** The draft with a new copy of a function. Each argument follows the parameter of its name. */
export function updatedFrom(xml: string, name: string, draft: Draft): Draft {
  const fresh = draftFromFunction(xml, name, draft.pack) ?? draft;
  const parameters = parametersOf(fresh.body.xml ?? '', name);
  const [title, old, end] = split(draft);
  const isGone = (argument?: Argument): boolean =>
    parameters.every((each) => each.name !== argument?.name);
  let number = 0;
  const freeNumber = (): number => {
    while (draft.parts.some(({ json }) => json.name === `ARG${number}`)) number++;
    return number++;
  };
  const middle = parameters.flatMap((parameter, index) => {
    // One whose predecessor in this place is gone has only been renamed.
    const argument =
      old.find((each) => each.name === parameter.name) ??
      (isGone(old.at(index)) ? old.at(index) : undefined);
    return argument
      ? fitted(argument, socketFor(parameter, 0))
      : socketFor(parameter, freeNumber());
  });
  return { ...draft, result: fresh.result, body: fresh.body, parts: [...title, ...middle, ...end] };
}
