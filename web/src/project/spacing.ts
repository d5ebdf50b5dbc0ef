// Keeps stacks off each other. The server does not know how large a block is drawn.
import * as Blockly from 'blockly/core';

export const GAP = 32;
/** A warning's icon widens a block later. */
const ICON_ROOM = 40;
/** Stacks run in the order of y + TILT * x. */
const TILT = Math.sin((Blockly.Workspace.SCAN_ANGLE * Math.PI) / 180);

type Box = Blockly.utils.Rect;
type InLine = (upper: Box, lower: Box) => boolean;

export const shareColumns: InLine = (upper, lower) =>
  upper.left < lower.right + ICON_ROOM && lower.left < upper.right + ICON_ROOM;

/** True of stacks that a program placed, and hardly ever of those that were dragged. */
export const shareLeftEdge: InLine = (upper, lower) => upper.left === lower.left;

const rank = ({ top, left }: Box): number => top + TILT * left;

/** Moves each stack or comment down past those in line with it that it crowds. The order stays. */
export function separateStacks(
  workspace: Blockly.WorkspaceSvg,
  areInLine: InLine,
  leastGap = 0,
): void {
  Blockly.renderManagement.triggerQueuedRenders(workspace);
  const stacks = workspace
    .getTopBoundedElements()
    .map((stack) => ({ stack, box: stack.getBoundingRectangle() }))
    .sort((a, b) => rank(a.box) - rank(b.box));
  const placed: Box[] = [];
  for (const { stack, box } of stacks) {
    const previous = placed.at(-1);
    let drop =
      previous && rank(previous) > rank(box) ? Math.ceil(rank(previous) - rank(box)) + 1 : 0;
    const above = placed.filter((other) => areInLine(other, box)).sort((a, b) => a.top - b.top);
    for (const { top, bottom } of above)
      if (box.top + drop < bottom + leastGap && top < box.bottom + drop)
        drop = Math.ceil(bottom + GAP - box.top);
    if (drop > 0) stack.moveBy(0, drop);
    placed.push(stack.getBoundingRectangle());
  }
}
