// The user's own blocks in the editor. docs/packs.md describes them.
import * as Blockly from 'blockly/core';
import type { Generated } from '../api';
import { withoutUndo } from '../blocks/mutation';
import { element } from '../blocks/xml';
import type { Project } from '../project/project';
import { CARRIER, CARRIER_FIELD, carriedPacks, carrier } from './carried';
import { PackDialog } from './dialog';
import { blocksOf, readPack, writePack } from './format';
import type { Pack } from './format';
import { PackField } from './pack_field';

export class Packs {
  private dialog: PackDialog | null = null;
  private shownCategories = '[]';

  constructor(private readonly project: Project) {
    PackField.onOpen = this.showDialog.bind(this);
  }

  /** Gets the server's reply for a project before its blocks are loaded, and after each edit. */
  adopt(generated: Generated): void {
    const categories = JSON.stringify(generated.packs ?? []);
    // Rebuilding the toolbox would close its flyout.
    if (categories !== this.shownCategories) this.project.usePackBlocks(generated.packs ?? []);
    this.shownCategories = categories;
    for (const text of generated.uncarried_packs ?? []) {
      const pack = readPack(text);
      if (pack) withoutUndo(this.carry.bind(this, pack));
    }
  }

  showDialog(): void {
    this.dialog ??= new PackDialog(this.project);
    this.dialog.show();
  }

  /** Puts a pack from --blocks into the project, once a block of it is on the workspace. */
  private carry(pack: Pack): void {
    const { workspace } = this.project;
    const carried = carriedPacks(workspace).flatMap(blocksOf);
    const missing = pack.blocks.filter(({ type }) => !carried.some((own) => own.type === type));
    if (!missing.some(({ type }) => workspace.getBlocksByType(type).length > 0)) return;
    for (const block of workspace.getBlocksByType(CARRIER)) {
      const older = readPack(String(block.getFieldValue(CARRIER_FIELD)));
      if (older?.name !== pack.name) continue;
      older.blocks.push(...missing);
      block.setFieldValue(writePack(older), CARRIER_FIELD);
      return;
    }
    const made = carrier(writePack({ ...pack, blocks: missing }), workspace);
    Blockly.Xml.domToWorkspace(element('xml', {}, made), workspace);
  }
}
