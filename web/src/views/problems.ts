// Diagnostics, on their blocks and in a list.
import * as Blockly from 'blockly/core';
import type { Diagnostic } from '../api';
import { button, byId, create } from '../dom';
import { t } from '../i18n';
import { mendLabel } from '../inspect/mends';
import type { Mend } from '../inspect/replies';

const BUBBLE_COLUMNS = 50;

export class Problems {
  private unmark: (() => void)[] = [];
  private shown = '';

  constructor(
    private readonly workspace: Blockly.WorkspaceSvg,
    private readonly selectBlock: (id: string) => void,
    private readonly mend: (mend: Mend) => void,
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
    const { severity, message, mend } = diagnostic;
    const text = create('button', 'message', label, ' ', message);
    const [block, other] = blocksOf(diagnostic);
    if (block !== undefined) text.addEventListener('click', this.selectBlock.bind(null, block));
    const actions = create('div', 'actions');
    if (mend) actions.append(button('mend', mendLabel(mend), this.mend.bind(null, mend)));
    if (other !== undefined)
      actions.append(
        button('quiet', t('Show the other block'), this.selectBlock.bind(null, other)),
      );
    return create('li', severity, text, actions);
  }
}

function blocksOf({ block, others = [] }: Diagnostic): string[] {
  return block === null ? others : [block, ...others];
}

/** A socket's default is part of its owner, and has no room for an icon. */
function nearestMovable(block: Blockly.BlockSvg): Blockly.BlockSvg {
  const parent = block.getParent();
  return block.isShadow() && parent ? nearestMovable(parent) : block;
}
