// Tune, in the Speed tab.
import assert from 'node:assert/strict';
import { describe } from 'node:test';
import { seriousProblems } from './axe';
import type { Editor } from './editor';
import { python, setUpScenarios } from './scenarios';

function project(blocks: string) {
  const imports = 'from support import blocks as b, tuning as t; n = b.name';
  return python('-c', `${imports}; print(b.project(${blocks}))`);
}

async function click(editor: Editor, button: string) {
  await editor.page.click(button);
  await editor.settle();
}

describe('tuning', () => {
  const { scenario } = setUpScenarios();

  scenario('Stop keeps the chart so far, and Apply takes its winner', async (editor) => {
    const { page } = editor;
    await editor.openFile(
      'wasteful',
      project(`*t.wasteful("2 60 70 80"), b.require(b.compare(n("rounds"), "!=", 70), "not 70"),
        b.loop(b.compare(n("rounds"), "==", 80), b.show("on and on"))`),
    );
    await editor.tab('Speed');
    await page.click('#tune');
    await page.locator('#tune-status', { hasText: 'Tried 4 of 5.' }).waitFor({ timeout: 120_000 });
    assert.equal(await page.getAttribute('#tune-progress', 'value'), '4');
    assert.deepEqual(await seriousProblems(page), []);
    await page.keyboard.press('Enter');
    await page.locator('#tune:focus').waitFor();
    assert.match(await page.innerText('#tune-chart'), /2\sOther results[^]*60 ★[^]*Skipped not 70/);
    assert.match(await page.innerText('#tune-status'), /times as fast with rounds = 60\./);

    const field = page.locator('#inputs').getByLabel('rounds');
    await field.fill('5');
    assert.match(await page.innerText('#tune-status'), /a parameter has changed/);
    assert.equal(await page.isVisible('#tune-apply'), false);
    await field.fill('');

    await click(editor, '#tune-apply');
    await editor.expectCode('host', '"rounds", 60');
    assert.match(await page.innerText('#tune-status'), /now in the blocks/);
    await click(editor, '#undo');
    await editor.expectCode('host', '"rounds", 300000');
    await page.locator('#tune-apply').waitFor();
    await editor.type(
      page.locator('#workspace .blocklyEditableField', { hasText: /^64$/ }).first(),
      '32',
    );
    await page.locator('#tune-status', { hasText: 'blocks have changed' }).waitFor();
    assert.equal(await page.isVisible('#tune-apply'), false);
  });

  scenario('a list of values tunes a constant, and Apply writes the winner', async (editor) => {
    const { page } = editor;
    await editor.openFile(
      'listed',
      project(`b.constant("ROUNDS", b.number(300) * 1000), b.array("a", "float", 64),
        b.parallel("i", n("a"), *t.waste(n("ROUNDS")), b.store("a", [n("i")], n("x")))`),
    );
    await editor.tab('Speed');
    await page.click('#tune-lists summary');
    await page.locator('#tune-lists').getByLabel('ROUNDS').fill('2, 60');
    await editor.run('#tune');
    assert.match(await page.innerText('#tune-chart'), /2\sOther results “a” differs at[^]*60 ★/);
    assert.deepEqual(await seriousProblems(page), []);
    await click(editor, '#tune-apply');
    await editor.expectCode('kernel', 'ROUNDS 60');
    await click(editor, '#undo');
    await editor.expectCode('kernel', '300 * 1000');
  });

  // Which size wins depends on the machine, so the reply is given here.
  scenario('group sizes go into every kind of socket, as one step of Undo', async (editor) => {
    const { page } = editor;
    await editor.openFile(
      'groups',
      project(`b.array("a", "int", 8), b.array("m", "int", b.shape(2, 3)),
        b.parallel("i", b.Block("array_whole", {"ARRAY": "a"}).as_shadow()).set(id="shadow"),
        b.parallel("y x", b.same_as("m")).set(id="block"),
        b.parallel("z y x", t.in_groups(b.shape(1, 2, 3), b.shape(1, 1, 1))).set(id="grouped"),
        b.kernel("idle", []), b.launch("idle", 64).set(id="launch")`),
    );
    const sizes = { shadow: [128], block: [4, 64], grouped: [2, 4, 32], launch: [32] };
    const timed = { status: 'timed', min_ms: 1, max_ms: 2, spread_ms: [1, 2], repeats: 3 };
    const reply = {
      ...{ ok: true, diagnostics: [], device: 'any', build_log: { host: '', kernel: '' } },
      ...{ launches: [], launch_count: 0, pictures: [], total: 2, winner: 1 },
      choices: [{ kind: 'group', name: 'idle', block: 'launch' }],
      candidates: [
        { ...timed, values: ['any'], choice: null, ms: 2 },
        { ...timed, values: ['32'], choice: 0, ms: 1 },
      ],
      edits: Object.entries(sizes).map(([block, each]) => ({ kind: 'group', block, sizes: each })),
    };
    await page.route(
      '**/api/tune*',
      (route) => route.fulfill({ body: `${JSON.stringify(reply)}\n` }),
      { times: 1 },
    );
    const before = await editor.code('host');
    const groups = async () => (await editor.code('host')).match(/(?<=in_groups_of\()[^)]*/g);
    await editor.tab('Speed');
    await editor.run('#tune');
    for (const button of ['#tune-apply', '#redo']) {
      await click(editor, button);
      assert.deepEqual(await groups(), ['128', '{4, 64}', '{2, 4, 32}', '32']);
      assert.equal(await page.locator('#problems li').count(), 0);
      await click(editor, '#undo');
      assert.equal(await editor.code('host'), before);
      assert.equal(await page.isDisabled('#undo'), true);
    }
  });
});
