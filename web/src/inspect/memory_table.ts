// Who read and who wrote each element of one array.
import { t } from '../i18n';
import { product } from '../numbers';
import type { TracedArray } from './replies';
import type { Rows } from './rows';
import { describeCut, isSameId, listIds, openEnded, reads, writes } from './trace';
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

/** Whether it has all its steps up to the end of the phase, or else of the launch. */
function isComplete({ isCut, steps }: Item, phase = Infinity): boolean {
  const last = steps.at(-1);
  return !isCut || (last !== undefined && last.phase + Number(last.kind === 'barrier') > phase);
}

/** Unless there is a race, nothing else writes an element in a phase in which this work-item uses it. */
function isSettled({ latest }: ElementUse, phase?: number): boolean {
  return [...latest].some(
    ([item, step]) => isComplete(item, phase) && step.phase === (phase ?? item.steps.at(-1)?.phase),
  );
}

function notesOn({ launch }: Trace, { space }: TracedArray, traced: number, cut: number): string[] {
  const notes: string[] = [];
  const count = space === 'private' ? 1 : product(space === 'local' ? launch.group : launch.size);
  if (traced < count)
    notes.push(
      t(
        'Only {traced} of the {count} work-items that share this array were traced. The others may use it too.',
        { traced, count },
      ),
    );
  if (cut > 0) notes.push(describeCut(cut, traced));
  return notes;
}

/** In the order of their indices. */
function usesOf(items: Item[], array: TracedArray, phase?: number): ElementUse[] {
  const byPlace = new Map<string, ElementUse>();
  for (const item of items)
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
  return [...byPlace.values()].sort((a, b) => a.index - b.index);
}

/** With a phase, it shows the uses between two barriers, and the values at the second. */
export function memoryRows(trace: Trace, array: TracedArray, picked: Item, phase?: number): Rows {
  const items = sharers(trace, array, picked);
  const cut = items.filter((item) => !isComplete(item, phase)).length;
  const elements = usesOf(items, array, phase);
  const isWritten = items.some(({ steps }) =>
    steps.some((step) => step.array === array && writes(step)),
  );
  const value = (use: ElementUse): string =>
    cut > 0 && isWritten && !isSettled(use, phase) ? '?' : valueOf(use);
  const list = (users: Set<Item>): string => {
    const ids = listIds([...users].map(({ id }) => id));
    return cut > 0 ? openEnded(ids) : ids;
  };
  return {
    headings: [t('element'), t('value'), t('written by'), t('read by')],
    notes: notesOn(trace, array, items.length, cut),
    count: elements.length,
    cells: (row) => {
      const each = elements[row];
      return each ? [each.place, value(each), list(each.writers), list(each.readers)] : [];
    },
  };
}
