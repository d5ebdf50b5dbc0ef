// Making blocks in the dialog, and using them. The first test follows the tutorial in docs/packs.md.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import type { AxeResults } from 'axe-core';
import { BLOCKCL, Editor, ROOT, startServer } from './editor';
import { setUpScenarios } from './scenarios';

const FIXTURE = join(ROOT, 'tests', 'fixtures', 'pack_format_1.json');
const CORNER = { x: 620, y: 200 };

function project(...blocks: string[]) {
  return `<xml xmlns="https://developers.google.com/blockly/xml">${blocks.join('')}</xml>`;
}

function block(type: string, fields: Record<string, string>, inner = '') {
  const texts = Object.entries(fields).map(([key, text]) => `<field name="${key}">${text}</field>`);
  return `<block type="${type}">${texts.join('')}${inner}</block>`;
}

const socket = (name: string, inner: string) => `<value name="${name}">${inner}</value>`;
const body = (name: string, inner: string) => `<statement name="${name}">${inner}</statement>`;
const number = (text: string) => block('math_number', { NUM: text });
const variable = (name: string) => block('var_get', { VAR: name });

async function openDialog({ page }: Editor) {
  await page.locator('.blocklyToolbox').waitFor({ state: 'attached' });
  await page.click('#make-block');
  const dialog = page.getByRole('dialog', { name: 'Your own blocks' });
  const press = (name: string) => dialog.getByRole('button', { name, exact: true }).click();
  return {
    dialog,
    press,
    control: (label: string) => dialog.getByLabel(label, { exact: true }),
    part: (index: number, label: string) =>
      dialog.getByRole('group', { name: `Part ${index}:` }).getByLabel(label, { exact: true }),
    expectPreview: (text: string) => dialog.locator('pre', { hasText: text }).first().waitFor(),
    expectNotice: (text: string) => dialog.getByRole('status').getByText(text).waitFor(),
    upload: (text: string) =>
      dialog
        .locator('[type=file]')
        .setInputFiles({ name: 'p.json', mimeType: 'application/json', buffer: Buffer.from(text) }),
  };
}

async function expectAccessible({ page }: Editor) {
  await page.evaluate(readFileSync(join(ROOT, 'node_modules', 'axe-core', 'axe.min.js'), 'utf8'));
  const { violations, passes } = await page.evaluate<AxeResults>("axe.run('.pack-dialog')");
  assert.ok(passes.some(({ id }) => id === 'label'));
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
}

/** PACK_PICTURES names a folder for screenshots, such as the one in the docs. */
async function photograph({ page }: Editor, name: string) {
  const folder = process.env.PACK_PICTURES;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`) });
}

const SCALE = {
  type: 'scale',
  message0: '%1 %2',
  args0: [
    { type: 'input_value', name: 'X' },
    {
      type: 'field_dropdown',
      name: 'OP',
      options: [
        ['plus', '+'],
        ['minus', '-'],
        ['times', '*'],
      ],
    },
  ],
  message1: '%1',
  args1: [{ type: 'field_number', name: 'BY', value: 1 }],
  output: 'Number',
  helpUrl: 'notes.html',
  signature: { inputs: { X: 'int' }, fields: { OP: 'code' }, result: 'int' },
  body: { host: '${X} ${OP} ${BY}', device: '(${X} ${OP} ${BY})' },
};

function packOf(...blocks: object[]) {
  return JSON.stringify({ format: 1, name: 'My blocks', colour: 20, blocks });
}

/** It prints 10 - 3. */
async function useScale(editor: Editor) {
  const use = block('scale', { OP: '-', BY: '3' }, socket('X', number('10')));
  const carrier = block('raw_pack', { PACK: packOf(SCALE) }).replace('>', ' y="300">');
  await editor.paste(project(block('text_print', {}, socket('TEXT', use)), carrier));
  return editor.xml();
}

async function savedBlocks(editor: Editor) {
  const text = await editor.page.evaluate(
    (xml) =>
      new DOMParser().parseFromString(xml, 'text/xml').querySelector('[name=PACK]')?.textContent,
    await editor.xml(),
  );
  return (JSON.parse(text ?? '') as { blocks: (typeof SCALE)[] }).blocks;
}

async function expectOneStep(editor: Editor, before: string) {
  const after = await editor.xml();
  assert.notEqual(after, before);
  for (const [button, xml] of [
    ['#undo', before],
    ['#redo', after],
  ]) {
    await editor.page.click(button);
    await editor.settle();
    assert.equal(await editor.xml(), xml);
  }
}

function answer({ page }: Editor, name: string) {
  return page.locator('#ask-dialog').getByRole('button', { name, exact: true }).click();
}

describe('your own blocks', () => {
  const { scenario, isolated, browser } = setUpScenarios();

  isolated('the tutorial makes a block that declares a cl_uchar', async (editor) => {
    await editor.paste(project());
    await editor.tab('Blocks');
    const { dialog, press, control, part, expectPreview, expectNotice } = await openDialog(editor);
    await expectPreview('2 * value');
    await control('Block name').fill('declare_byte');
    await control('Shape').selectOption('A statement');
    await part(1, 'Text').fill('byte');
    await part(2, 'Type').fill('uchar');
    await press('Add: New variable');
    await part(3, 'Type').fill('uchar');
    await part(3, 'Starts as').fill('level');
    await part(3, 'Move up').press('Enter');
    await press('Add: Words');
    await editor.page.keyboard.type('=');
    await part(4, 'Move up').press('Enter');
    await dialog.getByRole('alert').getByText('must declare the block’s variable').waitFor();
    await dialog.getByRole('img', { name: 'byte level = 0' }).waitFor();
    await expectAccessible(editor);
    await photograph(editor, 'fault');

    await dialog.getByLabel('The same on host and device').uncheck();
    await control('Host code').fill('cl_uchar ${NAME} = ${VALUE};');
    await control('Device code').fill('uchar ${NAME} = ${VALUE};');
    await expectPreview('cl_uchar level = value;');
    await press('Save block');
    await expectNotice('Saved.');
    await photograph(editor, 'packs');
    await press('Close');

    await editor.take('My blocks', 'declare_byte', CORNER);
    const byte = editor.blocks('declare_byte');
    await editor.type(editor.field(byte.locator('g.math_number')), '250');
    await editor.take('Variables', 'var_change', await editor.below(byte));
    const change = editor.blocks('var_change');
    await editor.choose(editor.field(change), 'level');
    await editor.type(editor.field(change.locator('g.math_number')), '10');
    await editor.take('Print', 'text_print', await editor.below(change));
    const print = editor.blocks('text_print');
    await editor.take('Variables', 'var_get', await editor.onto(print.locator('g.text')));
    await editor.expectCode('host', 'cl_uchar level = 250;');
    assert.equal((await editor.run()).trim(), String((250 + 10) % 256));
    await photograph(editor, 'used');

    const xml = await editor.xml();
    assert.match(
      execFileSync(BLOCKCL, ['check', '-', '--json'], { input: xml }).toString(),
      /true/,
    );
  });

  isolated('Block Factory’s JSON becomes a block, and stays text', async (editor) => {
    const { dialog, press, control, part, expectPreview, expectNotice } = await openDialog(editor);
    await press('From Block Factory');
    await control('Block Factory JSON').fill('{"type": ');
    await press('Use this JSON');
    await dialog.getByText('This is not a block').waitFor();
    const factory = {
      type: 'guarded',
      message0: '<b>100%%</b> %1 %2 if %3 %4 %5 %6',
      args0: [
        { type: 'field_image', src: '/missing.gif', width: 15, height: 15, alt: '*' },
        { type: 'input_dummy' },
        { type: 'field_checkbox', name: 'ON', checked: true },
        { type: 'field_dropdown', name: 'OP', options: [['and', '&&']] },
        { type: 'input_value', name: 'TEST', check: 'Boolean' },
        { type: 'input_statement', name: 'DO' },
      ],
      previousStatement: null,
      nextStatement: null,
      colour: 230,
      tooltip: '',
      helpUrl: '',
    };
    await control('Block Factory JSON').fill(JSON.stringify(factory, null, 2));
    await photograph(editor, 'paste');
    await press('Use this JSON');
    await dialog.locator('.is-faulty', { hasText: 'field_image' }).waitFor();
    await press('Save block');
    await expectNotice('not saved');
    await part(2, 'Remove').click();
    await part(5, 'Holds').selectOption('code');
    await control('Code for both sides').fill('if (${ON} ${OP} ${TEST}) ${DO}');
    await expectPreview('if (true && test) {');
    await dialog.getByRole('img', { name: '<b>100%</b>' }).waitFor();
    await expectAccessible(editor);
    await photograph(editor, 'factory');
    await press('From scratch');
    await expectNotice('This block is not saved');
  });

  scenario('a function becomes a block that works in another project', async (editor) => {
    const routine = (name: string, result: string) =>
      block(
        'function_define',
        { NAME: name, TYPE: 'int' },
        body('PARAMETERS', block('kernel_value_parameter', { NAME: 'n', TYPE: 'int' })) +
          body('BODY', block('function_return', {}, socket('VALUE', result))),
      );
    const times = socket('A', variable('n')) + socket('B', variable('DOZEN'));
    const call = `<mutation items="1"/>${socket('ARG0', variable('n'))}`;
    await editor.paste(
      project(
        block('constant_declare', { NAME: 'DOZEN' }, socket('VALUE', number('12'))),
        routine('product', block('math_arithmetic', { OP: 'MULTIPLY' }, times)),
        routine('dozens', block('function_call', { FUNCTION: 'product' }, call)),
        routine('unrelated', number('0')),
      ),
    );
    const { dialog, press, part, expectPreview, expectNotice, upload } = await openDialog(editor);
    await press('From a function');
    await press('dozens');
    await expectPreview('return n * my_dozens_DOZEN;');
    await photograph(editor, 'function');
    await press('Save block');
    await expectNotice('Saved.');
    const [download] = await Promise.all([
      editor.page.waitForEvent('download'),
      press('Download My blocks'),
    ]);
    const pack = readFileSync(await download.path(), 'utf8');
    assert.doesNotMatch(pack, /unrelated/);
    await press('Remove My blocks');
    await dialog.getByText('no packs yet').waitFor();
    await press('Close');

    await editor.paste(project(block('text_print', {})));
    await editor.tab('Blocks');
    await openDialog(editor);
    await upload(pack.replace('"format": 1', '"format": 7'));
    await expectNotice('It is in format 7');
    await upload(pack);
    await expectNotice('is in the toolbox');
    await press('Close');
    const xml = await editor.xml();
    const use = socket('TEXT', block('my_dozens', {}, socket('ARG0', number('3'))));
    await editor.paste(xml.replace(/<block type="text_print"[^>]*>/, `$&${use}`));
    await editor.tab('Blocks');

    await editor.field(editor.blocks('raw_pack')).click();
    await press('Remove My blocks');
    await expectNotice('still uses');
    await press('my_dozens');
    await dialog.getByLabel('Block name').fill('eggs');
    await part(1, 'Text').fill('eggs in boxes');
    await press('Save block');
    await expectNotice('Saved.');
    await editor.page.keyboard.press('Escape');
    await editor
      .blocks('eggs')
      .getByText(/eggs.in.boxes/)
      .waitFor();
    assert.equal((await editor.run()).trim(), String(3 * 12));
  });

  scenario('renamed fields and changed choices keep their values, in one Undo', async (editor) => {
    const before = await useScale(editor);
    const { press, control, part, expectNotice } = await openDialog(editor);
    await press('scale');
    await part(1, 'Name').fill('BY');
    await part(2, 'Choices: label = value').fill('plus = +\nminus = - 2 *');
    await part(4, 'Name').fill('X');
    for (const side of ['Host code', 'Device code']) await control(side).fill('${BY} ${OP} ${X}');
    await press('Save block');
    await expectNotice('Saved.');
    await press('Close');
    await expectOneStep(editor, before);
    assert.equal(await editor.run(), `${10 - 2 * 3}\n`);
  });

  scenario('a choice that is gone is dropped only when the user agrees', async (editor) => {
    const before = await useScale(editor);
    const { press, part, expectNotice } = await openDialog(editor);
    await press('scale');
    await part(2, 'Choices: label = value').fill('times = *');
    await press('Save block');
    await editor.page.locator('#ask-quote', { hasText: 'scale: OP = minus' }).waitFor();
    await photograph(editor, 'values');
    await answer(editor, 'Cancel');
    await press('Close');
    assert.equal(await editor.xml(), before);
    await openDialog(editor);
    await press('Save block');
    await answer(editor, 'Drop them');
    await expectNotice('Saved.');
    await press('Close');
    await expectOneStep(editor, before);
    assert.equal(await editor.run(), `${10 * 3}\n`);
  });

  scenario('saving keeps the device code, and all that the form does not show', async (editor) => {
    await useScale(editor);
    const { dialog, press, control, expectNotice } = await openDialog(editor);
    await press('scale');
    await dialog.getByLabel('The same on host and device').check();
    await control('Code for both sides').fill('${X} ${OP} ${BY} + 0');
    await dialog.getByLabel('The same on host and device').uncheck();
    await press('Save block');
    await expectNotice('Saved.');
    await press('Close');
    const body = { ...SCALE.body, host: '${X} ${OP} ${BY} + 0' };
    assert.deepEqual(await savedBlocks(editor), [{ ...SCALE, body }]);
  });

  scenario('an uploaded pack joins the one of the same name', async (editor) => {
    await useScale(editor);
    const { press, expectNotice, upload } = await openDialog(editor);
    const [second, third] = ['second', 'third'].map((type) => ({ ...SCALE, type }));
    const doubled = { ...SCALE, body: { both: '2 * (${X} ${OP} ${BY})' } };
    await upload(packOf(second));
    await expectNotice('is in the toolbox');
    await upload(packOf(doubled, third));
    await editor.page.locator('#ask-quote', { hasText: 'scale' }).waitFor();
    await photograph(editor, 'upload');
    await answer(editor, 'Keep mine');
    await press('third');
    await press('Close');
    assert.deepEqual(await savedBlocks(editor), [SCALE, second, third]);
    await openDialog(editor);
    await upload(packOf(doubled));
    await answer(editor, 'Replace');
    await expectNotice('is in the toolbox');
    await press('Close');
    assert.deepEqual(await savedBlocks(editor), [doubled, second, third]);
  });

  scenario('one button brings a block up to date with its function', async (editor) => {
    const routine = (names: string[], operator: string) => {
      const [first, second] = names.map((NAME) =>
        block('kernel_value_parameter', { NAME, TYPE: 'int' }),
      );
      const operands = socket('A', variable('a')) + socket('B', variable('b'));
      const result = socket('VALUE', block('math_arithmetic', { OP: operator }, operands));
      const parameters = first.replace('</block>', `<next>${second}</next></block>`);
      const inner =
        body('PARAMETERS', parameters) + body('BODY', block('function_return', {}, result));
      return block('function_define', { NAME: 'mix', TYPE: 'int' }, inner);
    };
    await editor.paste(project(routine(['a', 'b'], 'ADD')));
    const { dialog, press, expectNotice } = await openDialog(editor);
    await press('From a function');
    await press('mix');
    await press('Save block');
    await expectNotice('Saved.');
    assert.equal(await dialog.locator('.pack-outdated').count(), 0);
    await press('Close');
    const carrier = /<block type="raw_pack"[^]*?<\/block>/.exec(await editor.xml())?.[0] ?? '';
    const use = block('my_mix', {}, socket('ARG0', number('10')) + socket('ARG1', number('3')));
    const print = block('text_print', {}, socket('TEXT', use)).replace('>', ' x="0" y="500">');
    await editor.paste(project(print, routine(['b', 'a'], 'MINUS'), carrier));
    const before = await editor.xml();

    await openDialog(editor);
    await press('my_mix');
    await dialog.getByRole('button', { name: 'Update the block' }).waitFor();
    await expectAccessible(editor);
    await photograph(editor, 'outdated');
    await press('Update from “mix”');
    await expectNotice('Saved.');
    assert.equal(await dialog.locator('.pack-outdated').count(), 0);
    await press('Close');
    await expectOneStep(editor, before);
    assert.equal((await savedBlocks(editor))[0].message0, 'mix b %1 a %2');
    assert.equal(await editor.run(), `${10 - 3}\n`);
  });

  scenario('Apply changes one field, and moves no stack', async (editor) => {
    const use = block('scale', { OP: '-', BY: '3' }, socket('X', number('10')));
    const off = '<next><block type="kernel_return" disabled-reasons="MANUALLY_DISABLED"/></next>';
    const declaration = block('var_declare', { NAME: 'my v' }, socket('VALUE', use) + off);
    const kernel = block('kernel_define', { NAME: 'k' }, body('BODY', declaration));
    const carrier = block('raw_pack', { PACK: packOf(SCALE) }).replace('>', ' x="30" y="60">');
    await editor.paste(project(kernel, carrier));
    const before = await editor.xml();
    await editor.expectCode('kernel', '10 - 3');
    const text = (await editor.code('kernel')).replace('10 - 3', '12 - 3');
    await editor.tab('Kernel');
    await editor.page.click('#edit-kernel');
    await editor.page.keyboard.press('Control+A');
    await editor.page.keyboard.insertText(text);
    await editor.page.click('#apply-kernel');
    await editor.expectCode('kernel', '12 - 3');
    assert.equal(await editor.xml(), before.replace('>10<', '>12<'));
  });

  it('a block from --blocks brings its pack into the project', async () => {
    const server = await startServer(['--blocks', FIXTURE]);
    const editor = await Editor.open(browser(), server.url);
    try {
      await editor.paste(project());
      await editor.tab('Blocks');
      await editor.take('Format 1', 'odd_numbers', CORNER);
      await editor.blocks('raw_pack').waitFor();
      await editor.take('Format 1', 'say', await editor.inside(editor.blocks('odd_numbers')));
      execFileSync(BLOCKCL, ['check', '-'], { input: await editor.xml() });
      assert.equal(await editor.blocks('raw_pack').count(), 1);
      assert.deepEqual(editor.faults, []);
    } finally {
      await Promise.all([editor.page.context().close(), server.stop()]);
    }
  });

  scenario(
    'a pack’s numbers keep their text, and its blocks leave with its project',
    async (editor) => {
      const mine = {
        type: 'mine',
        message0: '%1',
        args0: [{ type: 'field_number', name: 'T', value: 1 }],
        output: null,
        signature: { result: 'double' },
        body: { both: '${T} / 4' },
      };
      const pack = `<block type="raw_pack" y="200"><field name="PACK">${JSON.stringify({ format: 1, name: 'p', blocks: [mine] })}</field></block>`;
      const use =
        '<block type="text_print"><value name="TEXT"><block type="mine"><field name="T">2.0</field></block></value></block>';
      await editor.paste(`<xml>${use}${pack}</xml>`);
      assert.equal(await editor.run(), '0.5\n');
      await editor.paste(`<xml>${use}</xml>`);
      assert.match((await editor.page.textContent('#workspace')) ?? '', /unknown.block.mine/);
    },
  );
});
