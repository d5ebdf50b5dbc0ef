// Puts a tuning's winner into the blocks.
import * as Blockly from 'blockly/core';
import { shadowFor } from '../blocks/catalogue';
import { asOneStep } from '../blocks/mutation';
import { AXES } from '../blocks/xml';
import type { Edit } from './replies';

type State = Blockly.serialization.blocks.State;

function sizeState(sizes: number[]): State {
  if (sizes.length === 1) return shadowFor(sizes[0] ?? 1);
  const inputs = AXES.slice(-sizes.length).map(
    (name, axis) => [name, { shadow: shadowFor(sizes[axis] ?? 1) }] as const,
  );
  return { type: `shape_${sizes.length}d`, inputs: Object.fromEntries(inputs) };
}

function valueState(value: string): State {
  return ['true', 'false'].includes(value)
    ? { type: 'logic_boolean', fields: { BOOL: value.toUpperCase() } }
    : { type: 'math_number', fields: { NUM: value } };
}

/** In place of what the socket holds. */
function plug(owner: Blockly.Block, socket: string, state: State): Blockly.Block {
  const old = owner.getInputTargetBlock(socket);
  if (old && !old.isShadow()) old.dispose(false);
  const block = Blockly.serialization.blocks.append(state, owner.workspace, { recordUndo: true });
  if (block.outputConnection) owner.getInput(socket)?.connection?.connect(block.outputConnection);
  return block;
}

/** The loop's “in groups of” block, which is put around its size if it has none. */
function groupingOf(loop: Blockly.Block): Blockly.Block {
  const type = 'shape_in_groups';
  const shape = loop.getInputTargetBlock('SHAPE');
  if (shape?.type === type) return shape;
  // A shadow cannot move, so it is copied.
  const shadow = shape?.isShadow() && Blockly.serialization.blocks.save(shape, { saveIds: false });
  const moved = shadow ? null : shape?.outputConnection;
  moved?.disconnect();
  const inputs = { ...(shadow && { SHAPE: { shadow } }), GROUP: { shadow: shadowFor(64) } };
  const grouping = plug(loop, 'SHAPE', { type, inputs });
  if (moved) grouping.getInput('SHAPE')?.connection?.connect(moved);
  return grouping;
}

/** As one step of Undo. Returns those that no block could take. */
export function applyEdits(workspace: Blockly.Workspace, edits: Edit[]): Edit[] {
  const left: Edit[] = [];
  asOneStep(() => {
    for (const edit of edits) {
      const block = workspace.getBlockById(edit.block ?? '');
      if (block && edit.kind === 'group')
        plug(block.getInput('GROUP') ? block : groupingOf(block), 'GROUP', sizeState(edit.sizes));
      else if (block && edit.kind === 'value') plug(block, 'VALUE', valueState(edit.value));
      else if (edit.kind === 'field' && block?.getField(edit.field))
        block.setFieldValue(edit.value, edit.field);
      else left.push(edit);
    }
  });
  return left;
}
