// The user's own blocks in the editor. docs/packs.md describes them.
import * as Blockly from 'blockly/core';
import type { Generated } from '../api';
import type { Category } from '../blocks/catalogue';
import { withoutUndo } from '../blocks/mutation';
import { element } from '../blocks/xml';
import { CARRIER, CARRIER_FIELD, carriedPacks, carrier } from './carried';
import { PackDialog } from './dialog';
import { blocksOf, readPack, writePack } from './format';
import type { Pack } from './format';
import { PackField } from './pack_field';

/** What packs need of the editor. */
export interface PackHost {
  workspace: Blockly.WorkspaceSvg;
  /** The project as it would be saved. */
  xml(): string;
  /**
   * Replaces the project, as one step of Undo. Throws, and changes nothing, if it cannot.
   * `isOwn` says that the user made the change here, so it brings no one else's code.
   */
  load(xml: string, isOwn: boolean): Promise<unknown>;
  /** Defines these blocks, and shows them in the toolbox in place of the last call's. */
  useCategories(categories: Category[]): void;
}

export class Packs {
  private dialog: PackDialog | null = null;
  private shownCategories = '[]';

  constructor(readonly host: PackHost) {
    PackField.onOpen = () => void this.showDialog();
  }

  /** Gets the server's reply for a project before its blocks are loaded, and after each edit. */
  adopt(generated: Generated & { uncarried_packs?: string[] }): void {
    const categories = JSON.stringify(generated.packs ?? []);
    // Rebuilding the toolbox would close its flyout.
    if (categories !== this.shownCategories) this.host.useCategories(generated.packs ?? []);
    this.shownCategories = categories;
    for (const text of generated.uncarried_packs ?? []) {
      const pack = readPack(text);
      if (pack) withoutUndo(this.carry.bind(this, pack));
    }
  }

  showDialog(): Promise<void> {
    this.dialog ??= new PackDialog(this.host);
    this.dialog.show();
    return Promise.resolve();
  }

  /** Puts a pack from --blocks into the project, once a block of it is on the workspace. */
  private carry(pack: Pack): void {
    const { workspace } = this.host;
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
