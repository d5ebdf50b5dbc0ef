// A line for each part of a list, or for each of a matrix's first rows.
import uPlot from 'uplot';
import { create } from '../dom';
import { t } from '../i18n';
import { sum } from '../numbers';
import { whenShown } from './sheet';
import type { Sheet, View } from './sheet';

const COLOURS = [
  '#4c78e8',
  '#e8780c',
  '#2fa35c',
  '#d9434e',
  '#9a66d9',
  '#12a3b4',
  '#c99a06',
  '#d35fb0',
];

interface Line {
  label: string;
  at: (position: number) => number;
}

/** A few long columns, such as positions with x, y and z, are the lines. */
function isByColumn({ rows, columns }: Sheet): boolean {
  return columns < rows && columns <= COLOURS.length;
}

function linesOf(sheet: Sheet): Line[] {
  const { array, isList, rows, columns, first } = sheet;
  if (isList)
    return array.parts.map((name, part) => ({
      label: name || t('value'),
      at: (i) => Number(array.at(i, part)),
    }));
  const byColumn = isByColumn(sheet);
  return Array.from({ length: Math.min(byColumn ? columns : rows, COLOURS.length) }, (_, k) =>
    array.parts.map((name, part) => ({
      label:
        `${byColumn ? t('column {number}', { number: k }) : t('row {number}', { number: k })} ${name}`.trim(),
      at: (i: number) =>
        Number(array.at(first + (byColumn ? i * columns + k : k * columns + i), part)),
    })),
  ).flat();
}

export const showPlot: View = (holder, sheet) => {
  const { rows, columns, isList } = sheet;
  const length = isList || isByColumn(sheet) ? rows : columns;
  const lines = linesOf(sheet).slice(0, COLOURS.length);
  const finite = (value: number): number | null => (Number.isFinite(value) ? value : null);
  const positions = Float64Array.from({ length }, (_, i) => i);
  const data: uPlot.AlignedData = [
    positions,
    ...lines.map(({ at }) => Array.from(positions, (i) => finite(at(i)))),
  ];
  const colourOf = (name: string) => (): string => getComputedStyle(holder).getPropertyValue(name);
  const axis: uPlot.Axis = {
    stroke: colourOf('--muted'),
    grid: { stroke: colourOf('--line'), width: 1 },
    ticks: { show: false },
  };
  const compact = new Intl.NumberFormat('en', { maximumSignificantDigits: 7, useGrouping: false });
  const label = (value: number): string =>
    value !== 0 && Math.abs(Math.log10(Math.abs(value))) > 6
      ? value.toExponential(1)
      : compact.format(value);

  const digits = sheet.array.kinds.includes('f4') ? 7 : 16;

  const plot = new uPlot(
    {
      width: 300,
      height: 150,
      scales: { x: { time: false } },
      axes: [
        {
          ...axis,
          size: 28,
          space: 70,
          values: (_, ticks) => ticks.map((tick) => (Number.isInteger(tick) ? String(tick) : '')),
        },
        { ...axis, size: 64, values: (_, ticks) => ticks.map(label) },
      ],
      series: [
        { label: t('index'), value: (_, value: number | null) => value ?? '–' },
        ...lines.map((line, i): uPlot.Series => ({
          label: line.label,
          stroke: COLOURS[i],
          width: 1.5,
          value: (_, value: number | null) =>
            value === null ? '–' : Number(value.toPrecision(digits)),
        })),
      ],
    },
    data,
    holder,
  );
  if (lines.length < sheet.array.parts.length * ((rows * columns) / length))
    holder.append(
      create('p', 'remark', t('Only the first {count} lines are drawn.', { count: lines.length })),
    );
  const stopWatching = whenShown(holder, () => {
    const captions = [...holder.querySelectorAll('.u-legend, .remark')];
    const below = sum(captions.map(({ clientHeight }) => clientHeight));
    plot.setSize({
      width: holder.clientWidth - 8,
      height: Math.max(holder.clientHeight - below - 8, 60),
    });
  });
  return () => {
    stopWatching();
    plot.destroy();
  };
};
