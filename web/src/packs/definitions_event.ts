// Undo brings back blocks as they were, so it must bring back the definitions of their types too.
import * as Blockly from 'blockly/core';

/** Belongs after the deletion of the old blocks, and before the creation of the new ones. */
export class DefinitionsChange extends Blockly.Events.Abstract {
  override type = 'pack_definitions';
  override isBlank = false;

  constructor(
    workspace: Blockly.Workspace,
    override readonly run: (forward: boolean) => void,
  ) {
    super();
    this.workspaceId = workspace.id;
  }
}
