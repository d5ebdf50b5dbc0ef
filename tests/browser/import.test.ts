// OpenCL C into blocks, with the real Clang: as a new project, and as an edit of the open one.
import assert from 'node:assert/strict';
import { describe } from 'node:test';
import { problemsInBothThemes } from './axe';
import type { Editor } from './editor';
import { printing, setUpScenarios } from './scenarios';

const FILL = `#include "lib/step.h"
__kernel void first(__global int *out) { out[get_global_id(0)] = 1; }
__kernel void second(__global int *out) {
    int i = get_global_id(0);
    out[i] = stepped(i) + OFFSET;
}
`;
const STEP = `#ifndef OFFSET
#define OFFSET 0
#endif
int stepped(int i) { return 3 * i; }
`;
const JUMPS = `__kernel void jumps(__global int *out) {
    int i = get_global_id(0);
    if (i > 3) goto end;
    out[i] = i;
end:;
}
`;

const STEPS = `kernel void scale(global int *m, int w, int h, int gain) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x < w && y < h) m[y * w + x] *= gain;
}
kernel void count(global const int *m, global int *picked, int w, int h) {
    int i = get_global_id(0);
    if (i < w * h) atomic_inc(picked + m[i] / 10);
}
`;

async function assertApart(editor: Editor) {
  const gaps = await editor.gaps();
  assert.ok(gaps.length > 0 && gaps.every((gap) => gap > 20), `The gaps are ${gaps}.`);
}

const LINE = `#define SHIFT 1
kernel void line(global const int *x, global int *y, int n, int a) {
    int i = get_global_id(0);
    if (i < n) y[i] = a * x[i] + SHIFT;
}
`;

async function showDialog({ page }: Editor) {
  await page.click('#file-button');
  await page.click('#import');
  await page.locator('#import-dialog').waitFor();
}

async function importWithGroups(editor: Editor, size: string) {
  await showDialog(editor);
  await editor.page.fill('#import-local', size);
  await editor.page.keyboard.press('Enter');
}

async function setNumber(editor: Editor, owner: string, value: string) {
  const block = editor.blocks(owner).first();
  await editor.type(editor.field(block.locator('> g.math_number')), value);
}

async function typeKernel({ page }: Editor, text: string) {
  await page.locator('#kernel-source .cm-content').press('Control+A');
  await page.keyboard.insertText(text);
}

describe('import', () => {
  const { scenario, isolated } = setUpScenarios();

  scenario('a dropped kernel asks for its header, and takes other choices', async (editor) => {
    const { page } = editor;
    await editor.paste(`<xml>${printing('my own')}</xml>`);
    await page.fill('#project-name', 'mine');
    await page.keyboard.press('Enter');
    await editor.drop('#workspace', 'fill.cl', FILL);
    assert.match(await page.innerText('#import-faults li'), /^fill\.cl, line 1, .*step\.h/);
    assert.deepEqual(await problemsInBothThemes(editor, '#import-dialog'), []);
    await editor.drop('#import-dialog', 'step.h', STEP);
    await editor.expectProject('• fill');
    await editor.expectCode('host', 'first');
    await assertApart(editor);

    await page.getByRole('button', { name: 'Kernel and sizes…' }).click();
    await page.selectOption('#import-kernel', 'second');
    await page.fill('#import-global', '4');
    await page.fill('#import-local', '2');
    await page.fill('#import-defines', '-DOFFSET="50 + 50"');
    await page.keyboard.press('Enter');
    await editor.expectCode('host', 'second');
    await editor.run();
    await editor.tab('Arrays');
    await editor.settle();
    assert.match(
      await page.innerText('#array-view'),
      /100\D+(1\D+)?103\D+(2\D+)?106\D+(3\D+)?109\s*$/,
    );

    await page.click('#projects');
    await page.locator('#gallery').waitFor();
    assert.equal(await page.locator('#drafts li').count(), 1);
    await page.locator('#drafts button', { hasText: 'mine' }).click();
    await editor.expectCode('host', 'my own');
    assert.equal(await page.innerText('#toast'), '');
  });

  scenario('data that comes with a kernel stays through other choices', async (editor) => {
    const { page } = editor;
    await editor.dropAll('#workspace', { 'grid.csv': '1,2,3\n4,5,6\n', 'steps.c': STEPS });
    await editor.expectProject('• steps');
    await page.locator('#inputs').getByLabel('gain').fill('10');
    await editor.run();
    assert.match(await page.innerText('#output'), /m =\s+10 20 30\s+40 50 60/);

    await showDialog(editor);
    assert.equal(await page.getAttribute('#import-global', 'placeholder'), 'w,h');
    assert.equal(await page.getAttribute('#import-size-m', 'placeholder'), 'h,w');
    await page.click('#add-launch');
    await page.locator('.doubt', { hasText: '“picked”' }).waitFor();
    assert.deepEqual(await problemsInBothThemes(editor, '#import-dialog'), []);
    await page.fill('#import-size-picked', '2 * w + 1');
    await page.keyboard.press('Enter');
    await editor.expectCode('host', '"count"');
    await editor.run();
    assert.match(await page.innerText('#output'), /40 50 60\s+picked = 0 1 1 1 1 1 1\s/);
  });

  scenario('other choices keep changed parameters, constants and kernel text', async (editor) => {
    const { page } = editor;
    const importsUnasked = async (size: string) => {
      await importWithGroups(editor, size);
      await page.locator('#import-dialog').waitFor({ state: 'hidden' });
      await editor.settle();
    };
    await editor.dropAll('#workspace', { 'line.cl': LINE, 'x.csv': '1\n2\n3\n' });
    await editor.expectProject('• line');
    await setNumber(editor, 'parameter_declare', '7');
    await importsUnasked('2');
    assert.equal(await editor.run(), 'y = 8 15 22\n');

    // A dialog that was only looked at must not hold on to the older kernel.
    await showDialog(editor);
    await page.keyboard.press('Escape');
    await setNumber(editor, 'constant_declare', '100');
    await page.click('#edit-kernel');
    await typeKernel(editor, (await editor.code('kernel')).replace('+ SHIFT', '- SHIFT'));
    await page.click('#apply-kernel');
    await editor.expectCode('kernel', '- SHIFT');
    await importsUnasked('4');
    assert.equal(await editor.run(), 'y = -93 -86 -79\n');

    await editor.reload();
    await importsUnasked('8');
    assert.equal(await page.locator('#inputs').getByLabel('a', { exact: true }).inputValue(), '7');
    assert.match(await editor.code('kernel'), /SHIFT 100.*- SHIFT/s);
  });

  scenario('other choices ask before they leave work behind', async (editor) => {
    const { page } = editor;
    const disabled = '<block type="controls_if" disabled-reasons="MANUALLY_DISABLED"><next>$&';
    await editor.drop('#workspace', 'asks.cl', LINE);
    await editor.expectProject('• asks');
    const xml = await editor.xml();
    for (const changed of [
      xml.replace(/<\/xml>/, `${printing('mine')}$&`),
      xml.replace(
        /<block type="var_declare".*?(?=<\/statement>\s*<\/block>\s*<block type="size)/s,
        `${disabled}</next></block>`,
      ),
    ]) {
      assert.notEqual(changed, xml);
      await editor.paste(changed);
      const before = await editor.xml();
      await importWithGroups(editor, '2');
      await page.locator('#ask-dialog[open]', { hasText: 'some of your changes' }).waitFor();
      await page.keyboard.press('Escape');
      await page.locator('#import-dialog[aria-busy=false]').waitFor();
      await page.keyboard.press('Escape');
      assert.equal(await editor.xml(), before);
    }
    await importWithGroups(editor, '2');
    await page.getByRole('button', { name: 'Import anyway' }).click();
    await page.locator('#import-dialog').waitFor({ state: 'hidden' });
    await page.click('#projects');
    await page.locator('#drafts li', { hasText: 'asks' }).waitFor();
  });

  scenario('the message names every file, beside the results and until a run', async (editor) => {
    const { page } = editor;
    const data = { 'x.csv': '1\n2\n', 'third.csv': '5\n5\n', 'fourth.csv': '9\n9\n' };
    await editor.dropAll('#workspace', { 'line.cl': LINE, 'jumps.cl': JUMPS, ...data });
    const toast = page.locator('#toast > div', { hasText: 'is left to take fourth.csv' });
    assert.match(await toast.innerText(), /jumps\.cl was left out.*“y” now comes from third/);
    const [box, results] = [
      await toast.boundingBox(),
      await page.locator('#results').boundingBox(),
    ];
    assert.ok(box && results && box.x + box.width <= results.x);
    assert.equal(await editor.run(), 'y = 2 3\n');
    assert.equal(await page.innerText('#toast'), '');
  });

  scenario('a second kernel that is dropped on the dialog is the source', async (editor) => {
    const { page } = editor;
    await editor.drop('#workspace', 'fill.cl', FILL);
    await page.locator('#import-faults li').waitFor();
    await editor.dropAll('#import-dialog', { 'jumps.cl': JUMPS, 'out.csv': '7\n7\n7\n7\n7\n' });
    await editor.expectProject('• jumps');
    await page.getByRole('button', { name: 'out: out.csv' }).waitFor();
  });

  isolated('an edit survives a reload that follows at once', async (editor) => {
    const { page } = editor;
    await editor.openExample('vector_add');
    await editor.tab('Kernel');
    await page.click('#edit-kernel');
    for (let round = 0; round < 5; round++) {
      await typeKernel(editor, '// round');
      // The page is then too busy to hear that the browser has taken the draft.
      await Promise.all([
        page.waitForEvent('load'),
        page.evaluate(`(async () => {
          document.execCommand('insertText', false, ' ${round}');
          for (let turn = 0; turn < 20; turn++) await null;
          location.reload();
          for (const end = Date.now() + 200; Date.now() < end; );
        })()`),
      ]);
      await editor.ready();
      await page.locator('#tab-kernel.edited').click();
      assert.equal(await page.innerText('#kernel-source .cm-content'), `// round ${round}`);
    }
  });

  scenario('files that are opened together find their main one', async (editor) => {
    const files = Object.entries({ 'step.h': STEP, 'both.cl': FILL });
    await editor.page.setInputFiles(
      '#file',
      files.map(([name, text]) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) })),
    );
    await editor.expectProject('• both');
    await editor.expectCode('kernel', 'return 3 * i;');
  });

  scenario('a pasted kernel opens, and a warning leads to its raw block', async (editor) => {
    const { page } = editor;
    await page.evaluate((text) => navigator.clipboard.writeText(text), JUMPS);
    await page.mouse.click(500, 600);
    await page.keyboard.press('Control+V');
    await editor.expectProject('• jumps');
    const launches = editor.blocks('kernel_launch');
    // The first block is raised only after the second is chosen, which must keep the keyboard.
    await editor.withinOneFrame(async () => {
      await page.locator('#problems .warning button', { hasText: 'goto' }).first().click();
      assert.match(
        (await page.getAttribute('.blocklySelected.has-warning', 'class')) ?? '',
        /raw_/,
      );
      await editor.outline(launches).click({ position: { x: 4, y: 12 }, force: true });
    });

    // Blocks that are copied later win over the kernel on the clipboard.
    await page.keyboard.press('Control+C');
    await page.keyboard.press('Control+V');
    await launches.nth(1).waitFor();
  });

  scenario('Apply changes the kernel as one step, and an error changes nothing', async (editor) => {
    const { page } = editor;
    await editor.openExample('vector_add');
    const [xml, host, kernel] = [
      await editor.xml(),
      await editor.code('host'),
      await editor.code('kernel'),
    ];
    await editor.tab('Kernel');
    await page.click('#edit-kernel');
    await typeKernel(editor, `// 日本語\n/* é😀 */ __constant int x = = 1;\n${kernel}`);
    await page.click('#apply-kernel');
    assert.match(
      await page.innerText('#kernel-faults li'),
      /^kernel\.cl, line 2, column 30: expected expression/,
    );
    assert.equal(await page.innerText('#kernel-faults mark'), '=');
    await page.keyboard.type('@');
    assert.match(await page.innerText('#kernel-source .cm-activeLine'), /x = @= 1;/);
    assert.deepEqual(await problemsInBothThemes(editor, '#view-code'), []);
    assert.equal(await editor.xml(), xml);

    const helpers = 'float halved(float x) { return x / 2; }\n';
    await typeKernel(
      editor,
      helpers + kernel.replace(/= (\S+\]) \+ (\S+\]);/, '= halved($1 - $2);'),
    );
    await editor.reload();
    await page.locator('#tab-kernel.edited').waitFor();
    await page.locator('#kernel-source .cm-content').press('Control+Enter');
    await editor.expectCode('kernel', '= halved(');
    await page.locator('#edit-kernel:focus').waitFor();
    assert.equal(await editor.code('host'), host);
    await assertApart(editor);

    const applied = await editor.xml();
    await page.click('#undo');
    await editor.settle();
    assert.equal(await editor.xml(), xml);
    assert.ok(await page.isDisabled('#undo'));
    await page.click('#redo');
    await editor.settle();
    assert.equal(await editor.xml(), applied);
  });

  scenario('an edit is neither applied over newer blocks nor dropped unasked', async (editor) => {
    const { page } = editor;
    await editor.openExample('vector_add');
    await page.click('#show-kernel');
    await page.click('#edit-kernel');
    await page.keyboard.type('// mine\n');
    await editor.type(editor.field(editor.blocks('kernel_define')), 'renamed');
    await page.click('#apply-kernel');
    await page.locator('#ask-dialog[open]', { hasText: 'have changed' }).waitFor();
    await page.keyboard.press('Escape');
    await page.locator('#kernel-edit-status', { hasText: 'have changed' }).waitFor();
    await page.click('#cancel-kernel');
    await page.getByRole('button', { name: 'Discard', exact: true }).click();
    await page.locator('#kernel-code', { hasText: 'renamed' }).waitFor();
  });

  scenario('stacks that a program piled up open apart, in their order', async (editor) => {
    const stack = (text: string, x: number, y: number) =>
      printing(text, printing('and')).replace('<block', `<block x="${x}" y="${y}"`);
    await editor.openFile(
      'pile',
      `<xml>${stack('one', 0, 0)}${stack('two', 0, 10)}${stack('three', 400, 20)}</xml>`,
    );
    assert.ok((await editor.gaps())[0] > 0);
    assert.match(await editor.code('host'), /one.*two.*three/s);
  });

  isolated(
    'without Clang it says so, and keeps the text',
    async (editor) => {
      await editor.drop('#workspace', 'jumps.cl', JUMPS);
      assert.match(await editor.page.innerText('#import-faults li'), /Clang/);
      assert.match(await editor.page.innerText('#import-source'), /goto end/);
    },
    () => ({ BLOCKCL_CLANG: '/nonexistent' }),
  );
});
