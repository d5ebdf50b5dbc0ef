// Candidates as bars, for Compare and Tune. They are rows of a table, so that a screen reader gets
// the figures too.
import { create } from '../dom';
import { t } from '../i18n';
import { duration, figure } from '../numbers';
import type { Measurement } from './replies';

/** Below this, a launch's fixed cost is most of its time. */
export const SHORT_MS = 0.1;
export const COLUMN_COUNT = 4;

const spreadOf = ({ ms = 0, spread_ms: spread }: Measurement): [number, number] =>
  spread ?? [ms, ms];

function timeCells(candidate: Measurement, longest: number): HTMLElement[] {
  const { ms = 0, min_ms: least = 0, max_ms: most = 0, repeats = 0 } = candidate;
  const [from, to] = spreadOf(candidate);
  const bar = create('td', 'share', create('div', '', create('span'), create('i')));
  for (const [name, value] of Object.entries({ share: ms, from, to }))
    bar.style.setProperty(`--${name}`, `${(100 * value) / longest}%`);
  const time = create('td', 'time', duration(ms));
  const spread = create('td', 'spread', `${figure(from)}–${figure(to)}`);
  const title = t('{repeats} repeats, from {least} to {most}', {
    repeats,
    least: duration(least),
    most: duration(most),
  });
  return [time, bar, spread].map((cell) => Object.assign(cell, { title }));
}

function reasonCell({ status, reason }: Exclude<Measurement, { status: 'timed' }>): HTMLElement {
  const verdicts = {
    differs: t('Other results'),
    skipped: t('Skipped'),
    unverified: t('Not verified'),
  };
  const words = [create('b', '', verdicts[status]), ' ', reason];
  return create('td', { className: status, colSpan: COLUMN_COUNT - 1 }, ...words);
}

/** Gives what makes the rows of one of the candidates, with bars on one scale. */
export function barsFor(
  candidates: Measurement[],
  winner: number | null,
): (label: string, candidate: Measurement) => HTMLElement[] {
  const longest = Math.max(...candidates.map((each) => spreadOf(each)[1]));
  return (label, candidate) => {
    const hasWon = candidates.indexOf(candidate) === winner;
    const mark = create('span', { role: 'img', ariaLabel: t('winner') }, ' ★');
    const lines = [
      ...(candidate.ms === undefined ? [] : [timeCells(candidate, longest)]),
      ...(candidate.status === 'timed' ? [] : [[reasonCell(candidate)]]),
    ];
    const heading = create(
      'th',
      { scope: 'row', rowSpan: lines.length },
      label,
      hasWon ? mark : '',
    );
    lines[0]?.unshift(heading);
    return lines.map((cells) => create('tr', hasWon ? 'winner' : '', ...cells));
  };
}
