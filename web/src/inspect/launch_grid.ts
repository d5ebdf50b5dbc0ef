// The launch as a picture: the traced work-items in their groups, and a map of all the others.
import { byId, create } from '../dom';
import { groupBy } from '../group_by';
import { t } from '../i18n';
import { clamp, product } from '../numbers';
import { nameOf } from './trace';
import type { Item, Trace } from './trace';

/** A group of one dimension wraps where a GPU's warp ends, or half-way if its cells have labels. */
const WARP_SIZE = 32;
const MAP_PIXELS = 88;

function cellPixels({ items, launch }: Trace): number {
  if (items.length <= 64) return launch.size.length === 1 ? 24 : 16;
  return items.length <= 256 ? 12 : 7;
}

function placeIn(element: HTMLElement, column: number, row: number): void {
  element.style.gridArea = `${row + 1} / ${column + 1}`;
}

export class LaunchGrid {
  private readonly groups = byId('trace-groups');
  private readonly map = byId('trace-map');
  private readonly cells = new Map<Item, HTMLElement>();
  private trace: Trace | undefined;
  private picked: Item | undefined;

  constructor(private readonly pick: (id: number[]) => void) {
    this.map.addEventListener('click', (event) => {
      pick(this.idOnMap(event));
    });
    this.map.addEventListener('pointermove', (event) => {
      this.map.title = t('Trace work-item {id}', { id: nameOf(this.idOnMap(event)) });
    });
  }

  show(trace: Trace): void {
    this.trace = trace;
    this.cells.clear();
    const { items, launch } = trace;
    const isLine = launch.size.length === 1;
    const hasLabels = cellPixels(trace) > 20;
    const rowLength = hasLabels ? WARP_SIZE / 2 : WARP_SIZE;
    const byGroup = groupBy(items, ({ group }) => nameOf(group));
    // Groups that were not traced take no room. Layers stand below each other.
    const columns = [...new Set(items.map(({ group }) => group[0] ?? 0))].sort((a, b) => a - b);
    const rows = [...new Set(items.map(({ group }) => group.slice(1).join()))];
    // Past the earliest cut, there is no telling which work-item takes more steps.
    const known = Math.min(...items.map(({ isCut, steps }) => (isCut ? steps.length : Infinity)));
    const workOf = ({ steps }: Item): number => Math.min(steps.length, known);
    const counts = items.map(workOf);
    const [fewest, most] = [Math.min(...counts), Math.max(...counts)];
    const tiles = [...byGroup].map(([name, members]) => {
      const tile = create('div', 'group');
      for (const item of members) {
        const cell = this.createCell(item, name, hasLabels);
        const [x = 0, y = 0, z = 0] = item.local;
        if (isLine) placeIn(cell, x % rowLength, Math.floor(x / rowLength));
        else placeIn(cell, x, y + z * (launch.group[1] ?? 1));
        cell.style.setProperty('--work', String((workOf(item) - fewest) / (most - fewest || 1)));
        tile.append(cell);
        placeIn(
          tile,
          columns.indexOf(item.group[0] ?? 0),
          rows.indexOf(item.group.slice(1).join()),
        );
      }
      return tile;
    });
    this.groups.classList.toggle('line', isLine);
    this.groups.style.setProperty('--cell', `${cellPixels(trace)}px`);
    this.groups.replaceChildren(...tiles);

    const [width = 1, height = 1] = launch.size;
    const longest = Math.max(width, height);
    this.map.hidden = trace.isWhole;
    this.map.classList.toggle('line', isLine);
    this.map.style.width = isLine ? '' : `${(MAP_PIXELS * width) / longest}px`;
    this.map.style.height = isLine ? '' : `${(MAP_PIXELS * height) / longest}px`;
    byId('trace-facts').textContent = this.facts(trace, most > fewest);
  }

  point(item: Item): void {
    if (this.picked) this.cells.get(this.picked)?.classList.remove('picked');
    this.picked = item;
    this.cells.get(item)?.classList.add('picked');
    this.cells.get(item)?.scrollIntoView({ block: 'nearest', inline: 'center' });
    const { first = [], size = [] } = this.trace?.launch ?? {};
    ['--x', '--y'].forEach((name, d) => {
      const share = ((item.id[d] ?? 0) - (first[d] ?? 0) + 0.5) / (size[d] ?? 1);
      this.map.style.setProperty(name, `${100 * share}%`);
    });
  }

  private facts({ launch, items, isWhole }: Trace, differs: boolean): string {
    const [size, group] = [launch.size.join(' × '), launch.group.join(' × ')];
    const shown = { shown: items.length, count: product(launch.size) };
    return [
      t('{size} work-items in groups of {group}.', { size, group }),
      isWhole ? '' : t('This shows {shown} of {count}; click the map for others.', shown),
      differs ? t('Stronger colour means more steps.') : '',
    ].join(' ');
  }

  private createCell(item: Item, group: string, hasLabel: boolean): HTMLElement {
    const cell = create('div', '', hasLabel ? nameOf(item.id) : '');
    cell.title = t('Work-item {id}, number {local} in group {group}', {
      id: nameOf(item.id),
      local: nameOf(item.local),
      group,
    });
    cell.addEventListener('click', this.pick.bind(null, item.id));
    this.cells.set(item, cell);
    return cell;
  }

  /** The map shows one layer, that of the picked work-item. */
  private idOnMap({ clientX, clientY }: MouseEvent): number[] {
    const { left, top, width, height } = this.map.getBoundingClientRect();
    const shares = [(clientX - left) / width, (clientY - top) / height];
    const { first = [], size = [] } = this.trace?.launch ?? {};
    return size.map((count, d) => {
      const share = shares[d];
      if (share === undefined) return this.picked?.id[d] ?? 0;
      return (first[d] ?? 0) + clamp(Math.floor(share * count), 0, count - 1);
    });
  }
}
