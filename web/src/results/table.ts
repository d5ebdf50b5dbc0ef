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

/** The first in view, and how many are. */
function inView(
  count: number,
  scrolled: number,
  scrollable: number,
  room: number,
  size: number,
): number[] {
  const whole = Math.max(Math.floor(room / size), 1);
  const first =
    scrollable > 0 ? Math.round((Math.max(count - whole, 0) * scrolled) / scrollable) : 0;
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

  const table = create('table', '');
  const extent = create('div', 'extent', create('div', 'window', table));
  const scroller = Object.assign(create('div', 'scroller', extent), {
    tabIndex: 0,
    role: 'group',
    ariaLabel: t('Table'),
  });
  extent.style.height = `${Math.min((rows + 1) * ROW_PIXELS, MAX_PIXELS)}px`;
  extent.style.width = `${Math.min(indexWidth + columns * width, MAX_PIXELS)}px`;
  table.style.setProperty('--cell', `${width}px`);
  table.style.setProperty('--index', `${indexWidth}px`);
  holder.append(scroller);

  const draw = (): void => {
    const { scrollTop, scrollHeight, clientHeight, scrollLeft, scrollWidth, clientWidth } =
      scroller;
    const shownRows = inView(
      rows,
      scrollTop,
      scrollHeight - clientHeight,
      clientHeight - ROW_PIXELS,
      ROW_PIXELS,
    );
    const shownColumns = inView(
      columns,
      scrollLeft,
      scrollWidth - clientWidth,
      clientWidth - indexWidth,
      width,
    );
    extent.style.setProperty('--room-x', `${clientWidth}px`);
    extent.style.setProperty('--room-y', `${clientHeight}px`);
    table.replaceChildren(
      create(
        'tr',
        '',
        create('td', ''),
        ...shownColumns.map((column) => create('th', '', heading(column))),
      ),
      ...shownRows.map((row) =>
        create(
          'tr',
          '',
          create('th', '', String(row)),
          ...shownColumns.map((column) => create('td', '', cellText(sheet, row, column))),
        ),
      ),
    );
  };
  scroller.addEventListener('scroll', draw);
  return whenShown(holder, draw);
};
