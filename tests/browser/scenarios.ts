// One browser and one server for a file's tests, and a new project for each.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { it, after, before } from 'node:test';
import type { Browser } from 'playwright-core';
import { Editor, ROOT, launchBrowser, startServer } from './editor';

/** Call it inside `describe`. The server serves the folder `scratch`. */
export function setUpScenarios(flagsFor: (scratch: string) => string[] = () => []) {
  const scratch = mkdtempSync(join(tmpdir(), 'blockcl-browser-'));
  let browser: Browser;
  let spare: Editor | undefined;
  let server: Awaited<ReturnType<typeof startServer>>;

  before(async () => {
    const flags = [scratch, ...flagsFor(scratch)];
    [browser, server] = await Promise.all([launchBrowser(), startServer(flags)]);
  });
  after(async () => {
    await Promise.all([browser.close(), server.stop()]);
    rmSync(scratch, { recursive: true });
  });

  /** It goes on in the page of the test before, if that passed, since loading one takes long. */
  function scenario(title: string, steps: (editor: Editor) => Promise<void>) {
    it(title, async () => {
      const last = spare;
      spare = undefined;
      const editor = last ?? (await Editor.open(browser, server.url));
      try {
        if (last) await last.startAgain();
        await steps(editor);
        assert.deepEqual(editor.faults, []);
        spare = editor;
      } finally {
        if (!spare) await editor.page.context().close();
      }
    });
  }

  /**
   * For a test that needs a new browser profile, or changes what outlasts a project, such as the
   * zoom. With `env`, it gets a server of its own too.
   */
  function isolated(
    title: string,
    steps: (editor: Editor, stop: () => Promise<void>) => Promise<void>,
    env?: () => Record<string, string>,
  ) {
    it(title, async () => {
      const own = env && (await startServer([], env()));
      const editor = await Editor.open(browser, (own ?? server).url);
      try {
        await steps(editor, async () => own?.stop());
        assert.deepEqual(editor.faults, []);
      } finally {
        await editor.page.context().close();
        await own?.stop();
      }
    });
  }
  return { scenario, isolated, scratch, browser: () => browser, url: () => server.url };
}

export const CORNER = { x: 480, y: 150 };

export const FOREVER =
  '<block type="controls_whileUntil"><value name="BOOL"><block type="logic_boolean"/></value></block>';

export function printing(text: string, next = '') {
  return (
    '<block type="text_print"><value name="TEXT"><shadow type="text">' +
    `<field name="TEXT">${text}</field></shadow></value>${next && `<next>${next}</next>`}</block>`
  );
}

/** Runs Python among the other tests' helpers, and returns what it prints. */
export function python(...words: string[]) {
  const options = { cwd: join(ROOT, 'tests'), maxBuffer: 1 << 26 };
  return String(execFileSync(process.env.PYTHON ?? '/usr/bin/python3', ['-B', ...words], options));
}

/** XML from the compact notation of tests/support/, with blocks as b, host as h and values as v. */
export function project(blocks: string) {
  const imports = 'from support import blocks as b, host as h, values as v; n = b.name';
  return python('-c', `${imports}; print(b.project(${blocks}))`);
}

/** The value of an expression, with blocks as b and the faulty programs as f. */
export function fromSupport(expression: string) {
  return python('-c', `from support import blocks as b, faults as f, pairs; print(${expression})`);
}
