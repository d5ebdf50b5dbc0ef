// The projects that come with blockcl are indented by the editor's own code for saving.
// UPDATE_GOLDEN=1 rewrites them so.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { buildSync } from 'esbuild';
import { ROOT, launchBrowser } from './editor';

const LONGEST_LINE = 300;

const PROJECTS = ['examples', 'lessons', 'templates'].flatMap((folder) =>
  readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.xml'))
    .map((file) => join(ROOT, folder, file)),
);

it('examples and lessons are indented as the editor saves them, in short lines', async (test) => {
  const browser = await launchBrowser();
  test.after(() => browser.close());
  const page = await browser.newPage();
  const { outputFiles } = buildSync({
    entryPoints: [join(ROOT, 'web/src/project/xml_text.ts')],
    bundle: true,
    globalName: 'xmlText',
    write: false,
  });
  await page.addScriptTag({ content: outputFiles[0].text });

  assert.ok(PROJECTS.length > 50);
  for (const path of PROJECTS) {
    const text = JSON.stringify(readFileSync(path, 'utf8'));
    const saved = await page.evaluate<string>(`xmlText.formatXml(xmlText.parseXml(${text}))`);
    if (process.env.UPDATE_GOLDEN) writeFileSync(path, saved);
    assert.ok(readFileSync(path, 'utf8') === saved, `${path} is indented in another way.`);
    const longLines = saved.split('\n').filter((line) => line.length > LONGEST_LINE);
    assert.deepEqual(longLines, [], path);
  }
});
