// Diagnostics, on their blocks and in a list.
import * as Blockly from 'blockly/core';
import type { Diagnostic } from '../api';
import { byId, create } from '../dom';
import { t } from '../i18n';

const BUBBLE_COLUMNS = 50;

export class Problems {
  private unmark: (() => void)[] = [];
  private shown = '';

  constructor(
    private readonly workspace: Blockly.WorkspaceSvg,
    private readonly selectBlock: (id: string) => void,
  ) {}

  show(diagnostics: Diagnostic[]): void {
    const errorsFirst = [...diagnostics].sort((a, b) => a.severity.localeCompare(b.severity));
    for (const undo of this.unmark) undo();
    this.unmark = errorsFirst.flatMap((diagnostic, index) => this.mark(diagnostic, String(index)));

    // Rebuilding an unchanged list would swallow a click that is under way.
    if (this.shown === JSON.stringify(errorsFirst)) return;
    this.shown = JSON.stringify(errorsFirst);
    byId('problems', HTMLUListElement).replaceChildren(
      ...errorsFirst.map(this.listItem.bind(this)),
    );
    byId('problems-panel', HTMLElement).hidden = diagnostics.length === 0;
  }

  private blockOf({ block }: Diagnostic): Blockly.BlockSvg | null {
    return block === null ? null : this.workspace.getBlockById(block);
  }

  private mark(diagnostic: Diagnostic, key: string): (() => void)[] {
    const block = this.blockOf(diagnostic);
    if (!block) return [];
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
    const label = create(
      'strong',
      '',
      diagnostic.severity === 'error' ? t('Error:') : t('Warning:'),
    );
    const button = create('button', diagnostic.severity, label, ' ', diagnostic.message);
    button.addEventListener('click', () => {
      if (diagnostic.block !== null) this.selectBlock(diagnostic.block);
    });
    return create('li', '', button);
  }
}

/** A socket's default is part of its owner, and has no room for an icon. */
function nearestMovable(block: Blockly.BlockSvg): Blockly.BlockSvg {
  const parent = block.getParent();
  return block.isShadow() && parent ? nearestMovable(parent) : block;
}
