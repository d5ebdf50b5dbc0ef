// Running: inputs, output, arrays, pictures and devices.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe } from 'node:test';
import type { Editor } from './editor';
import { FOREVER, printing, project, python, setUpScenarios } from './scenarios';

async function cells(editor: Editor) {
  await editor.settle();
  return editor.page
    .locator('#array-view tr')
    .evaluateAll((rows) =>
      rows.map((row) => [...row.children].map((cell) => cell.textContent).join('|')),
    );
}

describe('results', () => {
  const { scenario, scratch } = setUpScenarios();

  scenario('output streams in with the time, until Stop', async (editor) => {
    const { page } = editor;
    await editor.paste(`<xml>${printing('started', FOREVER)}</xml>`);
    await page.keyboard.press('F9');
    await page.locator('#output', { hasText: 'started' }).waitFor();
    await page.locator('#run-time', { hasNotText: await page.innerText('#run-time') }).waitFor();
    await page.click('#stop');
    await page.locator('#run-status', { hasText: 'Stopped' }).waitFor();
    assert.equal(await page.textContent('#output'), 'started\n');
  });

  scenario('parameters are fields, files drop in, and results download', async (editor) => {
    const { page } = editor;
    const arrays = ['a "b"', 'c'].map((name) => `b.array('${name}', "float", 1, role="input")`);
    await editor.paste(
      project(`b.parameter("k", 2), b.parameter("loud", False), ${arrays.join()},
      b.parallel("i", n("c"), b.store("c", [n("i")], b.element('a "b"', n("i")) * n("k") + b.element("c", n("i")))), b.show(n("loud"))`),
    );
    await page.getByLabel('k', { exact: true }).fill('10');
    await page.getByRole('checkbox', { name: 'loud' }).check();
    await editor.drop('#inputs .file >> nth=1', 'second.csv', '0.1\n0.25\n');
    await editor.drop('#xml', '../first.csv', 'x\n1\n2\n');
    assert.match(await editor.run(), /^note: line 1 of first.csv .*\ntrue\n$/);
    await editor.tab('Arrays');
    assert.deepEqual(await cells(editor), ['|value', '0|10.1', '1|20.25']);
    assert.equal(
      String((await editor.download(() => page.click('#download-csv'))).bytes),
      '10.1\n20.25\n',
    );
    const { name, bytes } = await editor.download(() => page.click('#download-npy'));
    writeFileSync(join(scratch, name), bytes);
    assert.equal(
      python('-c', 'import numpy, sys; print(*numpy.load(sys.argv[1]))', join(scratch, name)),
      '10.1 20.25\n',
    );

    await page.getByLabel('k', { exact: true }).fill('many');
    await editor.run();
    await page.locator('#problems', { hasText: '"many" is not a number' }).waitFor();
  });

  scenario('arrays of every kind show, a million elements too', async (editor) => {
    const { page } = editor;
    await editor.paste(
      project(`v.record("P", v.has("<i>'", "long"), v.has("at", "float2")),
      b.array("records", "P", 1, b.formula("i", v.new("P", 2**62 + 1, 0.5))),
      b.array("cube", "short", b.shape(2, 1, 2), b.formula("z y x", n("z") * 10 - n("x"))),
      b.array("photo", "uchar3", b.shape(20, 20), b.formula("y x", v.vector("uchar3", 255, 0, 9))),
      b.array("grid", "int", b.shape(1000, 1000), b.formula("y x", n("y"))),
      b.array("huge", "double", 5000000), b.array("none", "int", 0),
      b.array("long", "int", 1000000, b.formula("i", 3 * n("i")))`),
    );
    await editor.run();
    const pixel = (y: number) =>
      page.locator('#array-view canvas').evaluate((canvas: HTMLCanvasElement, row) => {
        const copy = new OffscreenCanvas(1, 1).getContext('2d');
        copy?.drawImage(canvas, 0, -row);
        return [...(copy?.getImageData(0, 0, 1, 1).data ?? [])];
      }, y);

    await page.click('#enlarge');
    await page.waitForFunction(() => (document.querySelector('.u-over')?.clientWidth ?? 0) > 1000);
    await page.locator('#array-view .u-over').hover();
    const [index, value] = (await page.locator('.u-value').allInnerTexts()).map(Number);
    assert.ok(index > 400_000 && value === 3 * index, `${index}: ${value}`);
    await page.click('#as-table');
    await page
      .locator('.scroller')
      .evaluate((scroller) => (scroller.scrollTop = scroller.scrollHeight));
    const end = await cells(editor);
    assert.ok(end.length < 50 && end.at(-1) === '999999|2999997', end.join());

    await page.selectOption('#array-choice', 'grid');
    assert.equal(await page.innerText('.legend'), '0999');
    assert.ok((await pixel(0))[0] < 50 && (await pixel(999))[0] > 240);
    await page.selectOption('#array-choice', 'photo');
    assert.deepEqual(await pixel(0), [255, 0, 9, 255]);
    await page.selectOption('#array-choice', 'cube');
    await page.fill('#array-layer', '1');
    assert.deepEqual(await cells(editor), ['|0|1', '0|10|9']);
    await page.selectOption('#array-choice', 'records');
    assert.deepEqual(await cells(editor), ["|<i>'|at.s0|at.s1", '0|4611686018427387905|0.5|0.5']);
    for (const [name, reason] of [
      ['huge', /too large/],
      ['none', /empty/],
    ] as const) {
      await page.selectOption('#array-choice', name);
      assert.match(await page.innerText('#array-view'), reason);
    }
  });

  scenario('a picture in a loop plays every frame in one place', async (editor) => {
    const { page } = editor;
    await editor.paste(
      project(
        'b.array("m", "uchar", b.shape(1, 1)), b.count("k", 0, 6, b.store("m", [0, 0], n("k")), h.picture("m"), b.show(n("k")))',
      ),
    );
    await page.evaluate(`window.frames_ = new Set();
      new MutationObserver(() => frames_.add(document.querySelector('#output img')?.src))
        .observe(document.querySelector('#output'), { subtree: true, attributes: true, childList: true })`);
    await editor.run();
    await page.locator('.film', { hasText: /Play\s*6/ }).waitFor();
    assert.equal(await page.evaluate('[...frames_].filter(Boolean).length'), 6);
    assert.equal(await page.locator('#output img').count(), 1);
  });

  scenario('the device page lists properties, and filters them', async (editor) => {
    const { page } = editor;
    await page.locator('#device option', { hasText: 'CPU' }).first().waitFor({ state: 'attached' });
    await page.click('#about-device');
    assert.ok((await page.locator('#properties tr').count()) > 70);
    await page.fill('#property-filter', 'address bits');
    assert.equal(await page.innerText('#properties'), 'CL_DEVICE_ADDRESS_BITS\t64');
  });
});
