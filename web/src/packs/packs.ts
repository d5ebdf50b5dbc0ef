// The user's own blocks in the editor. docs/packs.md describes them.
import * as Blockly from 'blockly/core';
import type { Generated } from '../api';
import type { Category } from '../blocks/catalogue';
import { withoutUndo } from '../blocks/mutation';
import { element } from '../blocks/xml';
import type { Project } from '../project/project';
import { CARRIER, CARRIER_FIELD, carriedPacks, carrier } from './carried';
import { DefinitionsChange } from './definitions_event';
import { PackDialog } from './dialog';
import { blocksOf, readPack, writePack } from './format';
import type { Pack } from './format';
import { PackField } from './pack_field';

export class Packs {
  private dialog: PackDialog | null = null;
  private shown: Category[] = [];
  /** Those before the latest reply. */
  private replaced: Category[] = [];

  constructor(private readonly project: Project) {
    PackField.onOpen = this.showDialog.bind(this);
  }

  /** Gets the server's reply for a project before its blocks are loaded, and after each edit. */
  adopt(generated: Generated): void {
    this.replaced = this.shown;
    this.show(generated.packs ?? []);

    for (const text of generated.uncarried_packs ?? []) {
      const pack = readPack(text);
      if (pack) withoutUndo(this.carry.bind(this, pack));
    }
  }

  /** Call it between clearing the workspace and loading the project that was adopted last. */
  noteReplacing(): void {
    const { replaced, shown } = this;
    if (replaced.length + shown.length === 0) return;
    const run = (forward: boolean): void => {
      this.show(forward ? shown : replaced);
    };
    Blockly.Events.fire(new DefinitionsChange(this.project.workspace, run));
  }

  showDialog(): void {
    this.dialog ??= new PackDialog(this.project);
    this.dialog.show();
  }

  private show(categories: Category[]): void {
    // Rebuilding the toolbox would close its flyout.
    if (JSON.stringify(categories) !== JSON.stringify(this.shown))
      this.project.usePackBlocks(categories);
    this.shown = categories;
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
