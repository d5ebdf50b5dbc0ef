// The Trace tab and the Speed tab, and how long results hold.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe } from 'node:test';
import { seriousProblems } from './axe';
import type { Editor } from './editor';
import { fromSupport, project, setUpScenarios } from './scenarios';

async function rows(editor: Editor) {
  await editor.settle();
  return editor.page
    .locator('#trace-table tr')
    .evaluateAll((all) => all.map((row) => [...row.children].map((cell) => cell.textContent)));
}

describe('traces and speed', () => {
  const { scenario, scratch } = setUpScenarios();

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
    assert.ok((await editor.badges()).includes('sum = 22'));
    await page.click('#trace-start');
    assert.deepEqual(await editor.badges(), ['index = 5']);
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
    assert.deepEqual(await editor.badges(), []);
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
    assert.ok((await editor.badges()).includes(`a[${y}, ${x}] = ${y * 77 + x}`));
    await page.locator('#trace-id input').last().fill('999');
    await page.keyboard.press('Enter');
    await page.locator('#trace-step', { hasText: `${999 * 77 + x} to a[999, ${x}]` }).waitFor();

    await editor.type(page.locator('#workspace .blocklyEditableField', { hasText: /^77$/ }), '2');
    assert.deepEqual(await editor.badges(), []);
    await editor.run('#trace-again');
    assert.ok((await editor.badges()).includes(`a[999, ${x}] = ${999 * 2 + x}`));
  });

  scenario('a cut trace says so, and shows no value that it cannot know', async (editor) => {
    const { page } = editor;
    // In round r, work-item l writes 1000 r + l, and all then read the first element.
    await editor.openFile(
      'rounds',
      project(`b.array("out", "int", 2048), b.launch("work", 2048, n("out"), group=16),
        b.kernel("work", [b.takes("out", "int", 1)], b.local_array("tile", "int", 16),
          b.declare("l", b.work_item() % 16), b.declare("sum", 0),
          b.count("r", 0, 100, b.store("tile", [n("l")], n("r") * 1000 + n("l")), b.barrier(),
            b.change("sum", b.element("tile", 0)), b.barrier()),
          b.store("out", [b.work_item()], n("sum")))`),
    );
    await editor.run('#trace');
    await page.click('#trace-items');
    const [headings = [], picked = [], other = []] = await rows(editor);
    const cells = (name: string) => [picked, other].map((row) => row[headings.indexOf(name)]);
    assert.match(cells('sum').join(), /^4950000,\d+ → \?$/);
    assert.deepEqual(cells('writes out'), ['0', '?']);
    assert.match(await page.innerText('#trace-notes'), /cut for 1023 of 1024 work-items/);
    assert.doesNotMatch(await page.innerText('#trace-facts'), /Stronger colour/);

    await page.click('#trace-memory');
    await page.selectOption('#trace-array', 'tile (local)');
    await page.selectOption('#trace-phase', 'from barrier 3 to 4');
    assert.deepEqual((await rows(editor)).slice(1, 3), [
      ['tile[0]', '1000', '', '0–15'],
      ['tile[1]', '1001', '', ''],
    ]);
    assert.equal(await page.innerText('#trace-notes'), '');
    await page.selectOption('#trace-phase', 'from barrier 199 to 200');
    assert.deepEqual((await rows(editor)).slice(1, 3), [
      ['tile[0]', '99000', '?', '0, ?'],
      ['tile[1]', '?', '?', '?'],
    ]);
    assert.match(await page.innerText('#trace-notes'), /cut for 15 of 16 work-items/);
    await page.selectOption('#trace-array', 'out (global)');
    assert.match(await page.innerText('#trace-notes'), /Only 1024 of the 2048 work-items/);
    assert.deepEqual(await seriousProblems(page), []);
  });

  scenario('a parameter, an input file or the device outdates every result', async (editor) => {
    const { page } = editor;
    await editor.openFile(
      'inputs',
      project(`b.parameter("k", 0), b.array("a", "int", 4, role="input"),
        b.parallel("i", n("a"), b.store("a", [n("i") + n("k")], 1).set(id="write"))`),
    );
    const field = page.getByLabel('k', { exact: true });
    const file = join(scratch, 'a.csv');
    const expectChange = async (change: RegExp) => {
      await editor.tab('Output');
      await page.locator('#run-stale', { hasText: change }).waitFor();
      assert.equal(await page.innerText('#run-notice'), '');
      for (const tab of ['Trace', 'Speed']) {
        await editor.tab(tab);
        assert.match(await page.innerText('.stale:visible'), change);
        assert.deepEqual(await editor.badges(), []);
      }
    };
    writeFileSync(file, '1\n2\n3\n4\n');
    await page.setInputFiles('#inputs [type=file]', file);
    await editor.tab('Speed');
    for (const button of ['#measure', '#trace', '#check']) await editor.run(button);

    await field.fill('1');
    await expectChange(/a parameter has changed/);
    await field.fill('0');
    await page.selectOption('#device', '0');
    await expectChange(/another device/);
    await page.selectOption('#device', '');
    assert.equal(await page.locator('.stale:visible').count(), 0);
    assert.match(await page.innerText('#run-notice'), /found no race/);
    writeFileSync(file, '5\n6\n7\n8\n9\n');
    await page.evaluate('dispatchEvent(new Event("focus"))');
    await expectChange(/an input file has changed/);
    await page.getByLabel('Remove the file').click();

    await field.fill('1');
    await editor.run('#check');
    assert.deepEqual(await editor.idsOf('.has-error'), ['write']);
    await editor.drop('#inputs .file', 'other.csv', '1\n');
    assert.match(await page.innerText('#problems .old'), /^Out of date: /);
    assert.deepEqual(await editor.idsOf('.has-error'), []);
  });

  scenario('the Speed tab marks blocks, and links its bars and calls to them', async (editor) => {
    const { page } = editor;
    await editor.openFile('columns', fromSupport('pairs.PAIRS["reads down columns"][0]'));
    await editor.tab('Speed');
    await editor.run('#measure');
    assert.match(await page.innerText('#speed-kernels'), /reads 1, writes 1[^]*“a” that lie apart/);
    assert.deepEqual(await editor.idsOf('.is-slow'), ['read']);
    await page.check('#timeline-busy');
    await page.click('#timeline .kernel');
    await editor.blocks('kernel_launch.blocklySelected').waitFor();
    await page
      .locator('#calls details[open]', { hasText: /clEnqueueNDRangeKernel.*4096/ })
      .waitFor();
    assert.deepEqual(await seriousProblems(page), []);
  });
});
