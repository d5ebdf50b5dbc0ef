// Short texts that stand beside blocks, and move with them.
import * as Blockly from 'blockly/core';

const MAX_LETTERS = 60;
const [HEIGHT, PADDING, GAP] = [26, 9, 10];

export interface Badge {
  text: string;
  style?: 'current' | 'slow';
}

export class Badges {
  private badges = new Map<string, Badge>();
  private undo: (() => void)[] = [];

  constructor(private readonly workspace: Blockly.WorkspaceSvg) {
    workspace.addChangeListener(() => {
      if (this.badges.size > 0)
        void Blockly.renderManagement.finishQueuedRenders().then(this.draw.bind(this));
    });
  }

  /** By block id. */
  show(badges = new Map<string, Badge>()): void {
    this.badges = badges;
    this.draw();
  }

  /** Scrolls to the block, but leaves the keyboard where it is. */
  reveal(id: string | null): void {
    const block = this.workspace.getBlockById(id ?? '');
    if (!block || this.workspace.getParentSvg().clientWidth === 0) return;
    const { x, y } = block.getRelativeToSurfaceXY();
    const badge = block.getSvgRoot().querySelector<SVGGElement>(':scope > .badge');
    const right = block.outputConnection ? 0 : block.childlessWidth + GAP;
    const width = Math.max(block.childlessWidth, right + (badge?.getBBox().width ?? 0));
    const left = Math.max(
      0,
      width - this.workspace.getMetricsManager().getViewMetrics(true).width + 4 * GAP,
    );
    this.workspace.scrollBoundsIntoView(
      new Blockly.utils.Rect(y - HEIGHT, y + 3 * HEIGHT, x + left, x + width),
    );
  }

  private draw(): void {
    for (const undo of this.undo) undo();
    this.undo = [...this.badges].flatMap(([id, badge]) => {
      const block = this.workspace.getBlockById(id);
      return block ? this.attach(block, badge) : [];
    });
  }

  /** A statement has room to its right. A value, which has neighbours there, wears it on top. */
  private attach(block: Blockly.BlockSvg, { text, style }: Badge): () => void {
    const { createSvgElement } = Blockly.utils.dom;
    const { G, RECT, TEXT } = Blockly.utils.Svg;
    const [x, y] = block.outputConnection
      ? [GAP, -0.7 * HEIGHT]
      : [block.childlessWidth + GAP, Math.min(block.height / 2, 30) - 0.55 * HEIGHT];
    const group = createSvgElement(
      G,
      { class: `badge ${style ?? ''}`, transform: `translate(${x}, ${y})`, 'aria-hidden': 'true' },
      block.getSvgRoot(),
    );
    const box = createSvgElement(RECT, { height: HEIGHT, rx: HEIGHT / 2 }, group);
    const label = createSvgElement(TEXT, { x: PADDING, y: HEIGHT / 2 }, group);
    label.textContent = text.length > MAX_LETTERS ? `${text.slice(0, MAX_LETTERS)}…` : text;
    box.setAttribute('width', String(label.getComputedTextLength() + 2 * PADDING));
    if (style) block.addClass(`is-${style}`);
    return () => {
      group.remove();
      if (style) block.removeClass(`is-${style}`);
    };
  }
}
