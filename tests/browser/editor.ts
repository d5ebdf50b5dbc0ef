// Drives the real editor, served by the real binary, in Chromium.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { accessSync, constants, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import type {
  Browser,
  BrowserContext,
  BrowserContextOptions,
  Locator,
  Page,
  Request,
} from 'playwright-core';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BLOCKCL = process.env.BLOCKCL ?? join(ROOT, 'build', 'blockcl');

export const SMALL_SCREEN = { width: 1366, height: 768 };

const CALM_FRAMES = 6;

function isExecutable(path: string) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The program that the variable names, or else the first of these on PATH. */
export function programIfAny(variable: string, ...names: string[]) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env[variable] || paths.find(isExecutable);
}

export function findProgram(variable: string, ...names: string[]) {
  const found = programIfAny(variable, ...names);
  if (!found) throw new Error(`${names.join(' or ')} is not on PATH; set ${variable}.`);
  return found;
}

/** Each new window would load these pages of Chromium's own, which cost half as much as the editor. */
const UNUSED_FEATURES = 'WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess';
/** Our flag replaces Playwright's, so it repeats those of its features that bear on these tests. */
const UNSTEADY_FEATURES =
  'AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,MediaRouter,PaintHolding,RenderDocument,Translate';

export const CHROMIUM_OPTIONS = {
  executablePath: findProgram('CHROMIUM', 'chromium-headless-shell', 'chromium'),
  args: ['--disable-quic', `--disable-features=${UNUSED_FEATURES},${UNSTEADY_FEATURES}`],
};

export function launchBrowser(...flags: string[]) {
  return chromium.launch({ ...CHROMIUM_OPTIONS, args: [...CHROMIUM_OPTIONS.args, ...flags] });
}

/** `prefix` is a command that starts it, such as one that sets a limit. */
export async function startServer(
  flags: string[] = [],
  env: Record<string, string> = {},
  prefix: string[] = [],
) {
  const [program, ...words] = [...prefix, BLOCKCL, 'serve', '--port', '0', '--no-open', ...flags];
  const child = spawn(program, words, {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const kill = () => child.kill();
  process.on('exit', kill);
  child.on('exit', () => process.off('exit', kill));
  const [greeting] = await Promise.race([once(child.stdout, 'data'), once(child.stdout, 'end')]);
  if (!greeting) throw new Error('The server did not start.');
  // With --public-url, its own address follows the link.
  const [url = '', ownUrl = ''] = String(greeting).match(/http\S+/g) ?? [];
  const stop = async () => {
    if (child.exitCode === null && child.kill()) await once(child, 'exit');
  };
  return { url, ownUrl, stop };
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
  /** Script errors, policy violations, and requests that leave the page's own address. */
  readonly faults: string[] = [];

  private readonly previews = new Set<Request>();
  private previewCount = 0;

  private constructor(readonly page: Page) {
    page.on('request', (request) => {
      if (!request.url().includes('/generate')) return;
      this.previews.add(request);
      this.previewCount++;
    });
    page.on('requestfinished', (request) => this.previews.delete(request));
    page.on('requestfailed', (request) => this.previews.delete(request));
  }

  /** Waits until an edit has had all its effects. A warning icon, for one, moves a block's fields. */
  async settle() {
    for (let isCalm = false; !isCalm;) {
      const begun = this.previewCount;
      isCalm = this.previews.size === 0;
      await this.page.evaluate(`(async () => {
        for (let frame = 0; frame < ${isCalm ? CALM_FRAMES : 1}; frame++)
          await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
      })()`);
      isCalm &&= this.previewCount === begun;
    }
  }

  /** Draws no frame until the steps are done, as may happen on a busy machine. */
  async withinOneFrame(steps: () => Promise<void>) {
    await this.page.evaluate(`{
      const [request, callbacks] = [requestAnimationFrame, []];
      window.requestAnimationFrame = (callback) => callbacks.push(callback);
      window.resumeFrames = () => {
        window.requestAnimationFrame = request;
        for (const callback of callbacks) request(callback);
      };
    } 0`);
    await steps();
    await this.page.evaluate('resumeFrames()');
    await this.settle();
  }

  /** A first visit, in a browser profile of its own. It ends with the gallery open. */
  static async visit(browser: Browser, url: string, options: BrowserContextOptions = {}) {
    const permissions = ['clipboard-read', 'clipboard-write'];
    return Editor.openTab(
      await browser.newContext({ viewport: SMALL_SCREEN, permissions, ...options }),
      url,
    );
  }

  /** The same, but it goes on to an empty project. */
  static async open(browser: Browser, url: string, options: BrowserContextOptions = {}) {
    const editor = await Editor.visit(browser, url, options);
    await editor.page.click('#gallery-new');
    // The empty page before the first project shows the welcome too.
    await editor.page.locator('#gallery').waitFor({ state: 'hidden' });
    await editor.page.locator('#welcome').waitFor();
    return editor;
  }

  static async openTab(context: BrowserContext, url: string) {
    const editor = new Editor(await context.newPage());
    const { page, faults } = editor;
    page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
    page.on('console', (message) => {
      const isFault = ['error', 'warning'].includes(message.type());
      if (isFault && !message.text().startsWith('Failed to load')) faults.push(message.text());
    });
    page.on('response', (response) => {
      const isProject = response.url().includes('/api/projects/');
      if (response.status() === 404 && !isProject) faults.push(`missing: ${response.url()}`);
    });
    page.on('request', (request) => {
      if (!request.url().startsWith(new URL('.', url).href)) faults.push(request.url());
    });
    await page.goto(url);
    await editor.ready();
    return editor;
  }

  async ready() {
    await this.page.locator('body[aria-busy=false]').waitFor();
  }

  /** Closes what is open, and starts an empty project in the split view. */
  async startAgain() {
    const { page } = this;
    await page.keyboard.press('Escape');
    await page.dispatchEvent('#tab-split', 'click');
    await page.locator('#output').evaluate((output) => output.replaceChildren());
    await page.dispatchEvent('#new-project', 'click');
    await page.locator('#output:not(:empty)').waitFor();
    await page.fill('#block-search', '');
    await page.locator('#block-search').blur();
    await this.settle();
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  async fromFileMenu(item: string) {
    await this.page.click('#file-button');
    await this.page.locator('#file-menu').getByRole('button', { name: item }).click();
  }

  /** The name and the contents of the file that the action downloads. */
  async download(action: () => Promise<unknown>) {
    const [file] = await Promise.all([this.page.waitForEvent('download'), action()]);
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  }

  drop(selector: string, name: string, text: string) {
    return this.dropAll(selector, { [name]: text });
  }

  async dropAll(selector: string, files: Record<string, string>) {
    const dataTransfer = await this.page.evaluateHandle((texts) => {
      const transfer = new DataTransfer();
      for (const [name, text] of Object.entries(texts)) transfer.items.add(new File([text], name));
      return transfer;
    }, files);
    await this.page.dispatchEvent(selector, 'drop', { dataTransfer });
  }

  /** Waits until the project of this name is open. With unsaved work, its name starts with "• ". */
  async expectProject(name: string) {
    await this.page.waitForFunction((title) => document.title === title, `${name} – blockcl`);
    await this.settle();
  }

  /** Opens the XML as a dropped file. */
  async openFile(name: string, xml: string) {
    await this.drop('#workspace', `${name}.xml`, xml);
    await this.expectProject(name);
  }

  async saveAs(name: string) {
    await this.page.fill('#project-name', name);
    await this.page.keyboard.press('Control+s');
  }

  /** The blocks of this type on the workspace, outermost first. */
  blocks(type: string) {
    return this.page.locator(`svg.blocklySvg .blocklyBlockCanvas g.${type}`);
  }

  /** The ids of the blocks that match, in alphabetical order. */
  idsOf(selector: string) {
    return this.page
      .locator(`#workspace ${selector}`)
      .evaluateAll((blocks) => blocks.map((block) => block.getAttribute('data-id')).sort());
  }

  /** The texts beside the blocks. */
  badges() {
    return this.page.locator('#workspace .badge').allTextContents();
  }

  /** The room between each stack and the next one below it, in pixels. */
  async gaps() {
    const boxes = await this.page
      .locator('svg.blocklySvg .blocklyBlockCanvas > g.blocklyBlock')
      .evaluateAll((stacks) => stacks.map((stack) => stack.getBoundingClientRect().toJSON()));
    boxes.sort((a, b) => a.y - b.y);
    return boxes.flatMap((box, i) => {
      const next = boxes
        .slice(i + 1)
        .find(({ left, right }) => left < box.right && box.left < right);
      return next ? [next.y - box.bottom] : [];
    });
  }

  /** Whether the workspace shows all of its height. */
  async isInView(shape: Locator) {
    const [box, view] = [await boxOf(shape), await boxOf(this.page.locator('#workspace'))];
    return box.y >= view.y && box.y + box.height <= view.y + view.height;
  }

  /** A block's own outline, without the blocks inside and below it. */
  outline(block: Locator) {
    return block.locator('> .blocklyPath').first();
  }

  field(block: Locator, index = 0) {
    return block.locator('> .blocklyEditableField').nth(index);
  }

  async tab(name: string) {
    await this.page
      .locator('[role=tablist]')
      .getByRole('tab', { name: new RegExp(`^${name.replaceAll('+', '\\+')}`) })
      .click();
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
    const row = this.page.locator('.blocklyToolboxCategory', {
      hasText: new RegExp(`^${category}$`),
    });
    if (await row.isHidden()) await this.page.locator('.fold > .blocklyToolboxCategory').click();
    await row.click();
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
    await this.page.click('#projects');
    await this.page.click(`[data-example=${name}]`);
    await this.page.locator('#gallery').waitFor({ state: 'hidden' });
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
    await this.tab('Split');
    await this.tab('XML');
    const xml = await this.page.inputValue('#xml');
    await this.tab('Split');
    return xml;
  }

  /** CodeMirror puts only the lines in view on the page, so this asks it for the rest. */
  code(side: 'host' | 'kernel') {
    return this.page.evaluate<string>(
      `document.querySelector('#${side}-code .cm-content').cmTile.root.view.state.doc.toString()`,
    );
  }

  /** Waits until the generated code holds the text. */
  async expectCode(side: 'host' | 'kernel', text: string) {
    for (
      const deadline = Date.now() + 30_000;
      !(await this.code(side)).includes(text);
      await this.settle()
    ) {
      if (Date.now() > deadline)
        throw new Error(`There is no “${text}” in:\n${await this.code(side)}`);
    }
  }

  /** Presses Run or another button, trusts any raw text, and returns the output. */
  async run(button = '#run') {
    const { page } = this;
    await page.locator('#run-status').evaluate((status) => (status.textContent = ''));
    await page.click(button);
    await page.locator('#run-status:not(:empty), #ask-dialog[open]').waitFor();
    if (await page.isVisible('#ask-dialog')) await page.click('#ask-answers button');
    await page
      .locator('#run-status:not(:empty)', { hasNotText: '…' })
      .waitFor({ timeout: 120_000 });
    return (await this.page.textContent('#output')) ?? '';
  }
}
