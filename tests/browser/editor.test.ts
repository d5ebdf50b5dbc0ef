import assert from 'node:assert/strict';
import { describe } from 'node:test';
import { CORNER, printing, setUpScenarios } from './scenarios';

describe('the editor', () => {
  const { scenario, isolated, scratch } = setUpScenarios();

  scenario('builds a parallel program with the mouse, and runs it', async (editor) => {
    const { page } = editor;
    await editor.take('Arrays', 'array_declare', CORNER);
    await editor.take(
      'Parallel',
      'parallel_for',
      await editor.below(editor.blocks('array_declare')),
    );
    await editor.take('Arrays', 'array_set', await editor.inside(editor.blocks('parallel_for')));
    const numbers = editor.blocks('array_set').locator('g.math_number');
    await editor.take('Variables', 'var_get', await editor.onto(numbers.first()));
    await editor.take('Maths', 'math_arithmetic', await editor.onto(numbers.first()));
    await editor.take('Variables', 'var_get', await editor.onto(numbers.first()));
    await editor.type(editor.field(numbers.first()), '10');
    await editor.choose(editor.field(editor.blocks('math_arithmetic')), '×');
    await editor.expectCode('kernel', 'a[i] = (float)(i * 10);');
    await editor.take('Print', 'array_print', await editor.below(editor.blocks('parallel_for')));
    await editor.expectCode('host', 'bcl::print_arrays(a);');

    await page.locator('#device option', { hasText: 'CPU' }).first().waitFor({ state: 'attached' });
    await page.selectOption('#device', '0');
    const request = page.waitForRequest(/api\/run\?.*device=0/);
    assert.equal(await editor.run(), 'a = 0 10 20 30 40 50 60 70\n');
    await request;
    assert.match(await page.innerText('#run-summary'), /compute_a: [\d.]+ ms/);
    assert.match((await page.textContent('#view-logs')) ?? '', /nothing to say[^]*nothing to say/);
  });

  isolated('has a split view and four tabs, zoom controls and a bin', async (editor) => {
    const { page } = editor;
    assert.deepEqual(await page.locator('#view-bar').getByRole('tab').allInnerTexts(), [
      'Split',
      'Blocks',
      'Host C++',
      'Kernel',
      'XML',
    ]);
    await editor.take('Print', 'text_print', CORNER);
    await editor.tab('Host C++');
    await page.locator('.cm-line', { hasText: 'bcl::print("hello");' }).waitFor();
    assert.ok(await page.isHidden('#workspace'));
    await editor.tab('Blocks');

    const block = editor.blocks('text_print');
    const width = (await editor.onto(block)).width;
    // The control is a clipped sprite, so its box is far larger than what shows.
    await page.locator('.blocklyZoomIn').dispatchEvent('pointerdown');
    assert.ok((await editor.onto(block)).width > width);
    const bin = await page.locator('.blocklyTrash').boundingBox();
    assert.ok(bin);
    await editor.move(block, { x: bin.x + 20, y: bin.y + 20 });
    await block.waitFor({ state: 'detached' });
    assert.doesNotMatch(await editor.xml(), /<block/);
  });

  scenario("loads Blockly's standard variables, lists and procedures", async (editor) => {
    const get = '<block type="variables_get"><field name="VAR">X</field></block>';
    const call = `<block type="procedures_callreturn"><mutation name="pair"><arg name="x"/></mutation><value name="ARG0">${get}</value></block>`;
    const pair = `<block type="lists_create_with"><mutation items="2"/><value name="ADD0">${get}</value><value name="ADD1">${get}</value></block>`;
    const answer = await editor.paste(
      `<xml><block type="math_change"><field name="VAR">x</field><value name="DELTA"><shadow type="math_number"><field name="NUM">4</field></shadow></value>
<next><block type="text_print"><value name="TEXT">${call}</value></block></next></block>
<block type="procedures_defreturn" y="200"><mutation><arg name="x"/></mutation><field name="NAME">pair</field><value name="RETURN">${pair}</value></block></xml>`,
    );
    assert.match(answer, /now match/);
    assert.equal(await editor.run(), '4,4\n');
    await editor.paste(await editor.xml());
    assert.equal(await editor.run(), '4,4\n');
  });

  scenario('leaves the blocks as they were after bad XML', async (editor) => {
    await editor.openExample('matrix_sum');
    const original = await editor.xml();
    let chain = '';
    for (let i = 0; i < 3000; i++) chain = printing('x', chain);
    const cases: [string, RegExp][] = [
      ['<xml><block type="text_print">', /malformed/],
      [
        '<xml><block type="project_format"><field name="VERSION">2</field></block></xml>',
        /in format 2/,
      ],
      [
        '<xml><block type="text_print" disabled="true"><field name="TONE">low</field></block></xml>',
        /would be lost.*TONE/,
      ],
      ['<xml><block type="device_use"><field name="DEVICE">abacus</field></block></xml>', /abacus/],
      [`<xml>${chain}</xml>`, /cannot read|too long/],
    ];
    for (const [xml, cause] of cases) {
      const answer = await editor.paste(xml);
      assert.match(answer, cause);
      assert.match(answer, /Your blocks are unchanged/);
      await editor.page.click('#xml-revert');
      assert.equal(await editor.xml(), original);
    }
  });

  scenario('keeps odd text as text, and numbers as typed', async (editor) => {
    const text = '&lt;img src=x onerror=alert(1)&gt; &quot;\\ %s &#1; 日本';
    const numeric =
      '<block type="text_print"><value name="TEXT"><block type="math_number"><field name="NUM">2.0</field></block></value></block>';
    await editor.paste(`<xml>${printing(text, numeric)}</xml>`);
    assert.equal(await editor.run(), '<img src=x onerror=alert(1)> "\\ %s \x01 日本\n2\n');
    const saved = await editor.xml();
    assert.ok(saved.includes(text) && saved.includes('>2.0<'));
    assert.equal(await editor.page.locator('main img').count(), 0);
  });

  scenario('shows a problem on its block until it is mended', async (editor) => {
    const { page } = editor;
    await editor.paste('<xml><block type="controls_if" x="300" y="100"/></xml>');
    await editor.tab('Split');
    await page.locator('#problems', { hasText: 'needs a condition' }).waitFor();
    await editor.blocks('controls_if.has-error').locator('.blocklyWarningIcon').waitFor();
    await editor.run();
    assert.equal(await page.innerText('#run-status'), 'Not run');

    const { x, y } = await editor.onto(editor.blocks('controls_if'));
    await editor.take('Logic', 'logic_boolean', { x: x + 46, y: y + 6 });
    await page.locator('#problems-panel').waitFor({ state: 'hidden' });
    assert.equal(await page.locator('.has-error, .blocklyWarningIcon').count(), 0);

    for (const code of ['} else {', '} else if (']) {
      await editor.blocks('controls_if').locator('> .blocklyImageField').last().click();
      await editor.expectCode('host', code);
    }
    assert.match(await editor.xml(), /<mutation elseif="1" else="1">/);
  });

  scenario(
    'follows a rename, offers only names in scope, and names a second array anew',
    async (editor) => {
      await editor.openExample('matrix_sum');
      await editor.type(editor.field(editor.blocks('array_declare').first(), 1), 'left');
      await editor.expectCode('kernel', 'left[row * columns + col]');
      await editor.page.keyboard.press('Control+Z');
      await editor.expectCode('kernel', '= a[row * columns + col]');

      await editor.field(editor.blocks('shape_of').first()).click();
      const options = editor.page.locator('.blocklyDropDownDiv').getByRole('option');
      assert.deepEqual(await options.allInnerTexts(), ['a']);
      await editor.page.keyboard.press('Escape');

      await editor.take(
        'Arrays',
        'array_declare',
        await editor.below(editor.blocks('array_print')),
      );
      await editor.expectCode('host', 'bcl::Array<float> d("d", 8);');
    },
  );

  scenario('gives a launch the sockets of its kernel', async (editor) => {
    const { page } = editor;
    await editor.take('Kernels', 'kernel_define', { x: 480, y: 470 });
    await editor.take('Arrays', 'array_declare', CORNER);
    await editor.type(editor.field(editor.blocks('array_declare'), 1), 'data');
    await editor.take(
      'Kernels',
      'kernel_launch',
      await editor.below(editor.blocks('array_declare')),
    );
    const { x, y } = await editor.inside(editor.blocks('kernel_define'));
    await editor.take('Kernels', 'kernel_array_parameter', { x: x + 10, y: y - 6 });
    await editor.expectCode('host', 'bcl::launch("my_kernel", bcl::exactly(8), {data});');

    // A parameter put in front leaves the argument with the one that it was for.
    await editor.take('Kernels', 'kernel_value_parameter', { x: x + 10, y: y - 6 });
    await editor.expectCode('host', '{0.0f, data});');
    await page.keyboard.press('Control+Z');
    await editor.expectCode('host', 'bcl::exactly(8), {data});');
  });

  scenario('calls a function with the sockets of its parameters', async (editor) => {
    await editor.take('Functions', 'function_define', { x: 480, y: 400 });
    const { x, y } = await editor.inside(editor.blocks('function_define'));
    await editor.take('Functions', 'kernel_value_parameter', { x: x + 10, y: y - 6 });
    await editor.take('Set-up', 'parameter_declare', CORNER);
    await editor.take(
      'Functions',
      'function_do',
      await editor.below(editor.blocks('parameter_declare')),
    );
    await editor.expectCode('host', 'my::my_function((float)n);');
  });

  scenario('gives a loop inside a loop its own counter', async (editor) => {
    await editor.take('Loops', 'loop_count', CORNER);
    await editor.take('Loops', 'loop_count', await editor.inside(editor.blocks('loop_count')));
    await editor.expectCode('host', 'for (int j = 0;');
  });

  scenario('brings a removed value back on Undo', async (editor) => {
    await editor.take('Print', 'print_format', CORNER);
    const block = editor.blocks('print_format');
    await editor.type(editor.field(block.locator('g.math_number')), '1234');
    await block.locator('> .blocklyImageField').first().click();
    await editor.expectCode('host', 'has a problem');
    await editor.page.keyboard.press('Control+Z');
    await editor.expectCode('host', ', 1234);');
  });

  scenario('binds a copied kernel to its own names', async (editor) => {
    await editor.openExample('vector_add');
    await editor.page.mouse.move(800, 300);
    await editor.page.mouse.wheel(0, 500);
    await editor.settle();
    await editor.blocks('kernel_define').getByText('takes').click({ button: 'right' });
    await editor.page.getByRole('menuitem', { name: 'Duplicate' }).click();
    await editor.expectCode('kernel', 'void vector_add2(');
    const copy = editor.blocks('kernel_define').last();
    await editor.type(editor.field(copy.locator('g.kernel_array_parameter').first()), 'left');
    await editor.expectCode('kernel', 'result[i] = left[i] + ope2[i];');
    await editor.expectCode('kernel', 'result[i] = ope1[i] + ope2[i];');
  });

  scenario('copies, pastes, undoes and redoes with the keyboard', async (editor) => {
    const { page } = editor;
    await page.fill('#block-search', 'clock');
    await page.keyboard.press('Enter');
    await page.keyboard.press('Enter');
    await page.keyboard.press('Enter');
    await editor.blocks('clock').last().waitFor();
    const count = async () => (
      await editor.settle(),
      (await editor.xml()).split('type="clock"').length - 1
    );
    await page.keyboard.press('Control+C');
    await page.keyboard.press('Control+V');
    assert.equal(await count(), 2);
    await page.click('#undo');
    assert.equal(await count(), 1);
    await page.click('#redo');
    assert.equal(await count(), 2);
  });

  scenario('finds a block by a function in its menu, and by its name in CUDA', async (editor) => {
    const found = editor.page.locator('.blocklyToolboxFlyout .blocklyBlockCanvas > g');
    await editor.page.fill('#block-search', '__syncthreads');
    assert.match((await found.first().textContent()) ?? '', /^barrier/);
    await editor.page.fill('#block-search', 'TANH');
    await editor.settle();
    await editor.move(found.first(), CORNER);
    assert.match(await editor.xml(), /name="FUNCTION">tanh</);
    await editor.page.fill('#block-search', 'teleport');
    await found.getByText('No block matches').waitFor();
  });

  scenario('tells the type of a block under the pointer', async (editor) => {
    await editor.openExample('matrix_sum');
    await editor.blocks('array_get_2d').first().getByText('[', { exact: true }).hover();
    assert.match(
      await editor.page.locator('.blocklyTooltipDiv', { hasText: 'Type' }).innerText(),
      /^Type: int\s+One element/,
    );
  });

  isolated(
    'says when there is no device, and when the server is gone',
    async (editor, stopServer) => {
      await editor.page.locator('#banner', { hasText: 'no OpenCL device' }).waitFor();
      await stopServer();
      await editor.take('Print', 'text_print', CORNER);
      await editor.page.locator('#banner', { hasText: 'does not answer' }).waitFor();
      assert.match(await editor.xml(), /text_print/);
    },
    () => ({ OCL_ICD_VENDORS: scratch }),
  );

  isolated('explains a wrong token', async (editor) => {
    await editor.page.goto(`${new URL(editor.page.url()).origin}/#token=wrong`);
    await editor.page.locator('#banner', { hasText: 'token is missing or wrong' }).waitFor();
  });
});
