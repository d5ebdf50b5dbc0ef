// One traced launch: the steps of a window of whole groups, around the picked work-item.
import { t } from '../i18n';
import { product } from '../numbers';
import type { StepKind, TraceReply, TracedArray } from './replies';

export interface Step {
  kind: StepKind;
  block: string | null;
  /** Such as "sum" or "a[2, 3].x". */
  place: string;
  value: string;
  array?: TracedArray;
  index: number;
  /** How many barriers the work-item had passed before it. */
  phase: number;
}

export interface Item {
  id: number[];
  /** The id of its group. */
  group: number[];
  /** Its id within the group. */
  local: number[];
  isCut: boolean;
  steps: Step[];
}

export const nameOf = (id: number[]): string => (id.length > 1 ? `(${id.join(', ')})` : id.join());
export const isSameId = (a: number[], b: number[]): boolean => a.every((each, d) => each === b[d]);
export const reads = ({ kind }: Step): boolean => ['read', 'update', 'atomic'].includes(kind);
export const writes = ({ kind }: Step): boolean => ['write', 'update', 'atomic'].includes(kind);

export class Trace {
  /** Row by row. */
  readonly items: Item[];
  readonly picked: Item | undefined;

  constructor(readonly launch: TraceReply) {
    const { sites = [], arrays = [], items = [] } = launch.window ?? {};
    const arrayAt = new Map(arrays.map((array) => [String(array.site), array]));
    const parseSteps = (lines: string): Step[] => {
      let phase = 0;
      return lines.split('\n').flatMap((line) => {
        const [site = '', array = '', index, value = '', place = ''] = line.split('\t');
        const { kind, block = null } = sites[parseInt(site)] ?? {};
        if (!kind) return [];
        const step = { kind, block, place, value, index: Number(index), phase };
        if (kind === 'barrier') phase++;
        return { ...step, array: arrayAt.get(array) };
      });
    };
    this.items = items.map(({ id, cut, steps }) => {
      const offsets = id.map((each, d) => each - (launch.first[d] ?? 0));
      return {
        id,
        group: offsets.map((each, d) => Math.floor(each / (launch.group[d] ?? 1))),
        local: offsets.map((each, d) => each % (launch.group[d] ?? 1)),
        isCut: cut,
        steps: parseSteps(steps),
      };
    });
    this.picked = this.items[0];
    this.items.sort((a, b) => a.id.reduce((order, each, d) => each - (b.id[d] ?? 0) || order, 0));
  }

  get isWhole(): boolean {
    return this.items.length === product(this.launch.size);
  }

  find(id: number[]): Item | undefined {
    return this.items.find((item) => isSameId(item.id, id));
  }
}

/** What stands beside the step's block. */
export function shortText({ kind, place, value }: Step): string {
  if (kind === 'branch') return value === 'true' ? t('yes') : t('no');
  if (kind === 'range') return value === 'true' ? t('in range') : t('out of range');
  if (kind === 'loop') return value === 'true' ? t('again') : t('done');
  if (kind === 'barrier') return t('waited');
  if (kind === 'fault') return t('fault');
  if (kind === 'atomic') return t('{place} was {value}', { place, value });
  return place && value ? `${place} = ${value}` : place || value;
}

/** What the work-item does. A fault comes as whole sentences, in the words of its finding. */
export function longText(step: Step): string {
  const { place, value } = step;
  switch (step.kind) {
    case 'set':
      return t('sets {place} to {value}', { place, value });
    case 'read':
      return t('reads {value} from {place}', { place, value });
    case 'write':
    case 'update':
      return t('writes {value} to {place}', { place, value });
    case 'atomic':
      return t('changes {place} atomically, from {value}', { place, value });
    case 'branch':
      return value === 'true' ? t('finds that the test holds') : t('finds that the test fails');
    case 'range':
      return value === 'true'
        ? t('is within the loop’s range')
        : t('only fills up its group, and stops');
    case 'loop':
      return value === 'true' ? t('starts a round of the loop') : t('leaves the loop');
    case 'barrier':
      return t('waits for its group at the barrier');
    case 'fault':
      return value;
    case 'value':
      return t('works out {value}', { value });
  }
}

export function describeCut(cut: number, count: number): string {
  return t(
    'The trace was cut for {cut} of {count} work-items, and “?” stands for what it missed.',
    { cut, count },
  );
}

/** A question mark stands for what may follow in steps that were not recorded. */
export function openEnded(list: string, separator = ', '): string {
  return list ? `${list}${separator}?` : '?';
}

/** "0–3, 7". Ids of several dimensions are only listed. */
export function listIds(ids: number[][], most = 6): string {
  const runs: [number[], number[]][] = [];
  for (const id of ids) {
    const run = runs.at(-1);
    if (run && id.length === 1 && id[0] === (run[1][0] ?? 0) + 1) run[1] = id;
    else runs.push([id, id]);
  }
  const texts = runs
    .slice(0, most)
    .map(([from, to]) => (from === to ? nameOf(from) : `${nameOf(from)}–${nameOf(to)}`));
  return texts.join(', ') + (runs.length > most ? ` … (${ids.length})` : '');
}
