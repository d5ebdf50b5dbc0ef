import axe from 'axe-core';
import type { AxeResults } from 'axe-core';
import type { Page } from 'playwright-core';
import type { Editor } from './editor';

export async function seriousProblems(page: Page, within = 'html') {
  await page.evaluate(`if (!window.axe) { ${axe.source} }`);
  const { violations } = await page.evaluate<AxeResults>(
    `axe.run(${JSON.stringify(within)}, { resultTypes: ['violations'], preload: false })`,
  );
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`));
}

export async function problemsInBothThemes(editor: Editor, within?: string) {
  const found: string[] = [];
  for (const colorScheme of ['light', 'dark'] as const) {
    await editor.page.emulateMedia({ colorScheme });
    await editor.settle();
    for (const problem of await seriousProblems(editor.page, within))
      found.push(`${colorScheme}: ${problem}`);
  }
  return found;
}
