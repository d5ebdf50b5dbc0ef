// A tuning's candidates as bars. It is a table, so that a screen reader gets the figures too.
import { button, byId, create } from '../dom';
import { t } from '../i18n';
import { duration } from '../numbers';
import type { Candidate, Choice, Tuning } from './replies';

export function choiceLabel({ kind, name }: Choice): string {
  if (kind === 'group') return t('groups of {kernel}', { kernel: name ?? '' });
  return name ?? t('a number');
}

export function valueLabel({ kind }: Choice, value = ''): string {
  if (kind !== 'group') return value;
  return value === 'any' ? t('any size') : value.replaceAll('x', ' × ');
}

function cells(candidate: Candidate, longest: number): HTMLElement[] {
  if (candidate.status !== 'timed') {
    const verdict = candidate.status === 'differs' ? t('Other results') : t('Skipped');
    const reason = [create('b', '', verdict), ' ', candidate.reason];
    return [create('td', { className: candidate.status, colSpan: 2 }, ...reason)];
  }
  const { ms, min_ms: least, max_ms: most, repeats } = candidate;
  const bar = create('td', 'share', create('span'));
  bar.style.setProperty('--share', `${(100 * ms) / longest}%`);
  const time = create('td', 'time', duration(ms));
  time.title = bar.title = t('{repeats} repeats, from {least} to {most}', {
    repeats,
    least: duration(least),
    most: duration(most),
  });
  return [time, bar];
}

export function drawChart(tuning: Tuning | null, selectBlock: (id: string) => void): void {
  const { choices = [], candidates = [], winner = null } = tuning ?? {};
  const longest = Math.max(...candidates.map((each) => (each.status === 'timed' ? each.ms : 0)));
  const row = (label: string, candidate: Candidate): HTMLElement => {
    const hasWon = candidates.indexOf(candidate) === winner;
    const mark = create('span', { role: 'img', ariaLabel: t('winner') }, ' ★');
    const heading = create('th', { scope: 'row' }, label, hasWon ? mark : '');
    return create('tr', hasWon ? 'winner' : '', heading, ...cells(candidate, longest));
  };
  const sections = choices.flatMap((choice, index) => {
    const tried = candidates.filter((each) => each.choice === index);
    if (tried.length === 0) return [];
    const heading = create(
      'th',
      { colSpan: 3, scope: 'rowgroup' },
      button('link', choiceLabel(choice), selectBlock.bind(null, choice.block ?? '')),
      ' ',
      t('was {value}', { value: valueLabel(choice, candidates[0]?.values[index]) }),
    );
    const rows = tried.map((each) => row(valueLabel(choice, each.values[index]), each));
    return [create('tbody', '', create('tr', '', heading), ...rows)];
  });
  const chart = byId('tune-chart', HTMLTableElement);
  chart.hidden = candidates.length === 0;
  chart.replaceChildren(
    ...candidates.slice(0, 1).map((first) => create('tbody', '', row(t('at the start'), first))),
    ...sections,
  );
}
