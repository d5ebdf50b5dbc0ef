// Diagnostics, on their blocks and in a list.
import * as Blockly from 'blockly/core';
import type { Diagnostic } from '../api';
import { button, byId, create } from '../dom';
import { t } from '../i18n';
import { mendLabel } from '../inspect/mends';
import type { Mend } from '../inspect/replies';

const BUBBLE_COLUMNS = 50;

interface Actions {
  selectBlock: (id: string) => void;
  mend: (mend: Mend) => void;
  trace: (finding: Diagnostic) => void;
}

export class Problems {
  private unmark: (() => void)[] = [];
  private shown = '';

  constructor(
    private readonly workspace: Blockly.WorkspaceSvg,
    private readonly actions: Actions,
  ) {}

  show(diagnostics: Diagnostic[]): void {
    const errorsFirst = [...diagnostics].sort((a, b) => a.severity.localeCompare(b.severity));
    for (const undo of this.unmark) undo();
    this.unmark = errorsFirst.flatMap((diagnostic, index) =>
      blocksOf(diagnostic).flatMap((id) => this.mark(id, diagnostic, String(index))),
    );

    // Rebuilding an unchanged list would swallow a click that is under way.
    if (this.shown === JSON.stringify(errorsFirst)) return;
    this.shown = JSON.stringify(errorsFirst);
    byId('problems', HTMLUListElement).replaceChildren(
      ...errorsFirst.map(this.listItem.bind(this)),
    );
    byId('problems-panel').hidden = diagnostics.length === 0;
  }

  private mark(id: string, diagnostic: Diagnostic, key: string): (() => void)[] {
    const block = this.workspace.getBlockById(id);
    if (!block || diagnostic.isOld) return [];
    const owner = nearestMovable(block);
    block.addClass(`has-${diagnostic.severity}`);
    owner.setWarningText(Blockly.utils.string.wrap(diagnostic.message, BUBBLE_COLUMNS), key);
    return [
      () => {
        block.removeClass(`has-${diagnostic.severity}`);
        if (!owner.isDeadOrDying()) owner.setWarningText(null);
      },
    ];
  }

  private listItem(diagnostic: Diagnostic): HTMLLIElement {
    const { selectBlock } = this.actions;
    const { severity, message, mend, trace, isOld } = diagnostic;
    const text = create(
      'button',
      'message',
      create('strong', '', labelOf(diagnostic)),
      ' ',
      message,
    );
    const [block, other] = blocksOf(diagnostic);
    if (block !== undefined) text.addEventListener('click', selectBlock.bind(null, block));
    const row = create('div', 'actions');
    if (mend) row.append(button('mend', mendLabel(mend), this.actions.mend.bind(null, mend)));
    if (trace)
      row.append(
        button('trace', t('Show in the trace'), this.actions.trace.bind(null, diagnostic)),
      );
    if (other !== undefined)
      row.append(button('quiet', t('Show the other block'), selectBlock.bind(null, other)));
    return create('li', isOld ? 'old' : severity, text, row);
  }
}

function labelOf({ severity, isOld }: Diagnostic): string {
  if (isOld) return t('Out of date:');
  return severity === 'error' ? t('Error:') : t('Warning:');
}

function blocksOf({ block, others = [] }: Diagnostic): string[] {
  return block === null ? others : [block, ...others];
}

/** A socket's default is part of its owner, and has no room for an icon. */
function nearestMovable(block: Blockly.BlockSvg): Blockly.BlockSvg {
  const parent = block.getParent();
  return block.isShadow() && parent ? nearestMovable(parent) : block;
}
