// Exporting from the page.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe } from 'node:test';
import { python, setUpScenarios } from './scenarios';

describe('export', () => {
  const { scenario, scratch } = setUpScenarios();

  scenario('the zips hold what the page shows, and the plain one builds', async (editor) => {
    const { page } = editor;
    const unzip = async (item: string, folder: string) => {
      const { name, bytes } = await editor.download(() => editor.fromFileMenu(item));
      writeFileSync(join(scratch, name), bytes);
      python('-m', 'zipfile', '-e', join(scratch, name), join(scratch, folder));
      return (file: string) => readFileSync(join(scratch, folder, file), 'utf8');
    };
    await editor.openExample('matrix_sum');
    const usual = await unzip('Export source code', 'usual');
    assert.deepEqual(
      [usual('host.cpp'), usual('project.xml')],
      [await editor.code('host'), await editor.xml()],
    );
    for (const file of ['Makefile', 'CMakeLists.txt', 'README.md', 'runtime/blockcl.hpp'])
      assert.ok(usual(file));

    await editor.tab('Host C++');
    await page.getByRole('switch', { name: 'Plain OpenCL' }).check();
    await editor.expectCode('host', 'clEnqueueNDRangeKernel');
    assert.equal(
      (await unzip('Export with plain', 'plain'))('host.cpp'),
      await editor.code('host'),
    );
    execFileSync('make', ['-s', '-C', join(scratch, 'plain'), 'CXXFLAGS=-O0']);
    assert.equal(String(execFileSync(join(scratch, 'plain', 'program'))), await editor.run());

    await editor.openExample('blur');
    await page.locator('#plain-notes', { hasText: 'show photo as a picture' }).waitFor();
    await editor.fromFileMenu('Export with plain');
    await page.locator('#toast', { hasText: 'runtime' }).waitFor();
  });

  scenario('a library gets the name that is asked for', async (editor) => {
    const { page } = editor;
    await editor.openExample('matrix_sum');
    await editor.fromFileMenu('Export as a library');
    const dialog = page.getByRole('dialog', { name: 'Export as a library' });
    const field = dialog.getByLabel('Name');
    assert.equal(await field.inputValue(), 'matrix_sum');
    await field.fill('math');
    await field.press('Enter');
    await dialog.getByRole('alert').getByText('my_math').waitFor();

    await field.fill('sums');
    await dialog.getByLabel('Test indices').uncheck();
    const { name, bytes } = await editor.download(() => field.press('Enter'));
    writeFileSync(join(scratch, name), bytes);
    python('-m', 'zipfile', '-e', join(scratch, 'sums.zip'), join(scratch, 'sums'));
    const read = (file: string) => readFileSync(join(scratch, 'sums', file), 'utf8');
    assert.match(read('sums.h'), /int sums_get_c\(/);
    assert.ok(read('kernels.cpp').includes(await editor.code('kernel')));
    assert.doesNotMatch(read('kernels.cpp'), /checked_source/);
    await dialog.waitFor({ state: 'hidden' });
  });
});
