// Has the server compile a small project that uses the block, once for each side.
import { generate } from '../api';
import type { Generated, Side } from '../api';
import type { BlockEntry } from '../blocks/catalogue';
import { AXES, block, element } from '../blocks/xml';
import { formatXml } from '../project/xml_text';
import { carrier } from './carried';
import { blockFrom, placeholdersOf } from './draft';
import type { Draft } from './draft';
import { withBlock } from './format';
import { parametersOf } from './from_function';

export interface TestCompile {
  fault: string | null;
  /** As the editor would get it. */
  entry: BlockEntry | undefined;
  /** Null where the block cannot be used. */
  code: Record<Side, string | null>;
}

const USE_ID = 'use';

function socket(name: string, content: Element): Element {
  return element('value', { name }, content);
}

function number(value: number): Element {
  return block('math_number', { NUM: String(value) });
}

function shapeOf(rank: number): Element {
  if (rank === 1) return number(4);
  return block(`shape_${rank}d`, {}, ...AXES.slice(-rank).map((axis) => socket(axis, number(4))));
}

function declaration(name: string, type: string): Element {
  const fields = { NAME: name, TYPE: type.replace(/^&?(cl_)?|\[\]/g, '') };
  const rank = type.split('[]').length - 1;
  if (rank > 0) {
    const zeros = socket('FILL', block('fill_zeros'));
    return block('array_declare', fields, socket('SHAPE', shapeOf(rank)), zeros);
  }
  const value = fields.TYPE === 'bool' ? block('logic_boolean') : number(0);
  return block('var_declare', fields, socket('VALUE', value));
}

function stack(blocks: Element[]): Element {
  return blocks.reduceRight((next, each) => {
    each.append(element('next', {}, next));
    return each;
  });
}

function projectWith(packs: string[], ...stacks: Element[]): string {
  return formatXml(element('xml', {}, ...packs.map((text) => carrier(text)), ...stacks));
}

/** Each socket gets a variable named after it, so that the code reads like the block's text. */
function sampleProject(draft: Draft, packs: string[], side: Side): string {
  const { xml = '', function: routine } = draft.body;
  const parameters = routine === undefined ? [] : parametersOf(xml, routine);
  const use = block(draft.type);
  use.id = USE_ID;
  const arrays: Element[] = [];
  const statements: Element[] = [];
  draft.parts
    .filter(({ kind }) => kind === 'value')
    .forEach((part, index) => {
      const input = part.json.name ?? '';
      const { name, type } = parameters[index] ?? { name: input.toLowerCase(), type: part.type };
      if (type === 'text') {
        use.append(socket(input, block('text', { TEXT: name })));
        return;
      }
      (type.endsWith(']') ? arrays : statements).push(declaration(name, type));
      use.append(socket(input, block('var_get', { VAR: name })));
    });
  const kept = (): Element => block('var_declare', { NAME: 'the result' }, socket('VALUE', use));
  statements.push(draft.result === null ? use : kept());
  const body = stack(statements);
  const inParallel = (): Element =>
    block(
      'parallel_for',
      {},
      socket('SHAPE', number(1)),
      element('statement', { name: 'DO' }, body),
    );
  const program = stack([...arrays, side === 'host' ? body : inParallel()]);
  return projectWith(packs, program);
}

function codeOf(reply: Generated, side: Side, draft: Draft): string | null {
  if (reply.diagnostics.some(({ code }) => code === 'wrong-place')) return null;
  const pieces: string[] = [];
  let end = 0;
  for (const span of reply.map[side]) {
    if (span.block !== USE_ID || span.start < end) continue;
    end = span.end;
    const line = reply[side].slice(reply[side].lastIndexOf('\n', span.start - 1) + 1, end);
    const indent = /^ */.exec(line)?.[0] ?? '';
    pieces.push(reply[side].slice(span.start, end).replaceAll(`\n${indent}`, '\n').trim());
  }
  // The use comes last, after what it needs at the top of the file.
  const use = pieces.pop() ?? '';
  return [use, ...(draft.body.function === undefined ? [] : pieces)].join('\n\n');
}

export async function faultOf(packs: string[]): Promise<string | null> {
  const { diagnostics } = await generate(projectWith(packs));
  return diagnostics.find(({ code }) => code === 'bad-pack')?.message ?? null;
}

/** With the draft's colour, since a block may have only that of its pack. */
function entryIn(reply: Generated, { type, colour }: Draft): BlockEntry | undefined {
  const entry = reply.packs?.flatMap(({ blocks }) => blocks).find((each) => each.type === type);
  return entry && Object.assign(entry, { colour });
}

/** The block can be drawn before its code is right, so this gives it code that always is. */
async function appearanceOf(draft: Draft): Promise<BlockEntry | undefined> {
  const both = `0 ${placeholdersOf(draft)}`;
  const plain = { ...draft, type: 'sketch_of_block', body: { both } };
  const packs = withBlock([], null, { name: plain.type, block: blockFrom(plain) });
  return entryIn(await generate(projectWith(packs)), plain);
}

/** `packs` hold the draft's block. */
export async function tryDraft(draft: Draft, packs: string[]): Promise<TestCompile> {
  const fault = await faultOf(packs);
  if (fault) return { fault, entry: await appearanceOf(draft), code: { host: '', kernel: '' } };
  const compile = (side: Side): Promise<Generated> => generate(sampleProject(draft, packs, side));
  const [host, kernel] = await Promise.all([compile('host'), compile('kernel')]);
  // What is wrong inside a function is reported on the block that uses it.
  const inner = host.diagnostics.find(
    ({ block, severity, code }) =>
      block === USE_ID && severity === 'error' && code !== 'wrong-place',
  );
  return {
    fault: draft.body.function === undefined ? null : (inner?.message ?? null),
    entry: entryIn(host, draft),
    code: { host: codeOf(host, 'host', draft), kernel: codeOf(kernel, 'kernel', draft) },
  };
}
