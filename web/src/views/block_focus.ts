// Keeps the keyboard on the block that was chosen last.
//
// Blockly raises a block one frame after it gets the focus, by taking the stacks above it out of the
// page and putting them back. On a busy machine the user may have chosen one of those by then, and
// an element that leaves the page loses the focus. Every shortcut would then be dead.
import * as Blockly from 'blockly/core';

export function keepFocusWhileRaising(): void {
  const { prototype } = Blockly.BlockSvg;
  // eslint-disable-next-line @typescript-eslint/unbound-method -- It is called with its block below.
  const raiseInNextFrame = prototype.moveSvgRootToFront;
  prototype.moveSvgRootToFront = function (blockOnly): void {
    const manager = Blockly.getFocusManager();
    let focused: Blockly.IFocusableNode | null = null;
    // The callbacks of a frame run in the order in which they were requested.
    requestAnimationFrame(() => (focused = manager.getFocusedNode()));
    raiseInNextFrame.call(this, blockOnly);
    requestAnimationFrame(() => {
      if (focused && document.activeElement === document.body) manager.focusNode(focused);
    });
  };
}
