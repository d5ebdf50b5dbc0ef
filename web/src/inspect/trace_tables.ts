// The lower half of the Trace tab: all work-items, the steps of one, or memory.
import { byId, onClick } from '../dom';
import { t } from '../i18n';
import { columnsOf, itemRows } from './item_table';
import type { Column } from './item_table';
import { arraysOf, memoryRows } from './memory_table';
import type { TracedArray } from './replies';
import { RowTable } from './rows';
import { longText } from './trace';
import type { Item, Trace } from './trace';

const VIEWS = ['items', 'steps', 'memory'] as const;
type View = (typeof VIEWS)[number];

export interface Position {
  trace: Trace;
  item: Item;
  /** The last step that has been taken, from 0. */
  step: number;
}

/** It keeps the choice if the new list has it too. */
function fill(menu: HTMLSelectElement, labels: string[]): void {
  const chosen = menu.selectedOptions[0]?.text;
  menu.replaceChildren(...labels.map((label) => new Option(label, label, false, label === chosen)));
}

function phaseName(phase: number, last: number): string {
  if (phase === 0) return t('before barrier 1');
  return phase === last
    ? t('after barrier {from}', { from: phase })
    : t('from barrier {from} to {to}', { from: phase, to: phase + 1 });
}

export class TraceTables {
  private readonly table = new RowTable(byId('trace-table'), byId('trace-notes'));
  private readonly variableMenu = byId('trace-variable', HTMLSelectElement);
  private readonly arrayMenu = byId('trace-array', HTMLSelectElement);
  private readonly phaseMenu = byId('trace-phase', HTMLSelectElement);
  private view: View = 'items';
  private position: Position | undefined;
  private columns: Column[] = [];
  private arrays: TracedArray[] = [];

  constructor(
    private readonly pick: (id: number[]) => void,
    private readonly goTo: (step: number) => void,
  ) {
    for (const view of VIEWS) onClick(`trace-${view}`, this.choose.bind(this, view));
    for (const menu of [this.variableMenu, this.arrayMenu])
      menu.addEventListener('change', this.draw.bind(this));
    this.phaseMenu.addEventListener('change', () => {
      const steps = this.position?.item.steps ?? [];
      goTo(steps.filter(({ phase }) => phase <= this.phaseMenu.selectedIndex).length - 1);
    });
  }

  choose(view: View): void {
    this.view = view;
    this.draw();
  }

  show(position: Position): void {
    const before = this.position;
    const { trace, item, step } = (this.position = position);
    if (trace !== before?.trace) {
      this.columns = columnsOf(trace);
      this.arrays = arraysOf(trace);
      fill(this.variableMenu, [t('All variables'), ...this.columns.map(({ heading }) => heading)]);
      fill(
        this.arrayMenu,
        this.arrays.map(({ name, space }) => `${name} (${space})`),
      );
    }
    const isNewPhase = item.steps[step]?.phase !== before?.item.steps[before.step]?.phase;
    if (item !== before?.item || (isNewPhase && this.view === 'memory')) this.draw();
    else if (this.view === 'steps') this.table.point(step);
  }

  private draw(): void {
    if (!this.position) return;
    const { trace, item, step } = this.position;
    for (const view of VIEWS) byId(`trace-${view}`).ariaPressed = String(view === this.view);
    this.variableMenu.hidden = this.view !== 'items';
    this.arrayMenu.hidden = this.phaseMenu.hidden = this.view !== 'memory';
    if (this.view === 'items') {
      const chosen = this.columns[this.variableMenu.selectedIndex - 1];
      const onPick = (row: number): void => {
        this.pick(trace.items[row]?.id ?? []);
      };
      this.table.show({ ...itemRows(trace, this.columns, chosen), onPick });
      this.table.point(trace.items.indexOf(item));
    } else if (this.view === 'steps') {
      this.table.show({
        headings: [t('step'), t('what the work-item does')],
        count: item.steps.length,
        cells: (row) => [String(row + 1), item.steps[row] ? longText(item.steps[row]) : ''],
        notes: item.isCut
          ? [t('The trace was cut after these steps, and the work-item ran on.')]
          : [],
        onPick: this.goTo,
      });
      this.table.point(step);
    } else {
      this.drawMemory(this.position);
    }
  }

  private drawMemory({ trace, item, step }: Position): void {
    const array = this.arrays[this.arrayMenu.selectedIndex];
    const last = item.steps.at(-1)?.phase ?? 0;
    const phase = array?.space === 'local' && last > 0 ? item.steps[step]?.phase : undefined;
    this.phaseMenu.hidden = phase === undefined;
    if (phase !== undefined) {
      fill(
        this.phaseMenu,
        Array.from({ length: last + 1 }, (_, each) => phaseName(each, last)),
      );
      this.phaseMenu.selectedIndex = phase;
    }
    this.table.show(
      array
        ? memoryRows(trace, array, item, phase)
        : { headings: [t('These work-items use no array.')], count: 0, cells: () => [] },
    );
  }
}
