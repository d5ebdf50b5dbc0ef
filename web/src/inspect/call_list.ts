// The OpenCL calls behind each host block. Selecting a block opens its calls.
import * as Blockly from 'blockly/core';
import { button, byId, create } from '../dom';
import { groupBy } from '../group_by';
import { t } from '../i18n';
import type { Call } from './replies';

const TITLE_LETTERS = 56;

function callLine(call: Call): HTMLElement {
  const parts = call.arguments.flatMap(({ name, value }, index) => [
    create('span', 'name', `${index > 0 ? ', ' : ''}${name}=`),
    value,
  ]);
  return create('li', '', create('b', '', call.function), '(', ...parts, ')');
}

export class CallList {
  private readonly entries = new Map<string | null, HTMLDetailsElement>();

  constructor(
    private readonly workspace: Blockly.WorkspaceSvg,
    private readonly selectBlock: (id: string | null) => void,
  ) {
    workspace.addChangeListener((event) => {
      if (!(event instanceof Blockly.Events.Selected) || !event.newElementId) return;
      const chosen = this.entries.get(event.newElementId);
      if (chosen) for (const entry of this.entries.values()) entry.open = entry === chosen;
    });
  }

  show(calls: Call[]): void {
    const byBlock = groupBy(calls, ({ block }) => block);
    this.entries.clear();
    for (const [id, own] of byBlock) this.entries.set(id, this.createEntry(id, own));
    byId('calls').replaceChildren(...this.entries.values());
  }

  private createEntry(id: string | null, calls: Call[]): HTMLDetailsElement {
    const block = this.workspace.getBlockById(id ?? '');
    const title = block?.toString(TITLE_LETTERS) ?? t('The program’s start and end');
    const entry = create(
      'details',
      '',
      create('summary', '', title, ' ', create('span', 'count', String(calls.length))),
      create('ol', '', ...calls.map(callLine)),
    );
    if (block) entry.append(button('link', t('Show the block'), this.selectBlock.bind(null, id)));
    return entry;
  }
}
