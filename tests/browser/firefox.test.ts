// The main flow in the system's Firefox, which Playwright cannot drive but Puppeteer can.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { it } from 'node:test';
import puppeteer from 'puppeteer-core';
import { SMALL_SCREEN, findProgram, startServer } from './editor';

it('Firefox opens an example, takes a block, runs, shows an array, saves and reloads', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'blockcl-firefox-'));
  const server = await startServer([folder]);
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findProgram('FIREFOX', 'firefox-esr'),
    defaultViewport: SMALL_SCREEN,
  });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(120_000);
    const faults: unknown[] = [];
    page.on('pageerror', (error) => faults.push(error));
    const shows = (selector: string, text: string) =>
      page.waitForFunction(
        (where, what) => document.querySelector(where)?.textContent.includes(what),
        { timeout: 60_000 },
        selector,
        text,
      );
    const boxOf = async (selector: string) => {
      const box = await (await page.waitForSelector(selector))?.boundingBox();
      assert.ok(box);
      return box;
    };
    await page.goto(server.url);
    await page.locator('[data-example=vector_add]').click();
    await shows('#host-code', 'ope1');

    await page.locator('.blocklyToolboxCategory ::-p-text(Print)').click();
    const { x, y } = await boxOf('.blocklyToolboxFlyout .text_print');
    await page.mouse.move(x + 5, y + 14);
    await page.mouse.down();
    await page.mouse.move(640, 660, { steps: 10 });
    await page.mouse.up();
    await shows('#save-state', 'Not saved');
    await page.click('#run');
    await shows('#run-status', 'Finished');
    await shows('#output', 'result[3]:10.00');
    await shows('#output', 'hello');
    await page.click('#tab-arrays');
    await shows('#array-view', '310');

    await page.click('#save');
    await shows('#save-state', 'Saved');
    assert.match(readFileSync(join(folder, 'vector_add.xml'), 'utf8'), /hello/);
    await page.reload();
    await shows('#workspace', 'hello');
    assert.deepEqual(faults, []);
  } finally {
    await Promise.all([browser.close(), server.stop()]);
    rmSync(folder, { recursive: true });
  }
});
