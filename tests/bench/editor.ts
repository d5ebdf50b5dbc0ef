// Times the editor in Chromium: an edit until its code shows, and views of a million elements.
// Usage: node --import tsx tests/bench/editor.ts
import { Editor, launchBrowser, startServer } from '../browser/editor';
import { project } from '../browser/scenarios';

const TARGET_MS = 100;
const ROUNDS = 31;

function summary(times: number[]) {
  const sorted = [...times].sort((a, b) => a - b);
  const median = sorted[sorted.length >> 1];
  return {
    median,
    text: `median ${median.toFixed(0)} ms, slowest ${sorted.at(-1)?.toFixed(0)} ms of ${times.length}`,
  };
}

/** From the event until the frame after the page shows `text`, by the page's own clock. */
async function timeEdit(editor: Editor, text: string) {
  await editor.page.evaluate(`void (window.shown = new Promise((done) => {
    let start;
    addEventListener('input', (event) => (start = event.timeStamp), { capture: true, once: true });
    const code = document.querySelector('#host-code');
    const observer = new MutationObserver(() => {
      if (!code.textContent.includes('= ${text};')) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    });
    observer.observe(code, { subtree: true, childList: true, characterData: true });
  }))`);
  await editor.page.locator('.blocklyHtmlInput').fill(text);
  return editor.page.evaluate<number>('window.shown');
}

/** Of the script and the frame that follows it. */
function timeFrame(editor: Editor, script: string) {
  return editor.page.evaluate<number>(`new Promise((done) => {
    const start = performance.now();
    ${script};
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
  })`);
}

async function timeEdits(editor: Editor) {
  await editor.paste(
    project(`b.declare("x", b.here(1)), b.array("a", "int", 100),
    b.parallel("i", n("a"), *[b.add_to("a", [n("i")], n("x") * k + n("i")) for k in range(71)])`),
  );
  const blocks = (await editor.xml()).split(/<(?:block|shadow) /).length - 1;
  await editor.field(editor.page.locator('[data-id=here]')).click({ force: true });
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    times.push(await timeEdit(editor, String(1000 + round)));
    await editor.settle();
  }
  await editor.page.keyboard.press('Enter');
  console.log(`An edit among ${blocks} blocks: ${summary(times).text} (target: ${TARGET_MS} ms)`);
  return summary(times).median <= TARGET_MS;
}

async function timeViews(editor: Editor) {
  await editor.paste(project('b.array("a", "float", 1000000, b.random_fill(0, 1, 1))'));
  await editor.run();
  await editor.page.locator('.u-over').waitFor();
  const each = async (title: string, script: (round: number) => string, rounds = ROUNDS) => {
    const times = [];
    for (let round = 0; round < rounds; round++) times.push(await timeFrame(editor, script(round)));
    console.log(`A million floats, ${title}: ${summary(times).text}`);
  };
  const click = (view: string) => () => `document.querySelector('#as-${view}').click()`;
  await each('drawing the heat map', click('heat'), 5);
  await each('drawing the plot', click('plot'), 5);
  await each(
    'pointing along the plot',
    (round) => `{
    const over = document.querySelector('.u-over'), { x, y } = over.getBoundingClientRect();
    over.dispatchEvent(new MouseEvent('mousemove', { clientX: x + ${9 * round}, clientY: y + 9 }));
  }`,
  );
  await editor.page.click('#as-table');
  await each(
    'scrolling the table',
    (round) => `document.querySelector('.scroller').scrollTop = ${250_000 * round}`,
  );
}

const [browser, server] = await Promise.all([launchBrowser(), startServer()]);
try {
  const editor = await Editor.open(browser, server.url);
  process.exitCode = (await timeEdits(editor)) ? 0 : 1;
  await timeViews(editor);
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
