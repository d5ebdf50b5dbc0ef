// The main flow in the system's Firefox, which Playwright cannot drive but Puppeteer can.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { it } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import puppeteer from 'puppeteer-core';
import { SMALL_SCREEN, programIfAny, startServer } from './editor';

const FIREFOX = programIfAny('FIREFOX', 'firefox-esr');
const options = { skip: !FIREFOX && 'firefox-esr is not on PATH; set FIREFOX' };

it('Firefox opens an example, adds a block, runs, saves and reloads', options, async () => {
  const folder = mkdtempSync(join(tmpdir(), 'blockcl-firefox-'));
  const server = await startServer([folder]);
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: FIREFOX,
    defaultViewport: SMALL_SCREEN,
  });
  try {
    const page = await browser.newPage();
    const faults: unknown[] = [];
    page.on('pageerror', (error) => faults.push(error));
    /** Waits for an element with this text, and gives its box. Puppeteer's own waits fail in Firefox 140. */
    const shows = async (selector: string, text = '') => {
      for (const deadline = Date.now() + 60_000; Date.now() < deadline; await setTimeout(100)) {
        const box = await page.evaluate(
          (where, what) =>
            [...document.querySelectorAll(where)]
              .find((each) => each.textContent.includes(what))
              ?.getBoundingClientRect()
              .toJSON(),
          selector,
          text,
        );
        if (box?.width) return box;
      }
      throw new Error(`${selector} does not show “${text}”.`);
    };
    const click = async (selector: string, text = '') => {
      const { x, y, width, height } = await shows(selector, text);
      await page.mouse.click(x + width / 2, y + height / 2);
    };
    await page.goto(server.url);
    await shows('body[aria-busy=false]');
    await click('[data-example=vector_add]');
    await shows('#host-code', 'ope1');

    await click('.blocklyToolboxCategory', 'Print');
    const { x, y } = await shows('.blocklyToolboxFlyout .text_print');
    await page.mouse.move(x + 5, y + 14);
    await page.mouse.down();
    await page.mouse.move(640, 660, { steps: 10 });
    await page.mouse.up();
    await shows('#save-state', 'Not saved');
    await click('#run');
    await shows('#run-status', 'Finished');
    await shows('#output', 'result[3]:10.00');
    await shows('#output', 'hello');
    await click('#tab-arrays');
    await shows('#array-view', '310');

    await click('#save');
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
