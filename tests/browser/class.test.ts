// A class server, as a student meets it: over plain HTTP, under a path, and with others in the queue.
// The tests follow one student, in order, since a page load costs more than most of them.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { after, afterEach, before, describe, it } from 'node:test';
import type { Browser, Page } from 'playwright-core';
import { Editor, SMALL_SCREEN, launchBrowser, startServer } from './editor';
import { FOREVER, printing, project } from './scenarios';

const ADDRESS = 'http://class.test/blockcl/';
/** A busy machine must not end a classmate's run, or a build, early. */
const PATIENCE = ['--timeout', '300', '--build-timeout', '300'];

function shows(page: Page, selector: string, hasText: string | RegExp) {
  return page.locator(selector, { hasText }).waitFor({ timeout: 25_000 });
}

const saved = ({ page }: Editor) => shows(page, '#save-state', /^Saved in this browser$/);

/** Types a new program over the blocks. */
async function write(editor: Editor, text: string) {
  await editor.tab('XML');
  await editor.page.fill('#xml', `<xml>${printing(text)}</xml>`);
  await editor.tab('Split');
  await shows(editor.page, '#save-state', 'Not saved');
  await editor.expectCode('host', text);
}

async function openSaved(editor: Editor, name: string) {
  await editor.page.click('#projects');
  await editor.page.locator('#saved').getByText(name, { exact: true }).click();
  await editor.page.locator('#gallery').waitFor({ state: 'hidden' });
  await editor.settle();
  return editor.code('host');
}

/** Without `navigator.clipboard`, only a paste shows what was copied. */
async function pasted(page: Page) {
  const area = await page.evaluateHandle(() =>
    document.body.appendChild(document.createElement('textarea')),
  );
  await area.press('Control+V');
  return area.evaluate((element) => (element.remove(), element.value));
}

describe('a class server', () => {
  let browser: Browser;
  let server: Awaited<ReturnType<typeof startServer>>;
  let editor: Editor;
  let page: Page;
  const studentKeys = new Set<string | undefined>();
  const token = () => new URL(server.url).hash.slice('#token='.length);

  before(async () => {
    server = await startServer([
      '--public-url',
      ADDRESS,
      '--jobs',
      '1',
      '--queue',
      '2',
      ...PATIENCE,
    ]);
    const { host } = new URL(server.ownUrl);
    browser = await launchBrowser(
      `--host-resolver-rules=MAP class.test ${host}`,
      '--no-proxy-server',
    );
    const context = await browser.newContext({ viewport: SMALL_SCREEN });
    context.on('request', (request) => {
      if (request.url().includes('/api/')) studentKeys.add(request.headers()['blockcl-student']);
    });
    editor = await Editor.openTab(context, server.url);
    page = editor.page;
  });
  // Among the faults is any request that is not under the path.
  afterEach(() => assert.deepEqual(editor.faults.splice(0), []));
  after(() => Promise.all([browser.close(), server.stop()]));

  /** Another student's endless run. It resolves once that has its turn or its place. */
  async function classmate(key: string) {
    const leaving = new AbortController();
    const response = await fetch(`${server.ownUrl}api/run`, {
      method: 'POST',
      headers: { Authorization: `Bearer ${token()}`, 'Blockcl-Student': key.repeat(32) },
      body: `<xml>${FOREVER}</xml>`,
      signal: leaving.signal,
    });
    assert.equal(response.status, 200);
    await response.body?.getReader().read();
    return () => leaving.abort();
  }

  it('saves, renames, copies and deletes with undo in the browser, and says where', async () => {
    assert.equal(await page.evaluate('isSecureContext'), false);
    assert.match(await page.innerText('#saved-section'), /this browser only[^]*Download/);
    await page.click('#gallery-new');
    await page.locator('#welcome').waitFor();
    await write(editor, 'first');
    await editor.saveAs('old name');
    await saved(editor);
    await page.fill('#project-name', '<b>mine');
    await page.keyboard.press('Enter');
    await editor.fromFileMenu('Save a copy');
    await editor.fromFileMenu('Delete the project');
    await shows(page, '#toast', '“<b>mine 2” was deleted');
    await page.click('#projects');
    await page.locator('#gallery').waitFor();
    assert.deepEqual(await page.locator('#saved li').allInnerTexts(), ['<b>mine']);
    await page.keyboard.press('Escape');
    await page.locator('#toast').getByText('Undo').click();
    await saved(editor);
    assert.match(await openSaved(editor, '<b>mine 2'), /"first"/);
  });

  it('keeps each tab’s draft apart, and lets neither overwrite the other', async () => {
    await write(editor, 'draft');
    const other = await Editor.openTab(page.context(), ADDRESS);
    await other.expectCode('host', '"draft"');
    await write(other, 'second');
    await other.page.click('#save');
    await saved(other);
    assert.deepEqual(other.faults, []);
    await other.page.close();

    await editor.reload();
    await editor.expectCode('host', '"draft"');
    await page.click('#save');
    await shows(page, '#ask-title', 'was changed somewhere else');
    await page.locator('#ask-answers').getByText('Keep both').click();
    await saved(editor);
    assert.match(await openSaved(editor, '<b>mine 2'), /"second"/);
    assert.match(await openSaved(editor, '<b>mine 3'), /"draft"/);
  });

  it('copies code, and a link with neither the token nor the student’s one key', async () => {
    await page.click('#show-host');
    await page.click('#copy-code');
    await shows(page, '#toast', 'host.cpp is copied');
    assert.equal(await pasted(page), await editor.code('host'));

    await editor.fromFileMenu('Copy a share link');
    await shows(page, '#toast', 'The link is copied');
    const link = await pasted(page);
    assert.match(link, new RegExp(`^${ADDRESS}#name=[^&]+&project=[\\w-]+$`));
    // Two tabs and a reload have sent requests by now.
    const keys = [...studentKeys].join();
    assert.match(keys, /^[0-9a-f]{32}$/);
    assert.ok(!link.includes(keys) && !link.includes(token()));

    await page.evaluate('document.execCommand = () => false');
    await editor.fromFileMenu('Copy a share link');
    await shows(page, '#ask-title', 'Copy this text');
    await page.keyboard.press('Control+C');
    await page.keyboard.press('Escape');
    assert.equal((await pasted(page)).trim(), link);
  });

  it('asks about foreign text in words that fit each kind of server', async () => {
    await editor.openFile('foreign', project('v.raw("int x;")'));
    const question = async () => {
      await page.click('#run');
      const text = await page.innerText('#ask-text:visible');
      await page.keyboard.press('Escape');
      return text;
    };
    for (const [sandbox, words] of [
      [false, /with your rights/],
      [true, /sandbox.*project’s folder/],
    ] as const) {
      await page.route(
        '**/api/server',
        (route) => route.fulfill({ json: { class: false, sandbox } }),
        { times: 1 },
      );
      assert.match(await question(), words);
    }
    assert.match(await question(), /class’s server, in a sandbox/);
  });

  it('shows the place in the queue, stops there, and gives saved files back', async () => {
    await editor.openFile(
      'saving',
      project('b.array("a", "int", 2, b.formula("i", n("i") + 7)), h.save("a", "<i>.csv")'),
    );
    const [running, waiting] = [await classmate('a'), await classmate('b')];
    await page.click('#run');
    await shows(page, '#run-status', 'Place 2 in the queue');
    waiting();
    await shows(page, '#run-status', 'Next in the queue');
    await page.click('#stop');
    await shows(page, '#run-status', 'Stopped');
    assert.equal(await page.textContent('#run-time'), '');

    await page.click('#run');
    await shows(page, '#run-status', 'Next in the queue');
    // As far as the page can tell, the wait takes a day.
    await page.evaluate(
      '{ const now = performance.now.bind(performance); performance.now = () => now() + 86400e3; }',
    );
    running();
    await shows(page, '#run-status', 'Finished');
    assert.match(await page.innerText('#run-time'), /^\d{1,3}\.\d s$/);
    await editor.tab('Output');
    const file = page.locator('#output').getByText('Download <i>.csv');
    assert.equal(String((await editor.download(() => file.click())).bytes), '7\n8\n');
  });

  it('takes a full queue calmly, and keeps the last results', async () => {
    const earlier = await page.textContent('#output');
    const others = [await classmate('c'), await classmate('d'), await classmate('e')];
    assert.equal(await editor.run(), earlier);
    for (const leave of others.reverse()) leave();
    assert.equal(await page.innerText('#run-status:not(.failed)'), 'Not run');
    assert.match(await page.innerText('#run-notice'), /queue of runs is full.*the run before/);
  });

  it('explains a proxy’s own pages, and passes over unknown events', async () => {
    const runWith = async (status: number, body: string) => {
      await page.route('**/api/run?*', (route) => route.fulfill({ status, body }), { times: 1 });
      return editor.run();
    };
    for (const [status, words] of [
      [502, /does not answer.*whoever runs the server/],
      [413, /larger than this server accepts/],
      [504, /does not answer/],
    ] as const) {
      await runWith(status, '<html><h1>nginx</h1></html>');
      assert.match(await page.innerText('#run-notice'), words);
    }

    const text = `${'x'.repeat(99)}\n`.repeat(3001);
    const lines = [
      { event: 'alive' },
      { event: 'new', text: 'not for this page', ok: false },
      { event: 'stdout', text },
      {
        ok: true,
        diagnostics: [],
        build_log: { host: '', kernel: '' },
        device: null,
        pictures: [],
      },
    ];
    const output = await runWith(200, lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
    assert.match(output, /^[x\n]{300000}The rest is not shown/);
    assert.equal(await page.innerText('#run-status'), 'Finished');
    const whole = await editor.download(() => page.click('#output button'));
    assert.equal(String(whole.bytes), text);
  });

  it('says when the browser is full, and leaves the saved project whole', async () => {
    // Chromium remembers how much room it found, so the limit must come before the first write.
    const context = await browser.newContext({ viewport: SMALL_SCREEN });
    const devTools = await context.newCDPSession(await context.newPage());
    const quota = { origin: new URL(ADDRESS).origin, quotaSize: 200_000 };
    await devTools.send('Storage.overrideQuotaForOrigin', quota);
    const cramped = await Editor.openTab(context, server.url);
    await cramped.page.keyboard.press('Escape');
    await cramped.saveAs('mine');
    await saved(cramped);
    // Random, so that it cannot be compressed to fit.
    const note = `<data>${randomBytes(quota.quotaSize).toString('hex')}</data>`;
    await cramped.tab('XML');
    await cramped.page.fill('#xml', `<xml><block type="text_print">${note}</block></xml>`);
    await cramped.page.click('#save');
    await shows(cramped.page, '#toast', 'no room for “mine”');
    await shows(cramped.page, '#save-state', 'Not saved');
    assert.match(await openSaved(cramped, 'mine'), /print_arrays/);
    assert.deepEqual(cramped.faults, []);
  });

  it('grades a lesson in its turn, and imports a kernel', async () => {
    await editor.reload();
    await page.click('#course-button');
    await page.click('[data-lesson=first-kernel]');
    await editor.expectProject('first-kernel');
    const leave = await classmate('e');
    await page.click('#grade');
    await shows(page, '#verdict', 'Place 1 in the queue');
    leave();
    await shows(page, '#verdict.failed', 'c[0]');
    await editor.drop('#workspace', 'one.cl', '__kernel void one(__global int *a) { a[0] = 7; }');
    await editor.expectCode('kernel', 'a[0] = 7;');
  });
});
