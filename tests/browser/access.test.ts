// axe-core over each state of the page, in both themes, and the page's policy.
import assert from 'node:assert/strict';
import { describe } from 'node:test';
import { problemsInBothThemes } from './axe';
import { project, setUpScenarios } from './scenarios';

describe('access', () => {
  const { scenario } = setUpScenarios();

  scenario('axe-core finds no serious problem', async (editor) => {
    const { page } = editor;
    const found: string[] = [];
    const look = async (state: string) => {
      for (const problem of await problemsInBothThemes(editor)) found.push(`${state}, ${problem}`);
    };
    await editor.paste(
      project(`b.parameter("n", 3), b.array("m", "int", b.shape(2, 2), role="input"),
      b.declare("x", 2.5, "int").commented("Why"), b.repeat(2, h.picture("m")), b.show("text")`),
    );
    await editor.run();
    await look('XML and output');
    await editor.tab('Split');
    await editor.tab('Arrays');
    await page.locator('.blocklyToolboxCategory', { hasText: 'Parallel' }).click();
    await page.click('#file-button');
    await look('split, table and menu');
    await page.keyboard.press('Escape');
    for (const dialog of ['#projects', '#about-device']) {
      await page.click(dialog);
      await page.locator('dialog[open]').waitFor();
      await look(dialog);
      await page.keyboard.press('Escape');
    }
    assert.deepEqual(found, []);
  });

  scenario('no :has() rule watches the workspace, which would slow it down', async ({ page }) => {
    const subjects = await page.evaluate<string[]>(`
      [...[...document.styleSheets].find(({ href }) => href?.endsWith('style.css')).cssRules]
        .flatMap(({ cssText }) => cssText.match(/[^\\s,(]*(?=:has\\()/g)?.filter(Boolean) ?? [])`);
    assert.ok(subjects.length > 0);
    const watching = await page.$eval(
      '#workspace',
      (workspace, all) => all.filter((subject) => workspace.closest(subject)),
      subjects,
    );
    assert.deepEqual(watching, []);
  });

  scenario('the policy stops inline scripts and other hosts', async ({ page, faults }) => {
    const policy = (await page.request.get(page.url())).headers()['content-security-policy'];
    assert.match(policy, /^default-src 'self';/);
    assert.doesNotMatch(policy, /unsafe-eval|script-src|\*/);
    await page.evaluate(
      `document.head.append(Object.assign(document.createElement('script'), { text: 'window.hasRun = true' }))`,
    );
    assert.equal(await page.evaluate('window.hasRun'), undefined);
    assert.match(faults.splice(0).join(), /Content Security Policy/);
  });
});
