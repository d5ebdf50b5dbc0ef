// The search box above the toolbox.
import * as Blockly from 'blockly/core';
import type { Category } from '../blocks/catalogue';
import { findBlocks } from '../blocks/search';
import { byId } from '../dom';
import { t } from '../i18n';

export function startBlockSearch(
  workspace: Blockly.WorkspaceSvg,
  categories: () => Category[],
): void {
  const box = byId('block-search', HTMLInputElement);
  const show = (): void => {
    const flyout = workspace.getFlyout();
    workspace.getToolbox()?.clearSelection();
    if (!box.value.trim()) {
      flyout?.hide();
      return;
    }
    const found = findBlocks(categories(), box.value);
    flyout?.show(found.length > 0 ? found : [{ kind: 'label', text: t('No block matches') }]);
    flyout?.scrollToStart();
  };
  workspace.addChangeListener((event) => {
    if (event instanceof Blockly.Events.BlockDrag && event.isStart) workspace.getFlyout()?.hide();
  });
  box.addEventListener('input', show);
  box.addEventListener('focus', show);
  box.addEventListener('keydown', (event) => {
    const first = workspace.getFlyout()?.getWorkspace().getTopBlocks(true)[0];
    if (!['Enter', 'ArrowDown'].includes(event.key) || !box.value.trim() || !first) return;
    event.preventDefault();
    Blockly.getFocusManager().focusNode(first);
  });
}
