import * as Blockly from 'blockly/core';
import type { Catalogue } from '../blocks/catalogue';
import { defineBlocks } from '../blocks/define';
import { buildToolbox } from '../blocks/toolbox';
import { blocklyMessages } from '../i18n';

const MARGIN = 24;

type Region = Blockly.MetricsManager.ContainerRegion;

/** What is in view stays within reach. Otherwise adding or deleting a block could make it jump. */
class SteadyMetrics extends Blockly.MetricsManager {
  protected override getPaddedContent_(
    view: Region,
    content: Region,
  ): Record<'top' | 'bottom' | 'left' | 'right', number> {
    const padded = super.getPaddedContent_(view, content);
    return {
      top: Math.min(padded.top, view.top),
      left: Math.min(padded.left, view.left),
      bottom: Math.max(padded.bottom, view.top + view.height),
      right: Math.max(padded.right, view.left + view.width),
    };
  }
}

export function createWorkspace(
  container: HTMLElement,
  catalogue: Catalogue,
): Blockly.WorkspaceSvg {
  Blockly.setLocale(blocklyMessages());
  Blockly.ContextMenuItems.registerCommentOptions();
  defineBlocks(catalogue);
  const workspace = Blockly.inject(container, {
    toolbox: buildToolbox(catalogue.categories, []),
    plugins: { metricsManager: SteadyMetrics },
    renderer: 'zelos',
    // Otherwise the menus of a shadow block all answer to a click anywhere on it.
    rendererOverrides: { FIELD_DROPDOWN_NO_BORDER_RECT_SHADOW: false },
    theme: Blockly.Theme.defineTheme('blockcl', {
      name: 'blockcl',
      base: Blockly.Themes.Classic,
      componentStyles: { flyoutOpacity: 1 },
      fontStyle: { family: 'system-ui, sans-serif', weight: '500', size: 13 },
    }),
    // Without this, Blockly fetches its pictures from the internet.
    media: 'media/',
    sounds: false,
    trashcan: true,
    grid: { spacing: 32, length: 2, colour: '#8892a866' },
    move: { scrollbars: true, drag: true, wheel: true },
    zoom: { controls: true, wheel: true, startScale: 0.7, minScale: 0.3, maxScale: 2 },
  });
  new ResizeObserver(() => {
    if (container.clientWidth > 0) Blockly.svgResize(workspace);
  }).observe(container);
  return workspace;
}

/** Brings the top left corner of the blocks into view. */
export function scrollToStart(workspace: Blockly.WorkspaceSvg): void {
  Blockly.renderManagement.triggerQueuedRenders(workspace);
  const { left, top } = workspace.getBlocksBoundingBox();
  workspace.scroll(MARGIN - left * workspace.scale, MARGIN - top * workspace.scale);
}
