// Checked runs, the Trace tab and the Speed tab.
import assert from 'node:assert/strict';
import { describe } from 'node:test';
import { seriousProblems } from './axe';
import type { Editor } from './editor';
import { project, python, setUpScenarios } from './scenarios';

function fromSupport(expression: string) {
  return python('-c', `from support import blocks as b, faults as f, pairs; print(${expression})`);
}

async function rows(editor: Editor) {
  await editor.settle();
  return editor.page
    .locator('#trace-table tr')
    .evaluateAll((all) => all.map((row) => [...row.children].map((cell) => cell.textContent)));
}

function idsOf(editor: Editor, selector: string) {
  return editor.page
    .locator(`#workspace ${selector}`)
    .evaluateAll((blocks) => blocks.map((block) => block.getAttribute('data-id')).sort());
}

const badges = (editor: Editor) => editor.page.locator('#workspace .badge').allTextContents();

describe('checks, traces and speed', () => {
  const { scenario } = setUpScenarios();

  scenario('a race lights both blocks until the code changes', async (editor) => {
    const { page } = editor;
    await editor.openFile('race', fromSupport('b.project(*f.reversal(False))'));
    await editor.run('#check');
    assert.match(await page.innerText('#problems'), /reads “tile\[\d\]” while work-item \d writes/);
    assert.deepEqual(await idsOf(editor, '.has-error'), ['read', 'write']);
    assert.deepEqual(await seriousProblems(page), []);
    await editor.move(editor.blocks('kernel_define'), { x: 300, y: 200 });
    assert.deepEqual(await idsOf(editor, '.has-error'), ['read', 'write']);

    assert.equal(await editor.run('#problems .mend'), '4 3 2 1\n');
    assert.match(await page.innerText('#run-notice'), /found no race/);
    await page.click('#undo');
    await editor.settle();
    assert.doesNotMatch(await editor.code('kernel'), /barrier/);
    assert.equal(await page.innerText('#run-notice'), '');
  });

  for (const [fault, printed] of [
    ['two_tiles', '12 10 8 6'],
    ['wrong_barrier', '4 3 2 1'],
    ['shared_total', '10'],
    ['loose_guard', '0 1 2 3 4 5'],
  ])
    scenario(`one click mends ${fault}, and Undo takes it back`, async (editor) => {
      await editor.openFile(fault, fromSupport(`b.project(*f.${fault}(False))`));
      const before = await editor.code('kernel');
      await editor.run('#check');
      assert.equal(await editor.run('#problems .mend'), `${printed}\n`);
      assert.match(await editor.page.innerText('#run-notice'), /found no race/);
      await editor.page.click('#undo');
      await editor.settle();
      assert.equal(await editor.code('kernel'), before);
    });

  scenario('a large check shows progress, and offers a smaller size', async (editor) => {
    const { page } = editor;
    await editor.openFile(
      'large',
      project(`b.parameter("n", 4000000), b.array("a", "int", n("n")),
        b.parallel("i", n("a"), b.store("a", [n("i")], 1)), b.show(b.size("a"))`),
    );
    await page.click('#check');
    await page.locator('#check-text', { hasText: /of 4,000,000/ }).waitFor();
    const size = /\d+/.exec(await page.innerText('#check-offer button'))?.[0];
    await page.click('#check-offer button');
    await page.locator('#run-notice.clean').waitFor({ timeout: 120_000 });
    assert.equal(await page.textContent('#output'), `${size}\n`);
    assert.equal(await page.inputValue('#inputs input'), size);
  });

  scenario('running_average shows how its work-items differ', async (editor) => {
    const { page } = editor;
    await editor.openExample('running_average');
    await editor.run('#trace');
    const [headings = [], ...items] = await rows(editor);
    const column = (name: string) => items.slice(0, 6).map((row) => row[headings.indexOf(name)]);
    assert.deepEqual(column('index'), ['0', '1', '2', '3', '4', '5']);
    assert.deepEqual(column('reads tile'), ['0', '0–1', '0–2', '0–3', '0–4', '0–5']);
    await page.selectOption('#trace-variable', 'sum');
    assert.equal((await rows(editor))[3]?.at(-1), '0 → 1 → 3 → 7');

    await page.locator('#trace-groups .group > div').nth(5).click();
    assert.ok((await badges(editor)).includes('sum = 22'));
    await page.click('#trace-start');
    assert.deepEqual(await badges(editor), ['index = 5']);
    await page.click('#trace-forward');
    await page.click('#trace-forward');
    await page.click('#trace-back');
    assert.equal(await page.innerText('#trace-step'), 'Work-item 5 sets place to 5.');

    await page.click('#trace-memory');
    await page.selectOption('#trace-array', 'tile (local)');
    assert.deepEqual((await rows(editor))[3], ['tile[2]', '4', '2', '']);
    await page.selectOption('#trace-phase', 'from barrier 1 to 2');
    assert.deepEqual((await rows(editor))[3], ['tile[2]', '4', '', '2–63']);
    assert.deepEqual(await seriousProblems(page), []);
    await editor.tab('Output');
    assert.deepEqual(await badges(editor), []);
  });

  scenario('any work-item of a million, and a trace that an edit outdates', async (editor) => {
    const { page } = editor;
    await editor.openFile(
      'million',
      project(`b.array("a", "int", b.shape(1000, 1000)),
        b.parallel("y x", n("a"), b.store("a", [n("y"), n("x")], n("y") * 77 + n("x")))`),
    );
    await editor.run('#trace');
    await editor.run('#trace-map');
    const [x = 0, y = 0] = await page
      .locator('#trace-id input')
      .evaluateAll((fields) => fields.map((field) => Number((field as HTMLInputElement).value)));
    assert.ok(Math.abs(x - 500) < 30 && Math.abs(y - 500) < 30, `${x}, ${y}`);
    assert.ok((await badges(editor)).includes(`a[${y}, ${x}] = ${y * 77 + x}`));
    await page.locator('#trace-id input').last().fill('999');
    await page.keyboard.press('Enter');
    await page.locator('#trace-step', { hasText: `${999 * 77 + x} to a[999, ${x}]` }).waitFor();

    await editor.type(page.locator('#workspace .blocklyEditableField', { hasText: /^77$/ }), '2');
    assert.deepEqual(await badges(editor), []);
    await editor.run('#trace-again');
    assert.ok((await badges(editor)).includes(`a[999, ${x}] = ${999 * 2 + x}`));
  });

  scenario('the Speed tab marks blocks, and links its bars and calls to them', async (editor) => {
    const { page } = editor;
    await editor.openFile('columns', fromSupport('pairs.PAIRS["reads down columns"][0]'));
    await editor.tab('Speed');
    await editor.run('#measure');
    assert.match(await page.innerText('#speed-kernels'), /reads 1, writes 1[^]*“a” that lie apart/);
    assert.deepEqual(await idsOf(editor, '.is-slow'), ['read']);
    await page.check('#timeline-busy');
    await page.click('#timeline .kernel');
    await editor.blocks('kernel_launch.blocklySelected').waitFor();
    await page
      .locator('#calls details[open]', { hasText: /clEnqueueNDRangeKernel.*4096/ })
      .waitFor();
    assert.deepEqual(await seriousProblems(page), []);
  });
});
