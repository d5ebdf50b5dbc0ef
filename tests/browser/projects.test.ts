// Work is never lost.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { chromium } from 'playwright-core';
import { CHROMIUM_OPTIONS, Editor, ROOT, startServer } from './editor';
import { CORNER, printing, project, setUpScenarios } from './scenarios';

async function write(editor: Editor, text: string) {
  await editor.paste(`<xml>${printing(text)}</xml>`);
  await editor.page.locator('#save-state', { hasText: 'Not saved' }).waitFor();
}

const saved = (editor: Editor) =>
  editor.page.locator('#save-state', { hasText: /^Saved$/ }).waitFor();

describe('projects', () => {
  const { scenario, isolated, scratch, browser, url } = setUpScenarios();
  const file = (name: string) => join(scratch, `${name}.xml`);
  const contents = (name: string) => readFileSync(file(name), 'utf8');

  it('the first visit shows a gallery with a picture of each example, over one that runs', async () => {
    const editor = await Editor.visit(browser(), url());
    const cards = await editor.page
      .locator('#gallery .card')
      .evaluateAll((all) =>
        Promise.all(
          all.map(
            async (card) => (
              await card.querySelector('img')?.decode(),
              `${card.dataset.example}.xml`
            ),
          ),
        ),
      );
    assert.deepEqual(cards.sort(), readdirSync(join(ROOT, 'examples')).sort());
    await editor.page.keyboard.press('Escape');
    assert.match(await editor.run(), /^a =[^]*c =/);
    await editor.reload();
    assert.ok(await editor.page.isHidden('#gallery'));
    assert.deepEqual(editor.faults, []);
    await editor.page.context().close();
  });

  scenario('saves, renames, deletes with undo, downloads and uploads', async (editor) => {
    const { page } = editor;
    const [name, next] = ['<b>mine & 日本?', 'renamed'];
    await editor.paste('<xml/>');
    await page.fill('#xml', `<xml>${printing('fresh')}</xml>`);
    await editor.saveAs(name);
    await saved(editor);
    const text = contents(name);
    assert.match(text, /fresh/);

    await page.fill('#project-name', next);
    await page.keyboard.press('Enter');
    const download = await editor.download(() => editor.fromFileMenu('Download the project'));
    assert.deepEqual([download.name, String(download.bytes)], ['renamed.xml', text]);
    assert.ok(!existsSync(file(name)) && contents(next) === text);

    await editor.fromFileMenu('Delete the project');
    await page.locator('#welcome').waitFor();
    assert.ok(!existsSync(file(next)));
    await page.locator('#toast').getByRole('button', { name: 'Undo' }).click();
    await saved(editor);
    assert.deepEqual([contents(next), await editor.xml()], [text, text]);

    await editor.drop('#workspace', 'dropped.xml', `<xml>${printing('dropped')}</xml>`);
    await editor.expectCode('host', '"dropped"');
    await page.setInputFiles('#file', {
      name: 'bad.xml',
      mimeType: 'text/xml',
      buffer: Buffer.from('<xml><block type="text">'),
    });
    await page.locator('#open-error', { hasText: /malformed.*unchanged/ }).waitFor();
    assert.match(await editor.code('host'), /"dropped"/);
    await page.locator('#saved').getByText(next).click();
    await editor.expectCode('host', '"fresh"');
  });

  scenario('reads a file in the encoding that it names, and guesses none', async (editor) => {
    const { page } = editor;
    const xml = (text: string, encoding?: string) =>
      `${encoding ? `<?xml version="1.0" encoding="${encoding}"?>` : ''}<xml>${printing(text)}</xml>`;
    const upload = (name: string, buffer: Buffer) =>
      page.setInputFiles('#file', { name, mimeType: 'text/plain', buffer });

    await editor.paste(xml('collé', 'ISO-8859-1'));
    await editor.expectCode('host', '"collé"');
    await upload('wide.xml', Buffer.from(`\ufeff${xml('日本')}`, 'utf16le'));
    await editor.expectCode('host', '"日本"');
    await upload('western.xml', Buffer.from(xml('déclaré', 'ISO-8859-1'), 'latin1'));
    await editor.expectCode('host', '"déclaré"');

    await upload('bare.xml', Buffer.from(xml('oublié'), 'latin1'));
    await page.locator('#open-error', { hasText: /another encoding.*unchanged/ }).waitFor();
    await page.keyboard.press('Escape');
    // Browsers have no decoder for this code page, in which é is 0x82.
    writeFileSync(file('dos'), Buffer.from(xml('caf\x82', 'IBM850'), 'latin1'));
    await page.click('#projects');
    await page.locator('#saved').getByText('dos').click();
    await editor.expectCode('host', '"café"');
    await editor.reload();
    await editor.expectCode('host', '"café"');

    await upload('old.cl', Buffer.from('// Größe\nkernel void k() {}', 'latin1'));
    await page.getByText(/old\.cl: This file is read as UTF-8, but line 1/).waitFor();
  });

  scenario(
    'a deleted project can be had back later, and a lost file saved anew',
    async (editor) => {
      const { page } = editor;
      await write(editor, 'precious');
      await editor.saveAs('lesson');
      await saved(editor);
      await editor.fromFileMenu('Save a copy');
      await page.waitForFunction(() => document.title.startsWith('lesson 2'));
      rmSync(file('lesson 2'));
      await editor.saveAs('anew');
      await page.waitForFunction(() => document.title.startsWith('anew'));
      assert.deepEqual(contents('anew'), contents('lesson'));
      for (const name of ['anew', 'untitled']) {
        await editor.fromFileMenu('Delete the project');
        await page.getByText(`“${name}” was deleted`).waitFor();
      }
      await editor.reload();
      await page.click('#projects');
      await page.locator('#deleted').getByText('anew').click();
      await editor.expectCode('host', 'precious');
    },
  );

  scenario(
    'a save takes what is being typed, and old XML replaces no newer blocks',
    async (editor) => {
      const { page } = editor;
      await editor.take('Print', 'text_print', CORNER);
      await editor.saveAs('typing');
      await editor.blocks('text_print').getByText('print').click({ button: 'right' });
      await page.getByRole('menuitem', { name: 'Add Comment' }).click();
      await page.click('.blocklyCommentIcon');
      await page.locator('.blocklyTextarea').pressSequentially('why');
      await page.keyboard.press('Control+s');
      await editor.expectCode('host', '// why');
      await saved(editor);
      assert.match(contents('typing'), />why</);

      const old = await editor.xml();
      await editor.paste(`${old}<`);
      await editor.tab('Split');
      await editor.field(editor.blocks('text')).click({ force: true });
      await page.fill('.blocklyHtmlInput', 'newer');
      await editor.expectCode('host', 'newer');
      await page.keyboard.press('Control+s');
      await saved(editor);
      assert.match(contents('typing'), />newer</);
      await editor.tab('XML');
      await page.fill('#xml', old);
      await page.locator('#xml-use').waitFor();
      assert.match(await editor.code('host'), /newer/);
      await page.click('#xml-use');
      await editor.expectCode('host', 'hello');
    },
  );

  scenario('source text from elsewhere asks wherever it hides or moves', async (editor) => {
    const { page } = editor;
    const question = async () => {
      await page.click('#run');
      const text = await page.innerText('#ask-quote:visible');
      await page.getByRole('button', { name: 'Cancel' }).click();
      return text;
    };
    const covered =
      '<shadow type="raw_value"><field name="TEXT">hidden()</field></shadow><block type="math_number"/>';
    await editor.paste(
      `<xml><block type="text_print"><value name="TEXT">${covered}</value></block></xml>`,
    );
    assert.equal(await question(), 'hidden()');
    await editor.paste(project('h.build_options("-cl-mad-enable"), h.build_options("-Dx=harm()")'));
    assert.equal(await question(), '-Dx=harm()');

    await editor.paste(project('v.raw("copied();")'));
    await editor.tab('Split');
    await editor.blocks('raw_statement').getByText('raw').click();
    await page.keyboard.press('Control+C');
    await editor.fromFileMenu('New project');
    await page.locator('#welcome').waitFor();
    await page.mouse.click(400, 600);
    await page.keyboard.press('Control+V');
    await editor.expectCode('host', 'copied');
    assert.equal(await question(), 'copied();');
  });

  isolated('unsaved work outlasts a reload, and the opening of something else', async (editor) => {
    await editor.take('Print', 'text_print', CORNER);
    const xml = await editor.xml();
    await editor.reload();
    assert.equal(await editor.xml(), xml);
    await editor.openExample('pi');
    assert.ok(await editor.page.isDisabled('#undo'));
    await editor.page.click('#projects');
    await editor.page.locator('#drafts').getByText('untitled').click();
    await editor.expectCode('host', '"hello"');
  });

  it('unsaved work outlasts a stopped server and a crashed browser', async () => {
    const profile = join(scratch, 'profile');
    const launch = () => chromium.launchPersistentContext(profile, CHROMIUM_OPTIONS);
    let server = await startServer();
    const crashing = await launch();
    let xml: string;
    try {
      const editor = await Editor.openTab(crashing, server.url);
      await editor.page.click('#gallery-new');
      await editor.page.locator('#welcome').waitFor();
      await server.stop();
      await editor.take('Print', 'text_print', CORNER);
      await editor.page.locator('#banner', { hasText: 'does not answer' }).waitFor();
      xml = await editor.xml();
      const session = await crashing.browser()?.newBrowserCDPSession();
      const processes = await session?.send('SystemInfo.getProcessInfo');
      const main = processes?.processInfo.find(({ type }) => type === 'browser');
      assert.ok(main);
      process.kill(main.id, 'SIGKILL');
    } finally {
      await Promise.all([crashing.close().catch(() => undefined), server.stop()]);
    }

    server = await startServer(['--port', new URL(server.url).port]);
    const context = await launch();
    try {
      assert.equal(await (await Editor.openTab(context, server.url)).xml(), xml);
    } finally {
      await Promise.all([context.close(), server.stop()]);
    }
  });

  isolated('two tabs never overwrite each other silently', async (first) => {
    await write(first, 'start');
    await first.saveAs('shared');
    await saved(first);
    const second = await Editor.openTab(first.page.context(), url());
    await write(second, 'second');
    await second.page.click('#save');
    await saved(second);

    await first.page.bringToFront();
    await write(first, 'first');
    await first.reload();
    await first.page.click('#save');
    await first.page.getByText('“shared” was changed somewhere else').waitFor();
    await first.page.getByRole('button', { name: 'Keep both' }).click();
    await saved(first);
    assert.match(contents('shared'), />second</);
    assert.match(contents('shared 2'), />first</);

    await first.page.fill('#project-name', 'shared');
    await first.page.keyboard.press('Enter');
    await first.page.locator('#toast', { hasText: 'There already is' }).waitFor();
    assert.match(contents('shared'), />second</);
  });

  it('a disk with no room leaves the old file whole, and says so', async () => {
    const folder = join(scratch, 'full');
    const old = `<xml>${printing('old')}</xml>`;
    mkdirSync(folder);
    writeFileSync(join(folder, 'p.xml'), old);
    const server = await startServer([folder], {}, [
      'sh',
      '-c',
      'trap "" XFSZ; ulimit -f 4; exec "$@"',
      'sh',
    ]);
    const editor = await Editor.visit(browser(), server.url);
    try {
      await editor.page.locator('#saved button').click();
      await saved(editor);
      await write(editor, 'long '.repeat(2000));
      await editor.page.click('#save');
      await editor.page.locator('#toast', { hasText: 'no room' }).waitFor();
      assert.deepEqual(
        [readdirSync(folder), readFileSync(join(folder, 'p.xml'), 'utf8')],
        [['p.xml'], old],
      );
      assert.equal(await editor.page.innerText('#save-state'), 'Not saved');
    } finally {
      await Promise.all([editor.page.context().close(), server.stop()]);
    }
  });

  scenario(
    'a share link holds the project but no token, and its raw text asks once',
    async (editor) => {
      await editor.take('Raw text', 'raw_statement', CORNER);
      await editor.field(editor.blocks('raw_statement')).click();
      await editor.page.fill('.source-editor', 'bcl::print("<mine>");');
      await editor.page.keyboard.press('Escape');
      await editor.page.click('#run');
      await editor.page.locator('#output', { hasText: '<mine>' }).waitFor();
      await editor.fromFileMenu('Copy a share link');
      await editor.page.getByText('The link is copied').waitFor();
      const link = await editor.page.evaluate(() => navigator.clipboard.readText());
      assert.ok(!link.includes(new URL(url()).hash.slice('#token='.length)));

      const other = await Editor.open(browser(), url());
      const { page } = other;
      let runs = 0;
      page.on('request', (request) => (runs += Number(request.url().includes('/api/run'))));
      await page.goto(link);
      await other.expectCode('host', '<mine>');
      await other.reload();
      await page.click('#run');
      assert.equal(await page.innerText('#ask-quote:visible'), 'bcl::print("<mine>");');
      await page.getByRole('button', { name: 'Cancel' }).click();
      await other.settle();
      assert.equal(runs, 0);
      assert.equal(await other.run(), '<mine>\n');
      await page.goto(link);
      await page.locator('#output', { hasText: 'Press Run' }).waitFor();
      await page.click('#run');
      await page.locator('#output', { hasText: '<mine>' }).waitFor();
      await page.goto(link.slice(0, -9));
      await page.locator('#open-error', { hasText: 'cut short' }).waitFor();
      await page.context().close();
    },
  );

  scenario('unknown blocks are kept, can be moved, and are saved back', async (editor) => {
    const strange =
      '<mutation far="1"><leg n="&#1;"></leg></mutation><field name="TO" id="v">&lt;Mars&gt; </field>';
    const inside = `<value name="SPEED"><block type="warp" id="w"></block></value><statement name="DO">${printing('inside')}</statement>`;
    await editor.paste(
      `<xml><block type="teleport" id="t" x="0" y="0" fuel="7">${strange}${inside}<next>${printing('after')}</next></block></xml>`,
    );
    await editor.tab('Split');
    await editor.page.locator('#problems', { hasText: 'teleport' }).waitFor();
    const { x, y } = await editor.onto(editor.page.locator('.has-error[data-id=t]'));
    await editor.drag({ x: x + 80, y: y + 16 }, { x: 400, y: 300 });
    await editor.page.keyboard.press('Delete');
    await editor.settle();
    await editor.page.click('#undo');
    await editor.saveAs('strange');
    await saved(editor);
    const text = contents('strange').replace(/>\n */g, '>');
    assert.match(text, /<block type="teleport" id="t" x="[1-9].* fuel="7"/);
    assert.ok(
      text.includes(`${strange}<value name="SPEED"><block type="warp" id="w"></block></value>`),
      text,
    );
    assert.match(text, /name="DO">.*inside.*<next>.*after/);
  });

  scenario('the frozen project in format 1 opens whole', async (editor) => {
    const frozen = readFileSync(join(ROOT, 'tests', 'fixtures', 'project_format_1.xml'), 'utf8');
    await editor.paste(frozen);
    assert.equal(await editor.xml(), frozen);
  });

  scenario('a stack too long for Blockly is refused whole, or kept whole', async (editor) => {
    for (const length of [300, 2600]) {
      const before = await editor.xml();
      const answer = await editor.paste(
        project(`*[b.Block("queue_finish_all") for _ in range(${length})]`),
      );
      assert.equal(answer.includes('now match'), length === 300, answer);
      if (length === 300) assert.equal((await editor.xml()).split('<block').length - 1, length);
      else
        await editor.page
          .click('#xml-revert')
          .then(async () => assert.equal(await editor.xml(), before));
    }
  });
});
