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
