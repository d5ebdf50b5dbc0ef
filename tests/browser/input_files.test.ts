// Data files: the preview of a table, refusals on the drop, large files, and saves.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe } from 'node:test';
import { problemsInBothThemes } from './axe';
import type { Editor } from './editor';
import { project, python, setUpScenarios } from './scenarios';

const PEOPLE = 'name,height,weight,age\n<b>Al</b>,1.5,60,30\n"Bo, Jr.",1.75,70,40\n';

async function openWithInput(editor: Editor, shape: string, shown = 'b.show_arrays("a")') {
  await editor.paste(project(`b.array("a", "float", ${shape}, role="input"), ${shown}`));
  await editor.page.locator('#inputs .file').waitFor();
}

function threeInputs() {
  const arrays = ['a', 'b', 'c'].map((name) => `b.array("${name}", "int", 1, role="input")`);
  return project(`${arrays.join()}, b.show_arrays("a"), b.show_arrays("b"), b.show_arrays("c")`);
}

async function dropArchive({ page }: Editor, path: string, members: string) {
  python('-c', `import numpy, sys; numpy.savez(sys.argv[1], ${members})`, path);
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], 'both.npz'));
      return transfer;
    },
    [...readFileSync(path)],
  );
  await page.dispatchEvent('#workspace', 'drop', { dataTransfer });
}

function verdict({ page }: Editor, words: RegExp) {
  return page.locator('#file-preview [role=status]', { hasText: words }).waitFor();
}

describe('input files', () => {
  const { scenario, scratch } = setUpScenarios();

  scenario('a table shows its first rows, and ticks choose its columns', async (editor) => {
    const { page } = editor;
    await openWithInput(editor, 'b.shape(1, 1)');
    await editor.drop('#xml', 'people.csv', PEOPLE);
    await verdict(editor, /2 × 3\. Columns without numbers are left out/);
    const firstRow = page.locator('#file-preview tbody tr').first().locator('td');
    assert.deepEqual(await firstRow.allInnerTexts(), ['<b>Al</b>', '1.5', '60', '30']);
    assert.ok(!(await page.getByRole('checkbox', { name: 'name' }).isChecked()));

    await page.getByRole('checkbox', { name: 'weight' }).uncheck();
    await verdict(editor, /2 × 2/);
    assert.match(await editor.run(), /1\.5 +30\n *1\.75 +40\n$/);
    assert.ok(await page.isHidden('#file-preview'));

    await page.click('#inputs .details');
    await page.getByRole('textbox', { name: 'Columns' }).fill('age, 2');
    await page.keyboard.press('Enter');
    await page.locator('#run-stale', { hasText: 'an input file has changed' }).waitFor();
    assert.match(await editor.run(), /30 +1\.5\n *40 +1\.75\n$/);
  });

  scenario('a list asks for one column of a table', async (editor) => {
    const { page } = editor;
    await openWithInput(editor, '1');
    await editor.drop('#inputs .file', 'people.csv', PEOPLE);
    await verdict(editor, /a list needs one row or one column/);
    assert.deepEqual(await problemsInBothThemes(editor, '#results'), []);
    await page.getByRole('button', { name: 'None' }).click();
    await verdict(editor, /Tick the columns/);
    await page.getByRole('checkbox', { name: 'age' }).check();
    assert.equal(await editor.run(), 'a = 30 40\n');
  });

  scenario('a file is refused as it is dropped, and the one before stays', async (editor) => {
    const { page } = editor;
    await openWithInput(editor, '1');
    await editor.drop('#inputs .file', 'good.csv', '1\n2\n');
    for (const [name, contents, cause] of [
      ['slip.csv', '1\n2O\n', /line 2, value 1 \("2O"\) is not a number/],
      ['book.xlsx', 'PK', /its format is unknown/],
      ['cut.npz', 'PK\x03\x04', /not a whole \.npz file/],
    ] as const) {
      await editor.drop('#inputs .file', name, contents);
      await verdict(editor, cause);
      await page.getByRole('button', { name: 'a: good.csv' }).waitFor();
    }
    assert.equal(await editor.run(), 'a = 1 2\n');
  });

  scenario('an archive goes to every array that it has a member for', async (editor) => {
    const path = join(scratch, 'both.npz');
    await editor.openFile('three', threeInputs());
    await dropArchive(editor, path, 'b=[5]');
    assert.equal(await editor.run(), 'a = 0\nb = 5\nc = 0\n');
    await dropArchive(editor, path, 'c=[3, 4], other=[9], b=[1, 2]');
    assert.equal(await editor.run(), 'a = 0\nb = 1 2\nc = 3 4\n');
    await editor.page.getByRole('button', { name: 'Remove the file' }).first().click();
    assert.equal(await editor.run(), 'a = 0\nb = 0\nc = 3 4\n');
  });

  scenario('data comes with a project, and a corrected file takes its place', async (editor) => {
    const files = { 'one.csv': '1\n', 'with.xml': threeInputs(), 'two.csv': '2\n', 'k.cl': '' };
    await editor.dropAll('#workspace', files);
    const news = /k\.cl was not opened.*“b” now comes from two\.csv/;
    await editor.page.locator('#toast', { hasText: news }).waitFor();
    assert.equal(await editor.run(), 'a = 1\nb = 2\nc = 0\n');
    await editor.drop('#workspace', 'two.csv', '22\n');
    assert.equal(await editor.run(), 'a = 1\nb = 22\nc = 0\n');
  });

  scenario('a large file is sent once, until it changes', async (editor) => {
    const { page } = editor;
    const file = join(scratch, 'large.npy');
    const write =
      'import numpy, sys; numpy.save(sys.argv[1], numpy.full(2**25, sys.argv[2], "f4"))';
    let uploads = 0;
    page.on('request', (request) => (uploads += Number(request.url().includes('/inputs?'))));
    await openWithInput(editor, '1', 'b.show(b.element("a", 2**25 - 1))');
    python('-c', write, file, '7');
    await page.setInputFiles('#inputs [type=file]', file);
    assert.deepEqual([await editor.run(), await editor.run(), uploads], ['7\n', '7\n', 1]);

    python('-c', write, file, '8');
    await editor.run();
    assert.match(await page.innerText('#run-notice'), /large\.npy has changed on disk/);
    await page.setInputFiles('#inputs [type=file]', file);
    assert.equal(await editor.run(), '8\n');
  });

  scenario('a save block replaces the user’s file only when asked', async (editor) => {
    const { page } = editor;
    const file = join(scratch, 'result.csv');
    writeFileSync(file, 'mine\n');
    await editor.paste(project('b.array("a", "int", 2), h.save("a", "result.csv")'));
    await editor.run();
    await page.locator('#problems', { hasText: 'blockcl did not write that file' }).waitFor();
    assert.equal(readFileSync(file, 'utf8'), 'mine\n');
    await editor.run('text=Run again, and replace result.csv');
    assert.equal(readFileSync(file, 'utf8'), '0\n0\n');
  });
});
