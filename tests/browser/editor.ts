// Drives the real editor, served by the real binary, in Chromium.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import type { Browser, Locator, Page, Request } from 'playwright-core';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BLOCKCL = process.env.BLOCKCL ?? join(ROOT, 'build', 'blockcl');

function findChromium() {
  if (process.env.CHROMIUM) return process.env.CHROMIUM;
  for (const folder of (process.env.PATH ?? '').split(delimiter)) {
    try {
      accessSync(join(folder, 'chromium'), constants.X_OK);
      return join(folder, 'chromium');
    } catch {
      continue;
    }
  }
  throw new Error('chromium is not on PATH; set CHROMIUM.');
}

export function launchBrowser() {
  return chromium.launch({ executablePath: findChromium(), args: ['--disable-quic'] });
}

export async function startServer(flags: string[] = [], env: Record<string, string> = {}) {
  const child = spawn(BLOCKCL, ['serve', '--port', '0', '--no-open', ...flags], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [greeting] = await once(child.stdout, 'data');
  const url = /http\S+/.exec(String(greeting))?.[0] ?? '';
  const stop = async () => {
    if (child.exitCode === null && child.kill()) await once(child, 'exit');
  };
  return { url, stop };
}

interface Point {
  x: number;
  y: number;
}

async function boxOf(locator: Locator) {
  const box = await locator.boundingBox();
  if (!box) throw new Error('The element is not visible.');
  return box;
}

export class Editor {
  /** Script errors, policy violations, and requests that leave the server. */
  readonly faults: string[] = [];

  private readonly previews = new Set<Request>();

  private constructor(readonly page: Page) {
    page.on(
      'request',
      (request) => request.url().endsWith('/generate') && this.previews.add(request),
    );
    page.on('requestfinished', (request) => this.previews.delete(request));
    page.on('requestfailed', (request) => this.previews.delete(request));
  }

  /** Waits until an edit has had all its effects. A warning icon, for one, moves a block's fields. */
  async settle() {
    for (let calmFrames = 0; calmFrames < 6;) {
      await this.page.evaluate(
        'new Promise((done) => requestAnimationFrame(() => setTimeout(done)))',
      );
      calmFrames = this.previews.size === 0 ? calmFrames + 1 : 0;
    }
  }

  static async open(browser: Browser, url: string, viewport = { width: 1366, height: 768 }) {
    const context = await browser.newContext({ viewport, permissions: ['clipboard-write'] });
    const editor = new Editor(await context.newPage());
    const { page, faults } = editor;
    page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
    page.on('console', (message) => {
      const isFault = ['error', 'warning'].includes(message.type());
      if (isFault && !message.text().startsWith('Failed to load')) faults.push(message.text());
    });
    page.on('response', (response) => {
      if (response.status() === 404) faults.push(`missing: ${response.url()}`);
    });
    page.on('request', (request) => {
      if (new URL(request.url()).origin !== new URL(url).origin) faults.push(request.url());
    });
    await page.goto(url);
    return editor;
  }

  /** The blocks of this type on the workspace, outermost first. */
  blocks(type: string) {
    return this.page.locator(`svg.blocklySvg .blocklyBlockCanvas g.${type}`);
  }

  /** A block's own outline, without the blocks inside and below it. */
  outline(block: Locator) {
    return block.locator('> .blocklyPath').first();
  }

  field(block: Locator, index = 0) {
    return block.locator('> .blocklyEditableField').nth(index);
  }

  async tab(name: string) {
    await this.page.getByRole('tab', { name }).click();
  }

  async drag(from: Point, to: Point) {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(from.x + 30, from.y, { steps: 3 });
    await this.page.mouse.move(to.x, to.y, { steps: 8 });
    await this.page.mouse.up();
    await this.settle();
  }

  /** Drags a block so that its top left corner lands on `to`. */
  async move(block: Locator, to: Point) {
    const box = await boxOf(this.outline(block));
    const grip = { x: 3, y: Math.min(box.height / 2, 14) };
    await this.drag(
      { x: box.x + grip.x, y: box.y + grip.y },
      { x: to.x + grip.x, y: to.y + grip.y },
    );
  }

  async take(category: string, type: string, to: Point) {
    await this.page
      .locator('.blocklyToolboxCategory', { hasText: new RegExp(`^${category}$`) })
      .click();
    const block = this.page.locator(`.blocklyToolboxFlyout .blocklyBlockCanvas > g.${type}`);
    await block.waitFor();
    await this.settle();
    await this.move(block, to);
  }

  async below(block: Locator) {
    const box = await boxOf(this.outline(block));
    return { x: box.x, y: box.y + box.height - 5 };
  }

  /** The start of the body of a block with one row above it. */
  async inside(block: Locator) {
    const box = await boxOf(this.outline(block));
    return { x: box.x + 36, y: box.y + 40 };
  }

  async onto(block: Locator) {
    return boxOf(this.outline(block));
  }

  async type(field: Locator, text: string) {
    await field.click({ force: true });
    await this.page.locator('.blocklyHtmlInput').fill(text);
    await this.page.keyboard.press('Enter');
    await this.settle();
  }

  async choose(field: Locator, option: string) {
    await field.click();
    await this.page.locator('.blocklyDropDownDiv').getByRole('option', { name: option }).click();
    await this.settle();
  }

  async openExample(name: string) {
    await this.page.getByRole('button', { name: 'Open…' }).click();
    await this.page.getByRole('button', { name, exact: true }).click();
    await this.page.locator('#open-dialog').waitFor({ state: 'hidden' });
    await this.settle();
  }

  /** Pastes into the XML tab, and returns what the editor says to it. */
  async paste(xml: string) {
    await this.page.locator('.blocklyToolbox').waitFor({ state: 'attached' });
    await this.tab('XML');
    if (await this.page.locator('#xml-revert').isVisible()) await this.page.click('#xml-revert');
    await this.page.locator('#xml-status').evaluate((status) => (status.textContent = ''));
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), xml);
    await this.page.locator('#xml').selectText();
    await this.page.keyboard.press('Control+V');
    return this.page.locator('#xml-status', { hasText: /blocks/ }).innerText();
  }

  async xml() {
    await this.tab('Blocks');
    await this.tab('XML');
    const xml = await this.page.inputValue('#xml');
    await this.tab('Blocks');
    return xml;
  }

  /** Waits until the generated code holds the text. */
  async expectCode(side: 'host' | 'kernel', text: string) {
    await this.page.locator(`#${side}-code`, { hasText: text }).waitFor({ state: 'attached' });
  }

  /** Presses Run, and returns the output. */
  async run() {
    await this.page.locator('#run-status').evaluate((status) => (status.textContent = ''));
    await this.page.click('#run');
    await this.page
      .locator('#run-status', { hasText: /Finished|Failed|Not run/ })
      .waitFor({ timeout: 120_000 });
    return (await this.page.textContent('#output')) ?? '';
  }
}
