// What Run and Check find, what they say they left out, and the way from a finding to its step.
import assert from 'node:assert/strict';
import { describe } from 'node:test';
import { seriousProblems } from './axe';
import type { Editor } from './editor';
import { fromSupport, project, setUpScenarios } from './scenarios';

const faulty = (name: string) => fromSupport(`b.project(*f.${name}(False))`);

async function showInTrace(editor: Editor, index = 0) {
  await editor.run(`#problems .trace >> nth=${index}`);
  await editor.page.locator('#trace-slider:focus').waitFor();
  return editor.page.innerText('#trace-step');
}

describe('findings', () => {
  const { scenario } = setUpScenarios();

  scenario('a race lights both blocks until the code changes', async (editor) => {
    const { page } = editor;
    await editor.openFile('race', faulty('reversal'));
    await editor.run();
    assert.match(await page.innerText('#problems'), /reads “tile\[\d\]” while work-item \d writes/);
    assert.deepEqual(await editor.idsOf('.has-error'), ['read', 'write']);
    assert.deepEqual(await seriousProblems(page), []);
    await editor.move(editor.blocks('kernel_define'), { x: 300, y: 200 });
    assert.deepEqual(await editor.idsOf('.has-error'), ['read', 'write']);

    assert.equal(await editor.run('#problems .mend'), '4 3 2 1\n');
    assert.equal(await page.innerText('#run-status'), 'Finished');
    await editor.run('#check');
    assert.match(await page.innerText('#run-notice'), /found no race/);
    await page.click('#undo');
    await editor.settle();
    assert.doesNotMatch(await editor.code('kernel'), /barrier/);
    assert.equal(await page.innerText('#run-notice'), '');
    assert.match(await page.innerText('#run-stale'), /blocks have changed/);
  });

  for (const [fault, printed] of [
    ['two_tiles', '12 10 8 6'],
    ['wrong_barrier', '4 3 2 1'],
    ['shared_total', '10'],
    ['loose_guard', '0 1 2 3 4 5'],
  ])
    scenario(`one click mends ${fault}, and Undo takes it back`, async (editor) => {
      await editor.openFile(fault, faulty(fault));
      const before = await editor.code('kernel');
      await editor.run('#check');
      assert.equal(await editor.run('#problems .mend'), `${printed}\n`);
      assert.match(await editor.page.innerText('#run-notice'), /found no race/);
      await editor.page.click('#undo');
      await editor.settle();
      assert.equal(await editor.code('kernel'), before);
    });

  scenario('a large check shows progress, and offers a smaller size', async (editor) => {
    const { page } = editor;
    await editor.openFile(
      'large',
      project(`b.parameter("n", 4000000), b.array("a", "int", n("n")),
        b.parallel("i", n("a"), b.count("k", 0, n("n") // 10000,
          b.add_to("a", [(n("i") + 1) % n("n")], 1))),
        b.show(b.size("a"))`),
    );
    await page.click('#check');
    await page.locator('#check-text', { hasText: /of 4,000,000/ }).waitFor();
    const size = /\d+/.exec(await page.innerText('#check-offer button'))?.[0];
    await page.click('#check-offer button');
    await page.locator('#run-notice.clean').waitFor({ timeout: 120_000 });
    assert.equal(await page.textContent('#output'), `${size}\n`);
    assert.equal(await page.inputValue('#inputs input'), size);
  });

  scenario('Run keeps the output so far, and its fault opens the trace there', async (editor) => {
    const { page } = editor;
    await editor.openFile(
      'past',
      project(`b.array("a", "int", 8, b.formula("i", n("i"))), b.array("out", "int", 8),
        b.show("before"),
        b.parallel("i", 8, b.count("k", 0, 3, b.store("out", [n("i")],
          b.element("a", b.element("a", n("i")) // 7 * 6 + n("k")).set(id="read"))),
          b.store("out", [n("i")], 1)),
        b.show(n("out"))`),
    );
    assert.equal(await editor.run(), 'before\n');
    assert.equal(await page.innerText('#run-status'), 'Failed');
    assert.deepEqual(await editor.idsOf('.has-error'), ['read']);

    assert.match(await showInTrace(editor), /^Work-item 7 uses “a\[8\]”/);
    assert.deepEqual(await editor.idsOf('.is-current'), ['read']);
    assert.ok((await editor.badges()).some((text) => text.startsWith('k = 2')));
    assert.equal(await page.locator('#problems .error').count(), 1);
    assert.deepEqual(await seriousProblems(page), []);
  });

  scenario('a race opens the trace at the round in which it happens', async (editor) => {
    // Each work-item reads its own element, but for the last round.
    await editor.openFile(
      'late',
      fromSupport(`b.project(*f.in_groups("1", 2, 2, b.local_array("tile", "int", 2),
        b.count("r", 0, 3, b.store("tile", [b.name("i")], b.name("r")).set(id="write"),
          b.store("out", [b.name("i")],
            b.element("tile", (b.name("i") + b.name("r") // 2) % 2).set(id="read")),
          b.barrier())))`),
    );
    await editor.run();
    assert.match(await showInTrace(editor), /(reads \d from|writes 2 to) tile\[\d\]/);
    assert.ok((await editor.badges()).some((text) => text.startsWith('r = 2')));
  });

  for (const [fault, step] of [
    ['unset_histogram', /changes bins\[\d\] atomically/],
    ['zero_divisor', /^Work-item 2 divides by zero/],
    ['early_return', /^Only 3 of 4 work-items/],
  ] as const)
    scenario(`${fault} opens the trace at its step`, async (editor) => {
      await editor.openFile(fault, faulty(fault));
      await editor.run('#check');
      assert.match(await showInTrace(editor), step);
    });

  scenario('Tune shows a race as Run does', async (editor) => {
    await editor.openFile('tuned', faulty('shared_total'));
    await editor.tab('Speed');
    await editor.run('#tune');
    assert.equal(await editor.page.innerText('#problems .mend'), 'Make it atomic');
    assert.match(await showInTrace(editor), /to total\[0\]/);
  });

  scenario('a run without checks says that it had none', async (editor) => {
    const { page } = editor;
    await editor.openFile('bare', faulty('column_past_its_row'));
    await page.click('#run-more');
    assert.equal(await editor.run('#run-unchecked'), '1 2 3\n');
    assert.match(await page.innerText('#run-notice'), /was not checked/);
    await editor.run();
    assert.equal(await page.innerText('#run-status'), 'Failed');
    assert.equal(await page.innerText('#run-notice'), '');
  });

  scenario('Check lists what it did not see, and leads to its block', async (editor) => {
    const { page } = editor;
    await editor.openFile(
      'unseen',
      project(`b.parameter("k", 0), b.array("a", "int", 4),
        b.when(b.compare(n("k"), ">", 0), [b.launch("idle", 4, n("a"))]),
        b.kernel("idle", [b.takes("a", "int", 1)], b.store("a", [b.work_item()], 1))`),
    );
    await editor.run('#check');
    assert.match(await page.innerText('#run-notice:not(.clean)'), /left this out/);
    assert.equal(await page.isVisible('#check-all'), false);
    await page.locator('#left-out button', { hasText: 'idle' }).click();
    await editor.blocks('kernel_define.blocklySelected').waitFor();
    assert.deepEqual(await seriousProblems(page), []);
  });

  scenario('Run says what its budget left out, and Check finds what hid there', async (editor) => {
    const { page } = editor;
    await editor.openFile('budget', faulty('shared_total'));
    // The budget is one of time, so the reply of a run that it cut short is given here.
    const left = { reason: 'groups', block: 'write', message: 'Most groups.' };
    const reply = {
      ...{ ok: true, diagnostics: [], device: 'any', build_log: { host: '', kernel: '' } },
      ...{
        launches: [],
        launch_count: 0,
        pictures: [],
        check: { complete: false, left_out: [left] },
      },
    };
    const body = [{ event: 'stage', text: 'running' }, reply]
      .map((line) => `${JSON.stringify(line)}\n`)
      .join('');
    await page.route('**/api/run*', (route) => route.fulfill({ body }), { times: 1 });
    await editor.run();
    assert.match(await page.innerText('#run-verdict'), /checked only in part[^]*Most groups/);
    assert.deepEqual(await seriousProblems(page), []);
    await editor.run('#check-all');
    assert.deepEqual(await editor.idsOf('.has-error'), ['write']);
  });

  scenario('each of several findings opens its own launch, and all stay', async (editor) => {
    const { page } = editor;
    const launches = ['first', 'second', 'third'].map(
      (id, i) => `b.parallel("i", 4, b.store("a", [n("i") + ${i + 1}], 1).set(id="${id}"))`,
    );
    await editor.openFile('several', project(`b.array("a", "int", 4), ${launches.join()}`));
    await editor.run('#check');
    assert.match(await showInTrace(editor, 1), /^Work-item [23] uses “a\[[45]\]”/);
    assert.equal(await page.inputValue('#trace-launch'), '2');
    assert.deepEqual(await editor.idsOf('.has-error'), ['first', 'second', 'third']);
  });
});
