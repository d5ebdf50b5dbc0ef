// The block as it will look, and the code that it gives.
import * as Blockly from 'blockly/core';
import { SIDES } from '../api';
import type { BlockEntry } from '../blocks/catalogue';
import { defaultInputs } from '../blocks/toolbox';
import { create } from '../dom';
import { t } from '../i18n';
import type { TestCompile } from './test_compile';

const PREVIEW_TYPE = 'pack-preview'; // no pack can have this type
const PADDING = 16;

export class PreviewPane {
  private readonly canvas = create('div', { className: 'pack-canvas', inert: true });
  private readonly picture = create('div', 'pack-picture', this.canvas);
  private readonly listings = {
    host: create('pre', { tabIndex: 0 }),
    kernel: create('pre', { tabIndex: 0 }),
  };
  private workspace: Blockly.WorkspaceSvg | null = null;

  readonly element = create(
    'div',
    'pack-preview',
    create('h3', '', t('Preview')),
    this.picture,
    create('h3', '', t('In host.cpp')),
    this.listings.host,
    create('h3', '', t('In kernel.cl')),
    this.listings.kernel,
  );

  constructor(private readonly editor: Blockly.WorkspaceSvg) {
    this.picture.role = 'img';
    this.picture.ariaLabel = t('Preview');
  }

  /** If the block cannot be drawn, its last picture stays, faded. */
  show({ fault, entry, code }: TestCompile): void {
    this.element.classList.toggle('is-stale', !entry);
    if (entry) this.draw(entry);
    for (const side of SIDES) {
      const note = fault
        ? t('Mend the fault to see the code.')
        : t('The block cannot be used here.');
      const text = fault ? null : code[side];
      this.listings[side].textContent = text ?? note;
      this.listings[side].classList.toggle('is-absent', text === null);
    }
  }

  clear(): void {
    this.workspace?.dispose();
    this.workspace = null;
    this.canvas.replaceChildren();
    Blockly.common.setMainWorkspace(this.editor);
  }

  private draw(entry: BlockEntry): void {
    const { renderer, rendererOverrides, pathToMedia } = this.editor.options;
    const workspace = (this.workspace ??= Blockly.inject(this.canvas, {
      renderer,
      rendererOverrides: rendererOverrides ?? {},
      theme: this.editor.getTheme(),
      media: pathToMedia,
      sounds: false,
      move: { scrollbars: false, drag: false, wheel: false },
    }));
    Blockly.common.setMainWorkspace(this.editor);
    Blockly.Blocks[PREVIEW_TYPE] = {
      init(this: Blockly.Block): void {
        this.jsonInit(entry);
      },
    };
    const inputs = defaultInputs(entry);
    Blockly.Events.disable();
    try {
      workspace.clear();
      const block = Blockly.serialization.blocks.append({ type: PREVIEW_TYPE, inputs }, workspace);
      if (block instanceof Blockly.BlockSvg) this.centre(workspace, block);
      this.picture.ariaLabel = block.toString();
    } finally {
      Blockly.Events.enable();
    }
  }

  private centre(workspace: Blockly.WorkspaceSvg, block: Blockly.BlockSvg): void {
    Blockly.svgResize(workspace);
    Blockly.renderManagement.triggerQueuedRenders(workspace);
    const { width, height } = block.getHeightWidth();
    const { clientWidth, clientHeight } = this.canvas;
    const room = (length: number): number => length - 2 * PADDING;
    const scale = Math.min(0.9, room(clientWidth) / width, room(clientHeight) / height);
    workspace.setScale(scale);
    workspace.translate((clientWidth - width * scale) / 2, (clientHeight - height * scale) / 2);
  }
}
