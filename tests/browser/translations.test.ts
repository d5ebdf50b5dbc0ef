// The page and the blocks in each language.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import type { Browser, BrowserContextOptions, Response } from 'playwright-core';
import type { Catalogue } from '../../web/src/blocks/catalogue';
import { translateCategories } from '../../web/src/i18n/blocks';
import { BLOCKCL, Editor, ROOT, launchBrowser, startServer } from './editor';

/** What each language says: on the Run button, in the toolbox, in a menu, and in Blockly's own block. */
const WORDS = {
  en: { run: 'Run', category: 'Variables', option: 'square root', blockly: 'random fraction' },
  'pt-BR': {
    run: 'Executar',
    category: 'Variáveis',
    option: 'raiz quadrada',
    blockly: 'fração aleatória',
  },
  ja: { run: '実行', category: '変数', option: '平方根', blockly: '乱数' },
  ru: {
    run: 'Выполнить',
    category: 'Переменные',
    option: 'квадратный корень',
    blockly: 'случайное число',
  },
};
type Tag = keyof typeof WORDS;

const EXAMPLE = readFileSync(join(ROOT, 'examples', 'vector_add.xml'), 'utf8');
const catalogue: Catalogue = JSON.parse(
  execFileSync(BLOCKCL, ['blocks', '--json'], { encoding: 'utf8' }),
);
const TYPES = catalogue.categories
  .flatMap(({ blocks }) => blocks)
  .filter(({ builtIn, type }) => !builtIn || type === 'math_random_float')
  .map(({ type }) => type);
const EVERY_BLOCK = `<xml>${TYPES.map(
  (type, i) => `<block type="${type}" id="b${i}" x="0" y="${300 * i}"/>`,
).join('')}</xml>`;

async function expectLanguage({ page }: Editor, tag: Tag) {
  await page.locator('.blocklyToolboxCategory', { hasText: WORDS[tag].category }).waitFor();
  assert.equal(await page.getAttribute('html', 'lang'), tag);
  assert.equal(await page.inputValue('#language'), tag);
  assert.match(await page.innerText('#run'), new RegExp(WORDS[tag].run));
}

/** Returns the XML that the editor would save, without the ids that Blockly makes up. */
async function load(editor: Editor, xml: string, typeToWaitFor: string) {
  const { page } = editor;
  await page.click('#tab-xml');
  await page.fill('#xml', xml);
  await page.click('#tab-blocks');
  await editor.blocks(typeToWaitFor).first().waitFor({ state: 'attached' });
  await editor.settle();
  await page.click('#tab-xml');
  const saved = await page.inputValue('#xml');
  await page.click('#tab-blocks');
  return saved.replace(/ id="[^"]*"/g, (id) => (xml.includes(id) ? id : ''));
}

describe('translations', () => {
  let browser: Browser;
  let server: Awaited<ReturnType<typeof startServer>>;

  before(async () => {
    [browser, server] = await Promise.all([launchBrowser(), startServer()]);
  });
  after(() => Promise.all([browser.close(), server.stop()]));

  /** Takes the steps in a new browser profile whose user reads these languages. */
  async function visit<T>(languages: string[], steps: (editor: Editor) => Promise<T>) {
    const newContext = async (options: BrowserContextOptions) => {
      const context = await browser.newContext({ ...options, locale: languages[0] });
      // A context can be given only one locale.
      if (languages.length > 1) {
        await context.addInitScript(
          `Object.defineProperty(navigator, 'languages', { value: ${JSON.stringify(languages)} })`,
        );
      }
      return context;
    };
    const editor = await Editor.open({ newContext } as Browser, server.url);
    try {
      const result = await steps(editor);
      assert.deepEqual(editor.faults, []);
      return result;
    } finally {
      await editor.page.context().close();
    }
  }

  function buildEverything(locale: string, tag: Tag) {
    return visit([locale], async (editor) => {
      await expectLanguage(editor, tag);
      let latest: Response | undefined;
      editor.page.on('response', (response) => {
        if (response.url().includes('/api/generate')) latest = response;
      });
      const example = await load(editor, EXAMPLE, 'kernel_launch');
      assert.ok(latest);
      const { host, kernel } = await latest.json();
      assert.match(kernel, /get_global_id/);

      const everyBlock = await load(editor, EVERY_BLOCK, 'math_random_float');
      assert.deepEqual(
        TYPES.filter((type) => !everyBlock.includes(`type="${type}"`)),
        [],
      );
      const textOf = async (type: string) =>
        (await editor.blocks(type).first().textContent())?.replace(/\s/g, ' ') ?? '';
      assert.match(await textOf('math_function'), new RegExp(WORDS[tag].option));
      assert.match(await textOf('math_random_float'), new RegExp(WORDS[tag].blockly));
      // The function is a word of the code, although "length" is translated for arrays.
      assert.match(await textOf('vector_function_1'), /length/);
      assert.equal(/length/.test(await textOf('array_size')), tag === 'en');
      // Japanese has a key for this block alone.
      assert.equal(/\(/.test(await textOf('array_size')), tag === 'ja');
      return { example, host, kernel, everyBlock };
    });
  }

  let english: ReturnType<typeof buildEverything> | undefined;
  for (const [locale, tag] of [
    ['pt-PT', 'pt-BR'],
    ['ja-JP', 'ja'],
    ['ru', 'ru'],
  ] as const) {
    it(`builds every block in ${tag} for a browser in ${locale}, with English's XML and code`, async () => {
      const expected = await (english ??= buildEverything('de-DE', 'en'));
      assert.deepEqual(await buildEverything(locale, tag), expected);
    });
  }

  it('translates help and the labels of repeated sockets', () => {
    const file = readFileSync(join(ROOT, 'locales', 'blocks.ru.json'), 'utf8');
    const texts = new Map<string, string>(Object.entries(JSON.parse(file)));
    const place = catalogue.categories.findIndex(({ name }) => name === 'Print');
    const print = translateCategories(catalogue.categories, texts)[place];
    const block = print?.blocks.find(({ type }) => type === 'print_format');
    assert.equal(print?.name, 'Вывод');
    assert.equal(block?.repeat?.label, 'значения');
    assert.match(block?.tooltip ?? '', /^Выводит/);
    assert.match(print?.functions?.find(({ name }) => name === 'save')?.help ?? '', /^Записывает/);
  });

  it("takes the first of the browser's languages that it has, until another is chosen", () =>
    visit(['uk-UA', 'ru-RU', 'en-US'], async (editor) => {
      const { page } = editor;
      await expectLanguage(editor, 'ru');
      assert.equal(await page.getAttribute('#language', 'aria-label'), 'Язык');
      assert.deepEqual(await page.locator('#language option').allTextContents(), [
        'English',
        'Português (Brasil)',
        '日本語',
        'Русский',
      ]);
      await page.selectOption('#language', 'ja');
      await expectLanguage(editor, 'ja');
      await page.goto('about:blank');
      await page.goto(server.url);
      await expectLanguage(editor, 'ja');
    }));

  it('says so, in its language, if the choice cannot be stored', () =>
    visit(['pt'], async (editor) => {
      const { page } = editor;
      await expectLanguage(editor, 'pt-BR');
      await page.evaluate(() => {
        for (let size = 2 ** 23, key = 0; size >= 1; key++) {
          try {
            localStorage.setItem(String(key), 'x'.repeat(size));
          } catch {
            size /= 2;
          }
        }
      });
      await page.selectOption('#language', 'ru');
      await page.locator('#language:invalid').waitFor();
      await expectLanguage(editor, 'pt-BR');
      assert.equal(
        await page.$eval('#language', (menu: HTMLSelectElement) => menu.validationMessage),
        'O navegador não conseguiu guardar esta escolha.',
      );
    }));
});
