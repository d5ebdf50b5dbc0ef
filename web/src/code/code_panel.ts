// host.cpp and kernel.cl, and their link with the blocks.
import * as Blockly from 'blockly/core';
import type { Diagnostic, Generated, Side } from '../api';
import { FILE_NAMES, SIDES } from '../api';
import { download } from '../bytes';
import { button, byId, create, onClick } from '../dom';
import { t } from '../i18n';
import type { Views } from '../views/layout';
import { copyText } from '../views/clipboard';
import { attempt } from '../views/toast';
import { CodeFile } from './code_file';

const MISFIT_LETTERS = 36;

export class CodePanel {
  private readonly files: Record<Side, CodeFile>;
  private side: Side = 'host';
  private pointedAt: string | null = null;
  private selected: string | null = null;
  private marked: Blockly.BlockSvg | null = null;

  constructor(
    private readonly workspace: Blockly.WorkspaceSvg,
    private readonly views: Views,
    private readonly selectBlock: (id: string) => void,
  ) {
    const file = (side: Side): CodeFile =>
      new CodeFile(byId(`${side}-code`), FILE_NAMES[side], (block, byKey) => {
        this.selected = block;
        this.light(false);
        if (byKey) selectBlock(block);
        else this.mark(block);
      });
    this.files = { host: file('host'), kernel: file('kernel') };
    for (const side of SIDES) {
      onClick(`show-${side}`, () => {
        if (views.current === 'split') this.showSide(side);
        else views.show(side);
      });
    }
    views.onChange(() => {
      if (views.current === 'host' || views.current === 'kernel') this.showSide(views.current);
    });
    onClick('copy-code', () =>
      attempt(() =>
        copyText(
          this.files[this.side].text,
          t('{file} is copied.', { file: FILE_NAMES[this.side] }),
        ),
      ),
    );
    onClick('download-code', () => {
      download(FILE_NAMES[this.side], new Blob([this.files[this.side].text]));
    });
    this.followBlocks();
    this.showSide(this.side);
  }

  show(generated: Generated, plain: Generated | null): void {
    const host = plain ?? generated;
    this.files.host.show(host.host, host.map.host);
    this.files.kernel.show(generated.kernel, generated.map.kernel);
    this.showMisfits(plain?.diagnostics ?? []);
    this.light(false);
  }

  /** Only the split view turns. */
  turnTo(side: Side): void {
    if (this.views.current === 'split') this.showSide(side);
  }

  underline(diagnostics: Diagnostic[]): void {
    for (const side of SIDES) this.files[side].underline(diagnostics);
  }

  /** Selects it but leaves the keyboard in the code, where Backspace must not delete a block. */
  private mark(id: string | null): void {
    if (this.marked && this.marked !== Blockly.getSelected() && !this.marked.isDeadOrDying())
      this.marked.removeSelect();
    this.marked = id === null ? null : this.workspace.getBlockById(id);
    this.marked?.addSelect();
    if (this.marked && this.views.current === 'split')
      this.workspace.scrollBoundsIntoView(this.marked.getBoundingRectangleWithoutChildren());
  }

  private showMisfits(diagnostics: Diagnostic[]): void {
    const ids = new Set(
      diagnostics.filter(({ code }) => code === 'needs-runtime').map(({ block }) => block ?? ''),
    );
    const blocks = [...ids].flatMap((id) => this.workspace.getBlockById(id) ?? []);
    const heading = t('These blocks need the runtime, so this program has no plain form:');
    const links = blocks.map((block) =>
      button('', block.toString(MISFIT_LETTERS), this.selectBlock.bind(null, block.id)),
    );
    byId('plain-notes').replaceChildren(
      ...(ids.size > 0 ? [create('p', '', heading), ...links] : []),
    );
  }

  private followBlocks(): void {
    const pointAt = (id: string | null): void => {
      if (id === this.pointedAt || this.workspace.isDragging()) return;
      this.pointedAt = id;
      this.light(id !== null);
    };
    const svg = this.workspace.getParentSvg();
    svg.addEventListener('pointerover', ({ target }) => {
      pointAt(
        target instanceof Element
          ? (target.closest<SVGElement>('[data-id]')?.dataset.id ?? null)
          : null,
      );
    });
    svg.addEventListener('pointerleave', pointAt.bind(null, null));
    this.workspace.addChangeListener((event) => {
      if (!(event instanceof Blockly.Events.Selected) || event.newElementId === this.selected)
        return;
      // Clicking the code takes the focus from a block, which is no reason to forget the click.
      if (!event.newElementId && this.marked) return;
      this.mark(null);
      this.selected = event.newElementId ?? null;
      this.light(true);
    });
  }

  /** A block with no code of its own, such as a size, stands for the block around it. */
  private nearestWithCode(id: string | null): string | null {
    let block = id === null ? null : this.workspace.getBlockById(id);
    while (block && SIDES.every((side) => this.files[side].spansOf(block?.id ?? null).length === 0))
      block = block.getSurroundParent();
    return block?.id ?? null;
  }

  private light(follows: boolean): void {
    const block = this.nearestWithCode(this.pointedAt ?? this.selected);
    const holders = SIDES.filter((side) => this.files[side].spansOf(block).length > 0);
    // A kernel that is being edited stays in view.
    const mayTurn = this.views.current === 'split' && !byId('kernel-editing').offsetParent;
    if (follows && mayTurn && holders[0] && !holders.includes(this.side)) this.showSide(holders[0]);
    for (const side of SIDES) this.files[side].light(block, follows);
  }

  private showSide(chosen: Side): void {
    this.side = chosen;
    byId('view-code').dataset.side = chosen;
    for (const side of SIDES) {
      byId(`${side}-code`).hidden = side !== chosen;
      byId(`show-${side}`).ariaPressed = String(side === chosen);
    }
  }
}
