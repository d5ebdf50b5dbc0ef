// Times `blockcl generate` against Blockly's own path from XML to JavaScript, and as projects grow,
// in the plain form too.
// Usage: node --import tsx tests/bench/generate.ts
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const TARGET = { speedUp: 40, megabytes: 30, growth: 12 };
const ROUNDS = 11;
const WARM_UPS = 3;
const SIZES = [1_000, 10_000, 100_000];
const LOOP_COUNTS = [100, 1_000, 10_000];

const BLOCKCL =
  process.env.BLOCKCL ?? fileURLToPath(new URL('../../build/blockcl', import.meta.url));

// Blockly's build for Node is CommonJS.
const require = createRequire(import.meta.url);
const Blockly = require('blockly') as typeof import('blockly');
const { javascriptGenerator } =
  require('blockly/javascript') as typeof import('blockly/javascript');

// Projects of standard blocks, as Blockly saves them. A statement is five blocks.

const BLOCKS_PER_STATEMENT = 5;

interface Shape {
  stackHeight: number;
  variables: number;
}

function project(blocks: number, { stackHeight, variables }: Shape) {
  const statements = blocks / BLOCKS_PER_STATEMENT;
  const variableCount = Math.min(variables, statements);
  let serial = 0;
  const id = (kind: string, number: number) => `${kind}${number}`.padEnd(20, '_');
  const open = (type: string, place = '') =>
    `<block type="${type}" id="${id('b', serial++)}"${place}>`;
  const value = (name: string, block: string) => `<value name="${name}">${block}</value>`;
  const variable = (index: number) =>
    `<field name="VAR" id="${id('v', index % variableCount)}">v${index % variableCount}</field>`;
  const number = (n: number) => `${open('math_number')}<field name="NUM">${n}</field></block>`;

  // Each sets a variable from the one before: v1 = abs(v0) + 1.
  const statement = (index: number, place: string) => {
    const source = index ? `${open('variables_get')}${variable(index - 1)}</block>` : number(0);
    const size = `${open('math_single')}<field name="OP">ABS</field>${value('NUM', source)}</block>`;
    const sum =
      `${open('math_arithmetic')}<field name="OP">ADD</field>` +
      `${value('A', size)}${value('B', number(index))}</block>`;
    return open('variables_set', place) + variable(index) + value('VALUE', sum);
  };

  const parts = ['<xml xmlns="https://developers.google.com/blockly/xml"><variables>'];
  for (let i = 0; i < variableCount; i++)
    parts.push(`<variable id="${id('v', i)}">v${i}</variable>`);
  parts.push('</variables>');
  for (let first = 0; first < statements; first += stackHeight) {
    const height = Math.min(stackHeight, statements - first);
    parts.push(statement(first, ` x="0" y="${first * 40}"`));
    for (let i = 1; i < height; i++) parts.push('<next>', statement(first + i, ''));
    parts.push('</block></next>'.repeat(height - 1), '</block>\n');
  }
  return parts.join('') + '</xml>\n';
}

const GROWING: Record<string, Shape> = {
  'one chain': { stackHeight: Infinity, variables: 10 },
  'many stacks': { stackHeight: 1, variables: 10 },
  'many variables': { stackHeight: 50, variables: Infinity },
};
// Blockly recurses along a stack, and so cannot load a long one.
const COMPARED: Shape = { stackHeight: 50, variables: 10 };

// Projects of parallel loops, for the plain form, which follows every array through every loop.

const tag = (element: string, name: string, inner: string) =>
  `<${element} name="${name}">${inner}</${element}>`;
const start = (type: string, fields: Record<string, string>, ...sockets: string[]) =>
  `<block type="${type}">` +
  [...Object.entries(fields).map(([name, text]) => tag('field', name, text)), ...sockets].join('');
const chain = (blocks: string[]) =>
  blocks.join('<next>') + '</block></next>'.repeat(blocks.length - 1) + '</block>';
const socket = (name: string, block: string) => tag('value', name, chain([block]));
const literal = (name: string, n: number) => socket(name, start('math_number', { NUM: `${n}` }));
const body = (blocks: string[]) => tag('statement', 'DO', chain(blocks));

const array = (NAME: string) =>
  start(
    'array_declare',
    { NAME, TYPE: 'int' },
    literal('SHAPE', 8),
    socket('FILL', start('fill_zeros', {})),
  );
const increase = (ARRAY: string, index: string) =>
  start('array_change', { ARRAY }, index, literal('DELTA', 1));
const onDevice = (ARRAY: string) =>
  start(
    'parallel_for',
    { I: 'i' },
    socket('SHAPE', start('shape_of', { ARRAY })),
    body([increase(ARRAY, socket('INDEX', start('var_get', { VAR: 'i' })))]),
  );
const onBothSides = (name: string) => [onDevice(name), increase(name, literal('INDEX', 0))];
const thrice = (blocks: string[]) =>
  start('controls_repeat_ext', {}, literal('TIMES', 3), body(blocks));

/** Each takes one name for each parallel loop. */
const LOOPS: Record<string, (names: string[]) => string[]> = {
  'one array': (names) => [array('a'), ...names.map(() => onDevice('a'))],
  'an array each': (names) => names.flatMap((name) => [array(name), ...onBothSides(name)]),
  'each in a host loop': (names) =>
    names.flatMap((name) => [array(name), thrice(onBothSides(name))]),
  'all in one host loop': (names) => [...names.map(array), thrice(names.flatMap(onBothSides))],
  'a wait after each': (names) =>
    names.flatMap((name) => [array(name), onDevice(name), start('queue_finish_all', {})]),
};

// The two sides

function expectStatements(side: string, code: string, blocks: number) {
  const found = code.split(/\bv\d+ = [^;]*abs\(/).length - 1;
  if (found !== blocks / BLOCKS_PER_STATEMENT) throw new Error(`${side} wrote ${found} statements`);
}

function timeBlockly(xml: string, blocks: number) {
  const workspace = new Blockly.Workspace();
  const began = performance.now();
  Blockly.Xml.domToWorkspace(Blockly.utils.xml.textToDom(xml), workspace);
  const code = javascriptGenerator.workspaceToCode(workspace);
  const ms = performance.now() - began;
  workspace.dispose();
  expectStatements('Blockly', code, blocks);
  return ms;
}

// Node cannot tell a child's peak memory, and forking its large heap would count as the child's.
const LAUNCHER = `
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print((time.perf_counter() - start) * 1000, usage.ru_maxrss * 1024 / 1e6)
sys.exit(status != 0)`;

const folder = mkdtempSync(join(tmpdir(), 'blockcl-bench-'));

function save(name: string, xml: string) {
  writeFileSync(join(folder, name), xml);
  return join(folder, name);
}

/** From before the process starts until it has ended. It writes a whole new export. */
function timeExport(file: string, ...flags: string[]) {
  const output = join(folder, 'export');
  const command = [BLOCKCL, 'generate', file, '-o', output, ...flags];
  const printed = execFileSync('python3', ['-ISc', LAUNCHER, ...command], { encoding: 'utf8' });
  const code = readFileSync(join(output, 'host.cpp'), 'utf8');
  rmSync(output, { recursive: true });
  const [ms, megabytes] = printed.split(' ').map(Number);
  return { ms, megabytes, code };
}

function timeBlockcl(file: string, blocks: number) {
  const { code, ...measured } = timeExport(file);
  expectStatements('blockcl', code, blocks);
  return measured;
}

function timePlain(file: string, loops: number) {
  const { code, ms } = timeExport(file, '--plain');
  const found = code.split('clEnqueueNDRangeKernel(').length - 1;
  if (found !== loops) throw new Error(`blockcl wrote ${found} launches`);
  return ms;
}

function median(values: number[]) {
  return [...values].sort((a, b) => a - b)[values.length >> 1];
}

function report(text: string, isMet: boolean) {
  console.log(isMet ? text : `${text}  MISSED`);
  if (!isMet) process.exitCode = 1;
}

function compare(blocks: number) {
  const xml = project(blocks, COMPARED);
  const file = save('compared.xml', xml);
  // Nothing listens to them, and they would slow Blockly down.
  Blockly.Events.disable();
  const rounds = Array.from({ length: WARM_UPS + ROUNDS }, () => ({
    blockly: timeBlockly(xml, blocks),
    ...timeBlockcl(file, blocks),
  })).slice(WARM_UPS);
  const theirs = median(rounds.map((round) => round.blockly));
  const ours = median(rounds.map((round) => round.ms));
  const peak = Math.max(...rounds.map((round) => round.megabytes));
  report(
    `${blocks} blocks: Blockly ${theirs.toFixed(0)} ms, blockcl ${ours.toFixed(1)} ms, ` +
      `${(theirs / ours).toFixed(1)} times as fast (target: ${TARGET.speedUp})`,
    theirs / ours >= TARGET.speedUp,
  );
  report(
    `Peak memory: ${peak.toFixed(1)} MB (target: under ${TARGET.megabytes})`,
    peak < TARGET.megabytes,
  );
}

interface Growing {
  sizes: number[];
  unit: string;
  xmlOf(size: number): string;
  time(file: string, size: number): number;
}

function grow(title: string, growing: Growing) {
  const { sizes, unit } = growing;
  const files = sizes.map((size) => save(`${size}.xml`, growing.xmlOf(size)));
  const rounds = Array.from({ length: ROUNDS }, () =>
    sizes.map((size, i) => growing.time(files[i], size)),
  );
  const times = sizes.map((_, i) => median(rounds.map((round) => round[i])));
  for (let i = 1; i < sizes.length; i++) {
    const growth = times[i] / times[i - 1];
    report(
      `${title}, ${sizes[i - 1]} to ${sizes[i]} ${unit}: ${times[i - 1].toFixed(1)} to ` +
        `${times[i].toFixed(1)} ms, ${growth.toFixed(1)} times (target: ${TARGET.growth})`,
      growth <= TARGET.growth,
    );
  }
}

try {
  for (const [title, blocksFor] of Object.entries(LOOPS)) {
    const names = (count: number) => Array.from({ length: count }, (_, i) => `a${i}`);
    const xmlOf = (count: number) => `<xml>${chain(blocksFor(names(count)))}</xml>`;
    grow(`--plain, ${title}`, { sizes: LOOP_COUNTS, unit: 'loops', xmlOf, time: timePlain });
  }
  for (const [title, shape] of Object.entries(GROWING)) {
    const xmlOf = (blocks: number) => project(blocks, shape);
    const time = (file: string, blocks: number) => timeBlockcl(file, blocks).ms;
    grow(title, { sizes: SIZES, unit: 'blocks', xmlOf, time });
  }

  compare(10_000);
} finally {
  rmSync(folder, { recursive: true });
}
