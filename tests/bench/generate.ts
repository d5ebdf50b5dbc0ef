// Times `blockcl generate` against Blockly's own path from XML to JavaScript, and as projects grow.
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

// The two sides

function expectStatements(side: string, code: string, blocks: number) {
  const found = code.split(/\bv\d+ = [^;]*abs\(/).length - 1;
  if (found !== blocks / BLOCKS_PER_STATEMENT) throw new Error(`${side} wrote ${found} statements`);
}

function timeBlockly(xml: string, blocks: number) {
  const workspace = new Blockly.Workspace();
  const start = performance.now();
  Blockly.Xml.domToWorkspace(Blockly.utils.xml.textToDom(xml), workspace);
  const code = javascriptGenerator.workspaceToCode(workspace);
  const ms = performance.now() - start;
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
function timeBlockcl(file: string, blocks: number) {
  const output = join(folder, 'export');
  const command = [BLOCKCL, 'generate', file, '-o', output];
  const printed = execFileSync('python3', ['-ISc', LAUNCHER, ...command], { encoding: 'utf8' });
  expectStatements('blockcl', readFileSync(join(output, 'host.cpp'), 'utf8'), blocks);
  rmSync(output, { recursive: true });
  const [ms, megabytes] = printed.split(' ').map(Number);
  return { ms, megabytes };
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

function grow(title: string, shape: Shape) {
  const files = SIZES.map((blocks) => save(`${blocks}.xml`, project(blocks, shape)));
  const rounds = Array.from({ length: ROUNDS }, () =>
    SIZES.map((blocks, i) => timeBlockcl(files[i], blocks).ms),
  );
  const times = SIZES.map((_, i) => median(rounds.map((round) => round[i])));
  for (let i = 1; i < SIZES.length; i++) {
    const growth = times[i] / times[i - 1];
    report(
      `${title}, ${SIZES[i - 1]} to ${SIZES[i]} blocks: ${times[i - 1].toFixed(1)} to ` +
        `${times[i].toFixed(1)} ms, ${growth.toFixed(1)} times (target: ${TARGET.growth})`,
      growth <= TARGET.growth,
    );
  }
}

try {
  for (const [title, shape] of Object.entries(GROWING)) grow(title, shape);
  compare(10_000);
} finally {
  rmSync(folder, { recursive: true });
}
