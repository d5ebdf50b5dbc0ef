// A table that makes only the cells in view, so that its size does not matter.
import { create } from '../dom';
import { t } from '../i18n';
import { formatValue } from './npy';
import { whenShown } from './sheet';
import type { Sheet, View } from './sheet';

const ROW_PIXELS = 24;
const LETTER_PIXELS = 7.6;
const PADDING_PIXELS = 18;
/** Browsers cap an element's size. Past this, a pixel of scrolling stands for more. */
const MAX_PIXELS = 8_000_000;
const SAMPLED_CELLS = 400;

/** A list of vectors or records gets a column for each part. */
function cellText({ array, isList, first, columns }: Sheet, row: number, column: number): string {
  if (isList) return formatValue(array, row, column);
  const parts = array.parts.map((_, part) =>
    formatValue(array, first + row * columns + column, part),
  );
  return parts.length > 1 ? `(${parts.join(', ')})` : parts.join('');
}

/** The rows or columns in view, if there is room for `room`, and `scrolled` of the way is gone. */
function inView(count: number, room: number, scrolled: number): number[] {
  const whole = Math.max(Math.floor(room), 1);
  const first = Math.round(Math.max(count - whole, 0) * scrolled);
  return Array.from({ length: Math.min(whole + 1, count - first) }, (_, i) => first + i);
}

export const showTable: View = (holder, sheet) => {
  const { array, rows, isList } = sheet;
  const columns = isList ? array.parts.length : sheet.columns;
  const heading = (column: number): string =>
    isList ? (array.parts[column] ?? '') || t('value') : String(column);
  const samples = Array.from({ length: SAMPLED_CELLS }, (_, i) => {
    const column = (i * 7) % columns;
    return Math.max(
      cellText(sheet, Math.floor((i * rows) / SAMPLED_CELLS), column).length,
      heading(column).length,
    );
  });
  const width = Math.ceil(Math.max(...samples) * LETTER_PIXELS) + PADDING_PIXELS;
  const indexWidth = Math.ceil(String(rows).length * LETTER_PIXELS) + PADDING_PIXELS;

  const table = create('table', 'values');
  const extent = create('div', 'extent', create('div', 'window', table));
  const scroller = create(
    'div',
    { className: 'scroller', tabIndex: 0, role: 'group', ariaLabel: t('Table') },
    extent,
  );
  extent.style.height = `${Math.min((rows + 1) * ROW_PIXELS, MAX_PIXELS)}px`;
  extent.style.width = `${Math.min(indexWidth + columns * width, MAX_PIXELS)}px`;
  table.style.setProperty('--cell', `${width}px`);
  table.style.setProperty('--index', `${indexWidth}px`);
  holder.append(scroller);

  const draw = (): void => {
    const { scrollTop, scrollHeight, clientHeight, scrollLeft, scrollWidth, clientWidth } =
      scroller;
    const down = scrollHeight > clientHeight ? scrollTop / (scrollHeight - clientHeight) : 0;
    const across = scrollWidth > clientWidth ? scrollLeft / (scrollWidth - clientWidth) : 0;
    const shownRows = inView(rows, (clientHeight - ROW_PIXELS) / ROW_PIXELS, down);
    const shownColumns = inView(columns, (clientWidth - indexWidth) / width, across);
    extent.style.setProperty('--room-x', `${clientWidth}px`);
    extent.style.setProperty('--room-y', `${clientHeight}px`);
    const headings = shownColumns.map((column) => create('th', '', heading(column)));
    const lines = shownRows.map((row) => {
      const cells = shownColumns.map((column) => create('td', '', cellText(sheet, row, column)));
      return create('tr', '', create('th', '', String(row)), ...cells);
    });
    table.replaceChildren(create('tr', '', create('td'), ...headings), ...lines);
  };
  scroller.addEventListener('scroll', draw);
  return whenShown(holder, draw);
};
