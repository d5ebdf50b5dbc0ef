// A table of short texts that makes only the rows in view.
import { create } from '../dom';

const ROW_PIXELS = 24;
const SAMPLED_ROWS = 200;
const MAX_LETTERS = 400;

export interface Rows {
  headings: string[];
  count: number;
  cells: (row: number) => string[];
  /** Sentences that say what the table lacks. */
  notes?: string[];
  onPick?: (row: number) => void;
}

export class RowTable {
  private rows: Rows = { headings: [], count: 0, cells: () => [] };
  private current = -1;
  private readonly head = create('tr');
  private readonly body = create('tbody');
  private readonly table = create('table', 'values', create('thead', '', this.head), this.body);

  constructor(
    private readonly scroller: HTMLElement,
    private readonly notes: HTMLElement,
  ) {
    scroller.append(this.table);
    scroller.addEventListener('scroll', this.draw.bind(this));
    new ResizeObserver(this.draw.bind(this)).observe(scroller);
    this.body.addEventListener('click', ({ target }) => {
      const row = target instanceof Element ? target.closest('tr')?.dataset.row : undefined;
      if (row !== undefined) this.rows.onPick?.(Number(row));
    });
  }

  show(rows: Rows): void {
    this.rows = rows;
    this.current = -1;
    this.notes.textContent = rows.notes?.join(' ') ?? '';
    const count = Math.min(rows.count, SAMPLED_ROWS);
    // The widths come from a sample, so that they stay as they are while it scrolls.
    const samples = Array.from({ length: count }, (_, i) =>
      rows.cells(Math.ceil(((i + 1) * rows.count) / count) - 1),
    );
    this.head.replaceChildren(
      ...rows.headings.map((heading, column) => {
        const cell = create('th', '', heading);
        const letters = Math.max(...samples.map((cells) => cells[column]?.length ?? 0), 1);
        cell.style.minWidth = `${Math.min(letters, MAX_LETTERS)}ch`;
        return cell;
      }),
    );
    this.table.classList.toggle('pickable', rows.onPick !== undefined);
    this.draw();
  }

  /** Marks the row, and brings it into view. */
  point(row: number): void {
    this.current = row;
    const { scrollTop, clientHeight } = this.scroller;
    const top = row * ROW_PIXELS;
    if (row >= 0 && (top < scrollTop || top + 2 * ROW_PIXELS > scrollTop + clientHeight))
      this.scroller.scrollTop = top - clientHeight / 2;
    this.draw();
  }

  private draw(): void {
    const { count, cells } = this.rows;
    const inView = Math.min(Math.ceil(this.scroller.clientHeight / ROW_PIXELS) + 1, count);
    const first = Math.min(Math.floor(this.scroller.scrollTop / ROW_PIXELS), count - inView);
    this.table.style.marginBlock = [first, count - first - inView]
      .map((rows) => `${rows * ROW_PIXELS}px`)
      .join(' ');
    this.body.replaceChildren(
      ...Array.from({ length: inView }, (_, i) => {
        const texts = cells(first + i).map((text) => text.slice(0, MAX_LETTERS));
        const row = create(
          'tr',
          first + i === this.current ? 'current' : '',
          ...texts.map((text) => create('td', '', text)),
        );
        row.dataset.row = String(first + i);
        return row;
      }),
    );
  }
}
