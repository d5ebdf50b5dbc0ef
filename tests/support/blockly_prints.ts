// Prints what Blockly's own JavaScript generator makes of the project on standard input.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { ROOT, launchBrowser } from '../browser/editor';

const folder = join(createRequire(ROOT).resolve('blockly'), '..');
const browser = await launchBrowser();
try {
  const page = await browser.newPage();
  for (const file of [
    'blockly_compressed',
    'blocks_compressed',
    'javascript_compressed',
    'msg/en',
  ]) {
    await page.addScriptTag({ path: join(folder, `${file}.js`) });
  }
  const printed = await page.evaluate(`{
    const workspace = new Blockly.Workspace();
    const xml = Blockly.utils.xml.textToDom(${JSON.stringify(readFileSync(0, 'utf8'))});
    Blockly.Xml.domToWorkspace(xml, workspace);
    let printed = '';
    window.alert = (value) => (printed += String(value) + '\\n');
    new Function(javascript.javascriptGenerator.workspaceToCode(workspace))();
    printed;
  }`);
  process.stdout.write(String(printed));
} finally {
  await browser.close();
}
