import type * as Blockly from 'blockly/core';
import type { Generated } from '../api';
import type { Category } from '../blocks/catalogue';

/** What packs need of the editor. */
export interface PackHost {
  workspace: Blockly.WorkspaceSvg;
  /** The project as it would be saved. */
  xml(): string;
  /** Replaces the project, as one step of Undo. Throws, and changes nothing, if it cannot. */
  load(xml: string): Promise<void>;
  /** Defines these blocks, and shows them in the toolbox in place of the last call's. */
  useCategories(categories: Category[]): void;
}

export class Packs {
  constructor(readonly host: PackHost) {}

  /** Gets the server's reply for a project before its blocks are loaded, and after each edit. */
  adopt(generated: Generated): void {
    if (generated.packs) this.host.useCategories(generated.packs);
  }

  showDialog(): Promise<void> {
    return Promise.resolve();
  }
}
