// Who read and who wrote each element of one array.
import { t } from '../i18n';
import type { TracedArray } from './replies';
import type { Rows } from './rows';
import { isSameId, listIds, reads, writes } from './trace';
import type { Item, Step, Trace } from './trace';

interface ElementUse {
  place: string;
  index: number;
  readers: Set<Item>;
  writers: Set<Item>;
  /** The last step of each work-item that used it, in the latest phase in which any did. */
  latest: Map<Item, Step>;
  phase: number;
}

export function arraysOf({ items }: Trace): TracedArray[] {
  const arrays = new Set<TracedArray>();
  for (const { steps } of items) for (const { array } of steps) if (array) arrays.add(array);
  return [...arrays];
}

/** Each group has its own local memory, and each work-item its own private memory. */
function sharers({ items }: Trace, { space }: TracedArray, picked: Item): Item[] {
  if (space === 'private') return [picked];
  return space === 'local' ? items.filter(({ group }) => isSameId(group, picked.group)) : items;
}

/** Within a phase work-items have no order, so writers that disagree leave the value open. */
function valueOf({ latest, writers }: ElementUse): string {
  const steps = [...latest].filter(([item]) => writers.has(item)).map(([, step]) => step);
  if (steps.some(({ kind }) => kind === 'atomic')) return t('changed atomically');
  const values = new Set(
    (steps.length > 0 ? steps : [...latest.values()]).map(({ value }) => value),
  );
  return [...values].slice(0, 3).join(' | ') + (values.size > 3 ? ' | …' : '');
}

/** With a phase, it shows the uses between two barriers, and the values at the second. */
export function memoryRows(trace: Trace, array: TracedArray, picked: Item, phase?: number): Rows {
  const byPlace = new Map<string, ElementUse>();
  for (const item of sharers(trace, array, picked))
    for (const step of item.steps) {
      if (step.array !== array || step.phase > (phase ?? Infinity)) continue;
      const { place, index } = step;
      const element = byPlace.get(place) ?? {
        place,
        index,
        readers: new Set<Item>(),
        writers: new Set<Item>(),
        latest: new Map<Item, Step>(),
        phase: 0,
      };
      byPlace.set(place, element);
      if (step.phase > element.phase) element.latest.clear();
      element.phase = Math.max(element.phase, step.phase);
      if (step.phase === element.phase) element.latest.set(item, step);
      if (step.phase !== (phase ?? step.phase)) continue;
      if (reads(step)) element.readers.add(item);
      if (writes(step)) element.writers.add(item);
    }
  const elements = [...byPlace.values()].sort((a, b) => a.index - b.index);
  const list = (items: Set<Item>): string => listIds([...items].map(({ id }) => id));
  return {
    headings: [t('element'), t('value'), t('written by'), t('read by')],
    count: elements.length,
    cells: (row) => {
      const each = elements[row];
      return each ? [each.place, valueOf(each), list(each.writers), list(each.readers)] : [];
    },
  };
}
