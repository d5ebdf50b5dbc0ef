// The table of all traced work-items: every variable at its end, or all values of one.
import { t } from '../i18n';
import type { Rows } from './rows';
import { describeCut, listIds, nameOf, openEnded, reads, writes } from './trace';
import type { Item, Step, Trace } from './trace';

const MAX_COLUMNS = 40;
const MAX_HISTORY = 40;
const MAX_LISTED = 4;

export interface Column {
  heading: string;
  holds: (step: Step) => boolean;
  isArray: boolean;
}

/** In the order of their first use. Private arrays are too many to be variables, so they are arrays. */
export function columnsOf({ items }: Trace): Column[] {
  const variables = new Set<string>();
  const [read, written] = [new Set<string>(), new Set<string>()];
  for (const { steps } of items)
    for (const step of steps) {
      if (step.kind === 'set') variables.add(step.place);
      if (step.array && reads(step)) read.add(step.array.name);
      if (step.array && writes(step)) written.add(step.array.name);
    }
  const uses = (heading: string, name: string, test: (step: Step) => boolean): Column => ({
    heading,
    holds: (step) => step.array?.name === name && test(step),
    isArray: true,
  });
  return [
    ...[...variables].map((name) => ({
      heading: name,
      holds: (step: Step) => step.kind === 'set' && step.place === name,
      isArray: false,
    })),
    ...[...read].map((name) => uses(t('reads {name}', { name }), name, reads)),
    ...[...written].map((name) => uses(t('writes {name}', { name }), name, writes)),
  ];
}

function summary({ steps, isCut }: Item, { holds, isArray }: Column): string {
  const own = steps.filter(holds);
  const last = own.at(-1)?.value ?? '';
  if (!isArray) return isCut ? openEnded(last, ' → ') : last;
  const ids = own.map(({ place }) => /\[([-\d, ]+)\]/.exec(place)?.[1]?.split(',').map(Number));
  const list = listIds(
    ids.map((id) => id ?? [0]),
    MAX_LISTED,
  );
  return isCut ? openEnded(list) : list;
}

function history({ steps, isCut }: Item, { holds, isArray }: Column): string[] {
  const own = steps.filter(holds);
  const texts = own
    .slice(0, MAX_HISTORY)
    .map(({ place, value }) => (isArray ? `${place} = ${value}` : value));
  if (own.length > MAX_HISTORY) texts.push('…');
  const separator = isArray ? ', ' : ' → ';
  const list = texts.join(separator);
  return isCut ? [`${own.length}+`, openEnded(list, separator)] : [String(own.length), list];
}

function notesOn(items: Item[], hiddenColumns: number): string[] {
  const notes: string[] = [];
  const cut = items.filter(({ isCut }) => isCut).length;
  if (cut > 0) notes.push(describeCut(cut, items.length), t('Pick one to trace more of it.'));
  if (hiddenColumns > 0) notes.push(t('The menu has more variables than this table shows.'));
  return notes;
}

export function itemRows({ items }: Trace, columns: Column[], chosen: Column | undefined): Rows {
  const shown = columns.slice(0, MAX_COLUMNS);
  const cells = (item: Item): string[] => [
    nameOf(item.id),
    `${item.steps.length}${item.isCut ? '+' : ''}`,
    ...(chosen ? history(item, chosen) : shown.map((column) => summary(item, column))),
  ];
  return {
    headings: [
      t('work-item'),
      t('steps'),
      ...(chosen ? [t('times'), chosen.heading] : shown.map(({ heading }) => heading)),
    ],
    notes: notesOn(items, chosen ? 0 : columns.length - shown.length),
    count: items.length,
    cells: (row) => (items[row] ? cells(items[row]) : []),
  };
}
