// The link between blocks, code and problems.
import assert from 'node:assert/strict';
import { describe } from 'node:test';
import { project, setUpScenarios } from './scenarios';

describe('blocks and code together', () => {
  const { scenario } = setUpScenarios();

  scenario('pointing at a block lights its code, in whichever file', async (editor) => {
    const lit = async (side: string) =>
      (await editor.page.locator(`#${side}-code:visible .lit`).allTextContents()).join('');
    await editor.openExample('matrix_sum');
    await editor.blocks('array_get_2d').first().getByText('[', { exact: true }).hover();
    await editor.settle();
    assert.equal(await lit('kernel'), 'a[row * columns + col]');
    await editor.blocks('array_print').getByText('print').hover();
    await editor.settle();
    assert.equal(await lit('host'), 'bcl::print_arrays(a, b, c);');
    assert.ok(await editor.page.locator('#host-code .tok-keyword').first().isVisible());
  });

  scenario('clicking code selects its block, also after wide characters', async (editor) => {
    await editor.paste(project('b.show("日本😀").commented("😀😀"), b.show(b.here(12345))'));
    await editor.tab('Split');
    await editor.page.locator('#host-code .cm-content').getByText('12345').click();
    await editor.page.locator('.blocklySelected[data-id=here]').waitFor();
    assert.equal(await editor.page.textContent('#host-code .lit'), '12345');
    await editor.page.keyboard.press('Backspace');
    assert.match(await editor.xml(), /12345/);
  });

  scenario('a problem is underlined in the code, and leads to its block', async (editor) => {
    await editor.paste(project('b.declare("x", b.here(2.5), "int")'));
    await editor.page.click('#problems button');
    await editor.page.locator('.blocklySelected.has-warning[data-id=here]').waitFor();
    assert.match((await editor.page.textContent('#host-code .has-warning')) ?? '', /2\.5/);
  });

  scenario('lines of both build logs sit on their blocks', async (editor) => {
    const { page } = editor;
    await editor.paste(
      project(
        'v.raw("int unused;").set(id="idle"), b.parallel("i", 1, b.here(v.raw("/* é */ oops;")))',
      ),
    );
    await editor.tab('Split');
    await editor.run();
    await page.locator('.has-warning[data-id=idle]').waitFor();
    await page.locator('#problems', { hasText: /kernel\.cl:\d+: .*oops/ }).waitFor();
    await page.locator('#kernel-log button', { hasText: 'oops' }).click();
    await page.locator('.blocklySelected.has-error[data-id=here]').waitFor();
  });

  scenario('either file can be copied and downloaded', async (editor) => {
    await editor.openExample('vector_add');
    for (const [side, name] of [
      ['host', 'host.cpp'],
      ['kernel', 'kernel.cl'],
    ] as const) {
      await editor.page.click(`#show-${side}`);
      await editor.page.click('#copy-code');
      await editor.page.getByText(`${name} is copied`).waitFor();
      const code = await editor.code(side);
      assert.match(code, /vector_add/);
      assert.equal(await editor.page.evaluate(() => navigator.clipboard.readText()), code);
      assert.deepEqual(await editor.download(() => editor.page.click('#download-code')), {
        name,
        bytes: Buffer.from(code),
      });
    }
  });
});
