// host.cpp and kernel.cl, and their link with the blocks.
import * as Blockly from 'blockly/core';
import type { Diagnostic, Generated, Side } from '../api';
import { download } from '../bytes';
import { byId, create, onClick } from '../dom';
import { t } from '../i18n';
import type { Views } from '../views/layout';
import { attempt, showToast } from '../views/toast';
import { CodeFile } from './code_file';

const SIDES = ['host', 'kernel'] as const;
const FILE_NAMES = { host: 'host.cpp', kernel: 'kernel.cl' };

export class CodePanel {
  private readonly files: Record<Side, CodeFile>;
  private side: Side = 'host';
  private pointedAt: string | null = null;
  private selected: string | null = null;

  constructor(
    private readonly workspace: Blockly.WorkspaceSvg,
    private readonly views: Views,
    selectBlock: (id: string) => void,
  ) {
    const file = (side: Side): CodeFile =>
      new CodeFile(byId(`${side}-code`, HTMLElement), FILE_NAMES[side], (block) => {
        this.selected = block;
        this.light(false);
        if (views.current === 'split') selectBlock(block);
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
      attempt(async () => {
        await navigator.clipboard.writeText(this.files[this.side].text);
        showToast(t('{file} is copied.', { file: FILE_NAMES[this.side] }));
      }),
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
    const misfits = plain?.diagnostics.filter(({ code }) => code === 'needs-runtime') ?? [];
    byId('plain-notes', HTMLElement).replaceChildren(
      ...[...new Set(misfits.map(({ message }) => message))].map((text) => create('li', '', text)),
    );
    this.light(false);
  }

  underline(diagnostics: Diagnostic[]): void {
    for (const side of SIDES) this.files[side].underline(diagnostics);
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
    if (follows && this.views.current === 'split' && holders[0] && !holders.includes(this.side))
      this.showSide(holders[0]);
    for (const side of SIDES) this.files[side].light(block, follows);
  }

  private showSide(chosen: Side): void {
    this.side = chosen;
    byId('view-code', HTMLElement).dataset.side = chosen;
    for (const side of SIDES) {
      byId(`${side}-code`, HTMLElement).hidden = side !== chosen;
      byId(`show-${side}`, HTMLElement).ariaPressed = String(side === chosen);
    }
  }
}
