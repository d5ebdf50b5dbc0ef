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
});
