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
    const { width } = this.workspace.getMetricsManager().getViewMetrics(true);
    const right = x + Math.min(block.childlessWidth, width / 2);
    this.workspace.scrollBoundsIntoView(
      new Blockly.utils.Rect(y - 3 * HEIGHT, y + 5 * HEIGHT, x - 2 * HEIGHT, right),
    );
  }

  private draw(): void {
    for (const undo of this.undo) undo();
    this.undo = [...this.badges].flatMap(([id, badge]) => {
      const block = this.workspace.getBlockById(id);
      return block ? this.attach(block, badge) : [];
    });
  }

  /** To the right of a statement, as far as that is in view. A value has neighbours there. */
  private placeOn(block: Blockly.BlockSvg, width: number): [number, number] {
    if (block.outputConnection) return [GAP, -0.7 * HEIGHT];
    const view = this.workspace.getMetricsManager().getViewMetrics(true);
    const room = view.left + view.width - block.getRelativeToSurfaceXY().x - width - 2 * GAP;
    return [
      Math.max(Math.min(block.childlessWidth + GAP, room), GAP),
      Math.min(block.height / 2, 30) - 0.55 * HEIGHT,
    ];
  }

  private attach(block: Blockly.BlockSvg, { text, style }: Badge): () => void {
    const { createSvgElement } = Blockly.utils.dom;
    const { G, RECT, TEXT } = Blockly.utils.Svg;
    const attributes = { class: `badge ${style ?? ''}`, 'aria-hidden': 'true' };
    const group = createSvgElement(G, attributes, block.getSvgRoot());
    const box = createSvgElement(RECT, { height: HEIGHT, rx: HEIGHT / 2 }, group);
    const label = createSvgElement(TEXT, { x: PADDING, y: HEIGHT / 2 }, group);
    label.textContent = text.length > MAX_LETTERS ? `${text.slice(0, MAX_LETTERS)}…` : text;
    const width = label.getComputedTextLength() + 2 * PADDING;
    box.setAttribute('width', String(width));
    group.setAttribute('transform', `translate(${this.placeOn(block, width).join()})`);
    if (style) block.addClass(`is-${style}`);
    return () => {
      group.remove();
      if (style) block.removeClass(`is-${style}`);
    };
  }
}
