// Below the inputs: a table's first rows with a tick for each column, or why a file was refused.
import type { TablePreview } from '../api';
import { button, create } from '../dom';
import { t } from '../i18n';
import type { InputFile } from './input_file';

function verdictOn(input: InputFile): string {
  if (input.columns === '')
    return t('Tick the columns that “{array}” takes.', { array: input.array });
  if (input.isBeingChecked) return t('Reading {file}…', { file: input.file.name });
  if (input.problem !== null || !input.shape) return input.problem ?? '';
  const size = t('“{array}” gets the size {size}.', {
    array: input.array,
    size: input.shape.join(' × '),
  });
  return input.leftOutLabels ? `${size} ${t('Columns without numbers are left out.')}` : size;
}

export class FilePreview {
  readonly element = create('section', { id: 'file-preview', hidden: true });
  shown: InputFile | null = null;
  private readonly verdict = create('p', { role: 'status' });
  private readonly field = create('input', { spellcheck: false });
  private readonly tools: HTMLElement;
  private readonly scroller = create('div', 'rows');
  /** What the scroller shows, so that a tick keeps the focus and the scrolling. */
  private drawn = '';

  constructor(
    private readonly onColumns: (input: InputFile) => void,
    private readonly onToggle: () => void,
  ) {
    this.element.ariaLabel = t('The input file');
    this.field.title = t('By heading or number, in the order that the array gets them');
    this.field.addEventListener('change', () => {
      this.change((input) => (input.columns = this.field.value.trim() || null));
    });
    const take = (wanted: (column: TablePreview['columns'][number]) => boolean): void => {
      this.change((input) => {
        input.take(
          input.table?.columns.flatMap((each, index) => (wanted(each) ? [index] : [])) ?? [],
        );
      });
    };
    this.tools = create(
      'div',
      'column-choice',
      create('label', '', t('Columns'), this.field),
      button(
        '',
        t('All numbers'),
        take.bind(null, ({ numbers }) => numbers),
      ),
      button(
        '',
        t('None'),
        take.bind(null, () => false),
      ),
    );
    const close = button({ className: 'quiet', ariaLabel: t('Close') }, '×', () => {
      this.show(null);
    });
    this.element.append(create('div', 'top', this.verdict, close), this.scroller, this.tools);
  }

  show(input: InputFile | null): void {
    this.shown = input;
    this.refresh();
    this.onToggle();
  }

  refresh(): void {
    const input = this.shown;
    this.element.hidden = !input;
    if (!input) return;
    const table = input.hasColumnsToChoose ? input.table : undefined;
    this.verdict.textContent = verdictOn(input);
    this.verdict.classList.toggle(
      'failed',
      input.problem !== null && !input.isBeingChecked && input.columns !== '',
    );
    this.tools.hidden = this.scroller.hidden = !table;
    if (!table) return;
    this.field.value = input.columns ?? '';
    this.field.placeholder = table.taken.map((index) => table.columns[index]?.key).join(',');
    const contents = JSON.stringify([table.columns, table.rows]);
    if (contents !== this.drawn) this.scroller.replaceChildren(this.draw(table));
    this.drawn = contents;
    for (const row of this.scroller.querySelectorAll('tr'))
      for (const [index, cell] of [...row.cells].entries()) {
        const isTaken = table.taken.includes(index);
        cell.classList.toggle('left-out', !isTaken);
        const tick = cell.querySelector('input');
        if (tick) tick.checked = isTaken;
      }
  }

  private change(edit: (input: InputFile) => unknown): void {
    if (!this.shown) return;
    edit(this.shown);
    this.shown.leftOutLabels = false;
    this.onColumns(this.shown);
  }

  private toggle(index: number): void {
    this.change((input) => {
      const taken = input.table?.taken ?? [];
      const others = taken.filter((each) => each !== index);
      // An order that was typed stays.
      const place = others.findIndex((each) => each > index);
      if (others.length === taken.length)
        others.splice(place < 0 ? others.length : place, 0, index);
      input.take(others);
    });
  }

  private draw({ columns, rows }: TablePreview): HTMLElement {
    const headings = columns.map(({ heading }, index) => {
      const tick = create('input', { type: 'checkbox' });
      tick.addEventListener('change', this.toggle.bind(this, index));
      const name = heading || t('column {number}', { number: index + 1 });
      return create('th', { scope: 'col' }, create('label', '', tick, name));
    });
    const body = rows.map((row) =>
      create('tr', '', ...columns.map((_, index) => create('td', '', row[index] ?? ''))),
    );
    return create(
      'table',
      'values',
      create('thead', '', create('tr', '', ...headings)),
      create('tbody', '', ...body),
    );
  }
}
