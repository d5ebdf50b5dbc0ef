// A tuning's candidates as bars, under a heading for each choice.
import { COLUMN_COUNT, barsFor } from '../compare/bars';
import { button, byId, create } from '../dom';
import { t } from '../i18n';
import type { Choice, Tuning } from './replies';

export function choiceLabel({ kind, name }: Choice): string {
  if (kind === 'group') return t('groups of {kernel}', { kernel: name ?? '' });
  return name ?? t('a number');
}

export function valueLabel({ kind }: Choice, value = ''): string {
  if (kind !== 'group') return value;
  return value === 'any' ? t('any size') : value.replaceAll('x', ' × ');
}

export function drawChart(tuning: Tuning | null, selectBlock: (id: string) => void): void {
  const { choices = [], candidates = [], winner = null } = tuning ?? {};
  const rowsOf = barsFor(candidates, winner);
  const sections = choices.flatMap((choice, index) => {
    const tried = candidates.filter((each) => each.choice === index);
    if (tried.length === 0) return [];
    const heading = create(
      'th',
      { colSpan: COLUMN_COUNT, scope: 'rowgroup' },
      button('link', choiceLabel(choice), selectBlock.bind(null, choice.block ?? '')),
      ' ',
      t('was {value}', { value: valueLabel(choice, candidates[0]?.values[index]) }),
    );
    const rows = tried.flatMap((each) => rowsOf(valueLabel(choice, each.values[index]), each));
    return [create('tbody', '', create('tr', '', heading), ...rows)];
  });
  const chart = byId('tune-chart', HTMLTableElement);
  chart.hidden = candidates.length === 0;
  chart.replaceChildren(
    ...candidates
      .slice(0, 1)
      .map((first) => create('tbody', '', ...rowsOf(t('at the start'), first))),
    ...sections,
  );
}
