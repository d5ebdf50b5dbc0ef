// Every part of the language in the editor: its fields, its menus, and its round trip through XML.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe } from 'node:test';
import { BLOCKCL, ROOT } from './editor';
import type { Editor } from './editor';
import { python, setUpScenarios } from './scenarios';

const CORNER = { x: 620, y: 150 };

describe('the language in the editor', () => {
  const { scenario, scratch } = setUpScenarios();

  /** The page shows the code of the XML that it would save, so nothing was lost on the way. */
  async function assertSameProgram(editor: Editor, name: string, xml: string) {
    await editor.openFile(name, xml);
    execFileSync(BLOCKCL, ['generate', '-', '-o', join(scratch, 'code')], {
      input: xml,
      stdio: 'pipe',
    });
    for (const [side, file] of [
      ['host', 'host.cpp'],
      ['kernel', 'kernel.cl'],
    ] as const) {
      assert.equal(
        await editor.code(side),
        readFileSync(join(scratch, 'code', file), 'utf8'),
        name,
      );
    }
  }

  scenario('restores each example tidily, and saves the same program', async (editor) => {
    for (const file of readdirSync(join(ROOT, 'examples'))) {
      await assertSameProgram(
        editor,
        basename(file, '.xml'),
        readFileSync(join(ROOT, 'examples', file), 'utf8'),
      );
      assert.ok(await editor.page.locator('#problems-panel').isHidden());
      for (const [i, gap] of (await editor.gaps()).entries())
        assert.ok(gap > 0 && gap < 150, `${file}: the gap below stack ${i} is ${gap}`);
    }
    // Saving is the same for every block, so the last example stands for all.
    const saved = await editor.xml();
    await editor.paste(saved);
    assert.equal(await editor.xml(), saved);
  });

  scenario('keeps the meaning of the programs of the feature tests', async (editor) => {
    const programs = Object.entries<string>(JSON.parse(python('-m', 'run.all_cases')));
    assert.ok(programs.length > 20);
    for (const [name, xml] of programs) await assertSameProgram(editor, name, xml);
  });

  scenario(
    'folds the expert’s categories, and fills every socket in the toolbox',
    async (editor) => {
      await editor.page.locator('.blocklyToolbox').waitFor();
      const rows = editor.page.locator(':not(.fold) > .blocklyToolboxCategory');
      assert.ok(await rows.getByText('Arrays').isVisible());
      assert.ok(await rows.getByText('Pointers').isHidden());
      await editor.page.click('.fold > .blocklyToolboxCategory');
      for (const category of await rows.all()) {
        await category.click();
        await editor.page.locator('.blocklyToolboxFlyout .blocklyBlock').first().waitFor();
        // Blockly draws an outline only in an empty socket.
        assert.equal(
          await editor.page.locator('.blocklyToolboxFlyout .blocklyOutlinePath').count(),
          0,
          await category.innerText(),
        );
      }
    },
  );

  scenario('offers a record as a type, and follows its fields and its name', async (editor) => {
    const [record, field, variable] = ['record_define', 'record_field', 'var_declare'].map((type) =>
      editor.blocks(type),
    );
    await editor.take('Records', 'record_define', { x: 620, y: 400 });
    const { x, y } = await editor.inside(record);
    await editor.take('Records', 'record_field', { x: x + 4, y: y - 6 });
    await editor.choose(editor.field(field, 1), 'ushort16');
    await editor.take('Variables', 'var_declare', CORNER);
    await editor.choose(editor.field(variable, 1), 'Particle');
    await editor.take('Records', 'record_new', await editor.onto(editor.blocks('math_number')));
    await editor.type(editor.field(record), 'Body');
    await editor.type(editor.field(field), 'weight');
    await editor.expectCode('host', 'bcl::ushort16 weight;');
    await editor.expectCode('host', 'Body x =');
    assert.match((await editor.blocks('record_new').textContent()) ?? '', /Body.*weight:/s);
    assert.match(await editor.xml(), /<field name="TYPE" id="[^"]+">Body</);
  });

  scenario('takes several lines of raw text as one step of Undo', async (editor) => {
    const { page } = editor;
    await editor.take('Raw text', 'raw_statement', CORNER);
    await editor.field(editor.blocks('raw_statement')).click();
    await page.locator('.source-editor').selectText();
    await page.keyboard.type('if (1 < 2)\n    bcl::print("<b>&");');
    await page.keyboard.press('Escape');
    assert.equal(await editor.run(), '<b>&\n');
    assert.equal(await editor.blocks('raw_statement').locator('tspan').count(), 2);
    await page.mouse.click(400, 600);
    await page.keyboard.press('Control+Z');
    await editor.expectCode('host', 'x += 1;');
  });

  scenario("tells a function's signature and its name in CUDA", async (editor) => {
    await editor.take('More maths', 'real_function_3', CORNER);
    const menu = editor.field(editor.blocks('real_function_3'));
    await editor.choose(menu, 'smoothstep');
    await editor.choose(menu, 'mad');
    await menu.hover();
    const help = await editor.page.locator('.blocklyTooltipDiv', { hasText: 'mad(' }).innerText();
    assert.match(
      help.replace(/\s+/g, ' '),
      /In CUDA: .*real mad\(real, real, real\) real: float or double/,
    );
  });

  scenario('shows pictures among the text', async (editor) => {
    await editor.openExample('blur');
    await editor.run();
    await editor.page.getByAltText('A picture of 45 rows and 60 columns').nth(1).waitFor();
    const parts = await editor.page
      .locator('#output')
      .evaluate((output) => [...output.childNodes].map((node) => node.nodeValue ?? node.nodeName));
    assert.equal(parts.join(''), 'Before:\nFIGUREAfter:\nFIGURE');
  });
});
