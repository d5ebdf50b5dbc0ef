// Compare, in the Speed tab.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe } from 'node:test';
import { seriousProblems } from './axe';
import type { Editor } from './editor';
import { python, setUpScenarios } from './scenarios';

function wasteful(rounds: number, more = '') {
  const imports = 'from support import blocks as b, tuning as t, values as v';
  return python('-c', `${imports}; print(b.project(*t.wasteful("", ${rounds}), ${more}))`);
}

async function choose({ page }: Editor, open: () => Promise<unknown>, name: string, text: string) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), open()]);
  await chooser.setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
}

function addFile(editor: Editor, name: string, xml: string) {
  const open = async () => {
    await editor.page.click('#compare-add');
    await editor.page.keyboard.press('ArrowDown');
    await editor.page.keyboard.press('Enter');
  };
  return choose(editor, open, name, xml);
}

describe('comparing', () => {
  const { scenario, scratch } = setUpScenarios();

  scenario('a saved project and a file are timed against the open one', async (editor) => {
    const { page } = editor;
    writeFileSync(join(scratch, 'quick.xml'), wasteful(60));
    await editor.openFile('slow', wasteful(100000));
    await editor.tab('Speed');
    assert.equal(await page.isDisabled('#compare'), true);
    await page.selectOption('#compare-add', { label: 'quick' });
    await addFile(editor, '<b>wrong.xml', wasteful(1));
    await editor.run('#compare');
    assert.match(await page.innerText('#compare-status'), /^quick \(saved\) is .* as fast as slow/);
    assert.match(
      await page.innerText('#compare-chart'),
      /<b>wrong.xml[^]*Other results “a” differs at \[0\]: it has 1, where “slow” has 2\./,
    );
    assert.deepEqual(await seriousProblems(page), []);

    await page.locator('#inputs').getByLabel('rounds').fill('70');
    assert.match(await page.innerText('#compare-status'), /a parameter has changed/);
    await editor.run('#compare');
    assert.doesNotMatch(await page.innerText('#compare-chart'), /Other results/);

    await page.click('#benchmark-options summary');
    await choose(editor, () => page.click('#benchmark-options button'), 'c.csv', '3\n'.repeat(64));
    assert.match(await page.innerText('#compare-status'), /the settings have changed/);
    await editor.run('#compare');
    assert.match(await page.innerText('#compare-chart'), /it has 2, where “c.csv” has 3\./);
    await page.getByLabel('Tolerance').fill('0.5');
    await editor.run('#compare');
    assert.match(await page.innerText('#comparing .remark'), /^Verified: a\./);
  });

  scenario('examples are offered, and source text from elsewhere needs trust', async (editor) => {
    const { page } = editor;
    await editor.openExample('matmul_naive');
    await editor.tab('Speed');
    await page.selectOption('#compare-add', { label: 'Tiled matrix product' });
    await editor.run('#compare');
    assert.match(await page.innerText('#comparing .remark'), /^Verified: a, b, c\./);

    await addFile(editor, 'raw.xml', wasteful(60, 'v.raw("(void)7;")').replaceAll('"', "'"));
    await page.click('#compare');
    await page.locator('#ask-quote', { hasText: '(void)7;' }).waitFor();
    await page.keyboard.press('Escape');
    assert.doesNotMatch(await page.innerText('#compare-chart'), /raw/);
  });
});
