// The course's side panel, with the real lessons and the real grader.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe } from 'node:test';
import { problemsInBothThemes } from './axe';
import { ROOT } from './editor';
import type { Editor } from './editor';
import { FOREVER, printing, setUpScenarios } from './scenarios';

function lessonFile(lesson: string, file: string) {
  return readFileSync(join(ROOT, 'lessons', lesson, file), 'utf8');
}

async function showList({ page }: Editor) {
  if (await page.isHidden('#course')) await page.click('#course-button');
  if (await page.isVisible('#all-lessons')) await page.click('#all-lessons');
  await page.locator('#course-title:focus').waitFor();
}

async function openLesson(editor: Editor, id: string, name = id) {
  await showList(editor);
  await editor.page.click(`[data-lesson=${id}]`);
  await editor.expectProject(name);
}

/** Returns the verdict. */
async function check({ page }: Editor) {
  await page.$eval('#verdict', (verdict) => (verdict.className = ''));
  await page.dblclick('#grade');
  return page.locator('#verdict:is(.passed, .failed)').innerText({ timeout: 120_000 });
}

describe('the course', () => {
  const { scenario, scratch } = setUpScenarios((folder) => {
    mkdirSync(join(folder, 'lessons'));
    return ['--lessons', join(folder, 'lessons')];
  });

  scenario('a lesson is failed, solved and remembered, and costs no other work', async (editor) => {
    const { page } = editor;
    await editor.paste(`<xml>${printing('my own')}</xml>`);
    await page.click('#projects');
    await page.click('#gallery-course');
    await editor.expectProject('first-kernel');
    assert.ok(await page.$eval('#lesson img', (image: HTMLImageElement) => image.naturalWidth));
    const categories = page.locator('.blocklyToolboxCategoryLabel');
    assert.deepEqual(await categories.allTextContents(), ['Arrays', 'Variables', 'Maths']);

    assert.match(await check(editor), /^Not yet\n.*c\[0\]/s);
    await page.getByRole('button', { name: 'Show the block' }).click();
    assert.ok(await editor.isInView(editor.outline(page.locator('.blocklySelected.has-error'))));
    assert.deepEqual(await problemsInBothThemes(editor, '#course'), []);
    await page.click('#next-hint');
    await editor.paste(lessonFile('first-kernel', 'solution.xml'));
    await page.locator('#verdict.outdated').waitFor();
    assert.match(await check(editor), /^Passed/);
    assert.equal(await page.getAttribute('#verdict', 'class'), 'passed');

    await editor.reload();
    await page.getByText('Lesson 1 of 17 · Passed').waitFor();
    assert.equal(await page.locator('.hint').count(), 1);
    await page.click('#next-lesson');
    await editor.expectProject('indices');
    await showList(editor);
    assert.equal(await page.innerText('#course-status'), 'Lessons passed: 1 of 17');
    await openLesson(editor, 'first-kernel', '• first-kernel');
    await editor.expectCode('kernel', 'c[i] = a[i] + b[i];');

    await page.click('#leave-course');
    await editor.expectCode('host', 'my own');
    await categories.getByText('Advanced').waitFor();
  });

  scenario('a wrong element leads to its store, in a trace of the graded round', async (editor) => {
    const { page } = editor;
    await openLesson(editor, 'indices');
    const verdict = await check(editor);
    const [, n, index, got] = /n = (\d+): “b\[(\d+)\]” is (\d+)/.exec(verdict) ?? [];
    assert.match(verdict, new RegExp(`Work-item ${index} wrote it last`));
    await page.locator('#verdict').getByRole('button', { name: 'Show in the trace' }).click();
    await page.locator('#trace-graded').waitFor();
    assert.equal(
      await page.innerText('#trace-step'),
      `Work-item ${index} writes ${got} to b[${index}].`,
    );

    // The project's own list has no such work-item.
    const last = String(Number(n) - 1);
    await page.fill('#trace-id input', last);
    await page.press('#trace-id input', 'Enter');
    await page.locator('#trace-step', { hasText: `b[${last}]` }).waitFor();
    await editor.run('#trace');
    await page.locator('#trace-graded').waitFor({ state: 'hidden' });
  });

  scenario('a check can be cancelled, and leads to the block at fault', async (editor) => {
    const { page } = editor;
    await openLesson(editor, 'guards');
    await editor.paste(lessonFile('guards', 'start.xml').replace('</xml>', `${FOREVER}</xml>`));
    await page.press('#grade', 'Enter');
    await page.locator('#cancel-grade:focus').press('Enter');
    await page.locator('#grade:focus').waitFor();
    assert.equal(await page.innerText('#verdict'), 'The check was cancelled.');

    await page.click('#undo');
    assert.match(await check(editor), /^Not yet/);
    await page.getByRole('button', { name: 'Show the block' }).click();
    await page.locator('.blocklySelected.has-error').waitFor();
    await editor.type(editor.field(editor.blocks('kernel_define')), 'renamed');
    await page.locator('#problems li.error').waitFor({ state: 'detached' });
  });

  scenario('a lesson names a race, but leaves the mending to the student', async (editor) => {
    const race = editor.page.locator('#problems li', { hasText: 'tile[' });
    await editor.openFile('copy', lessonFile('barriers', 'start.xml'));
    await editor.run('#check');
    await race.locator('.mend').first().waitFor();
    await openLesson(editor, 'barriers');
    assert.equal(await race.count(), 0);
    assert.match(await check(editor), /^Not yet/);
    await race.first().waitFor();
    assert.equal(await race.locator('.mend').count(), 0);
    await editor.run('#check');
    await race.first().waitFor();
    assert.equal(await race.locator('.mend').count(), 0);
  });

  scenario('a block with an error and a warning has the error’s colour', async (editor) => {
    await openLesson(editor, 'races-and-atomics');
    await check(editor);
    const outline = editor.outline(editor.page.locator('#workspace .has-error.has-warning'));
    assert.equal(
      await outline.evaluate((path) => getComputedStyle(path).stroke),
      'rgb(255, 45, 32)',
    );
  });

  scenario('hints, the solution and a new start work by keyboard', async (editor) => {
    const { page } = editor;
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await openLesson(editor, 'barriers');
    await editor.type(editor.field(editor.blocks('kernel_define')), 'mine');
    await page.focus('#lesson-title');
    await press('Tab', 'Enter', 'Tab', 'Enter', 'Tab', 'Enter');
    assert.deepEqual(await page.locator('.hint h3').allInnerTexts(), [
      'Hint 1',
      'Hint 2',
      'Hint 3',
    ]);
    await press('Tab', 'Enter');
    await editor.expectCode('kernel', 'barrier(');
    await page.locator('#hide-solution:focus').press('Enter');
    await editor.expectCode('kernel', 'void mine(');
    assert.doesNotMatch(await editor.code('kernel'), /barrier\(/);

    await page.press('#start-again', 'Enter');
    await page.locator('#ask-dialog[open]').waitFor();
    await press('Tab', 'Enter');
    await editor.expectCode('kernel', 'void add_next(');
    await page.click('#undo');
    await editor.expectCode('kernel', 'void mine(');
  });

  scenario(
    'every lesson and solution fits the window, and further reading ends them',
    async (editor) => {
      const { page } = editor;
      await showList(editor);
      const ids = await page.$$eval('[data-lesson]', (all) =>
        all.map((each) => each.dataset.lesson),
      );
      assert.deepEqual(await problemsInBothThemes(editor, '#course'), []);
      for (const id of ids) {
        await page.click(`[data-lesson=${id}]`);
        await page.waitForFunction((name) => document.title.includes(`${name} –`), id);
        await page.click('#show-solution');
        await editor.expectProject(`${id} solution`);
        assert.ok(await page.isHidden('#problems-panel'), id);
        assert.ok(
          (await editor.gaps()).every((gap) => gap > 0),
          id,
        );
        const [blocks, view] = await Promise.all(
          ['svg.blocklySvg .blocklyBlockCanvas', '#workspace'].map((selector) =>
            page.$eval(selector, (element) => element.getBoundingClientRect().right),
          ),
        );
        assert.ok(blocks < view, `${id} ends at ${blocks}, and the view at ${view}.`);
        await page.click('#hide-solution');
        if (id !== ids.at(-1)) await showList(editor);
      }
      await page.locator('#lesson td', { hasText: 'threadIdx' }).first().waitFor();
      await page.getByRole('button', { name: 'Further reading' }).click();
      await page.locator('#reading:focus', { hasText: 'Kirk and Hwu' }).waitFor();
    },
  );

  scenario('a teacher’s lesson shows at once, and its HTML stays text', async (editor) => {
    const { page } = editor;
    const [own, broken] = ['own', 'broken'].map((id) => join(scratch, 'lessons', id));
    mkdirSync(own);
    for (const file of ['lesson.json', 'start.xml', 'solution.xml'])
      writeFileSync(join(own, file), lessonFile('first-kernel', file));
    writeFileSync(
      join(own, 'en.md'),
      '# <i>Own</i>\n\nIf <b>i</b> < n: ![p](p.png) [link](javascript:void(0))\n',
    );
    cpSync(own, broken, { recursive: true });
    writeFileSync(join(broken, 'lesson.json'), '{');
    await showList(editor);
    assert.match(await page.innerText('#lesson-faults'), /broken.lesson\.json/);
    await openLesson(editor, 'own');
    assert.equal(await page.innerText('#lesson-title'), '<i>Own</i>');
    assert.match(await page.innerText('#lesson-text'), /^If <b>i<\/b> < n/);
    assert.equal(await page.locator('#lesson :is(b, i, img, a), #next-hint:visible').count(), 0);
  });

  scenario('the lesson, its buttons and its verdict follow the language', async (editor) => {
    const { page } = editor;
    await openLesson(editor, 'indices');
    await page.selectOption('#language', 'ja');
    const [title] = lessonFile('indices', 'ja.md').slice(2).split('\n');
    await page.locator('#lesson-title', { hasText: title }).waitFor();
    assert.equal(await page.innerText('#grade'), '解答を確認');
    await check(editor);
    assert.match(await page.innerText('#verdict.failed p'), /[ぁ-ん]/);
  });
});
