// The layout menu of an array, and a layout parameter's field.
import assert from 'node:assert/strict';
import { describe } from 'node:test';
import { project, setUpScenarios } from './scenarios';

describe('layouts in the editor', () => {
  const { scenario } = setUpScenarios();

  scenario('offers layouts for an array of records, and saves only a choice', async (editor) => {
    await editor.openFile(
      'menu',
      project(`b.Block("layout_parameter", {"NAME": "order", "VALUE": "soa"}),
        b.array("a", "float", 4), v.record("Body", v.has("id", "int"))`),
    );
    const array = editor.blocks('array_declare');
    const menu = editor.field(array, 3);
    assert.ok(await menu.isHidden());
    await editor.choose(editor.field(array, 2), 'Body');
    await editor.expectCode('host', 'bcl::Array<my::Body> a("a", 4);');
    assert.doesNotMatch(await editor.xml(), /LAYOUT/);

    await editor.choose(menu, 'in 16-byte pieces');
    await editor.expectCode('host', 'bcl::Planes::Soa16)');
    await editor.choose(menu, 'order');
    await editor.type(editor.field(editor.blocks('layout_parameter')), 'shape');
    await editor.expectCode('host', 'bcl::fixed_parameter("shape", "soa");');
    await editor.expectCode('host', 'bcl::Planes::Soa)');
    assert.match(await editor.xml(), /<field name="LAYOUT" id="[^"]+">shape</);
  });

  scenario('runs with the layout that the parameter’s menu has', async (editor) => {
    await editor.openExample('particles');
    const menu = editor.page.locator('#inputs').getByLabel('layout');
    assert.equal(await menu.inputValue(), 'soa16');
    await menu.selectOption('soa');
    const request = editor.page.waitForRequest(/api\/run/);
    assert.match(await editor.run(), /4096 particles after 10 steps/);
    assert.deepEqual(new URL((await request).url()).searchParams.getAll('set'), ['layout=soa']);
  });
});
