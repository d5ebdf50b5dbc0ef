import assert from 'node:assert/strict';
import { describe } from 'node:test';
import { seriousProblems } from './axe';
import { setUpScenarios } from './scenarios';

describe('the doctor', () => {
  const { isolated } = setUpScenarios();

  isolated(
    'tells of a missing compiler, gives the command, and can be silenced',
    async (editor) => {
      const { page } = editor;
      const banner = page.locator('#banner', { hasText: 'no C++ compiler' });
      await banner.getByRole('button', { name: 'How to mend it' }).click();
      const first = page.locator('#doctor-checks li').first();
      await first.getByRole('button', { name: 'Copy' }).click();
      await first.getByRole('button', { name: 'Copied' }).waitFor();
      assert.equal(await page.evaluate('navigator.clipboard.readText()'), 'unset CXX');
      assert.deepEqual(await seriousProblems(page), []);
      await page.keyboard.press('Escape');

      await banner.getByRole('button', { name: 'Do not show again' }).click();
      assert.ok(await page.isHidden('#banner'));
      await page.click('#about-device');
      await page.click('#open-doctor');
      await first.getByText('no C++ compiler').waitFor();
      assert.ok(await page.isHidden('#banner'));
    },
    () => ({ CXX: '/nonexistent' }),
  );
});
