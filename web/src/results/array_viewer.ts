// The program's top-level arrays as they were when it ended.
import type { ArrayOutline } from '../api';
import { download, fromBase64 } from '../bytes';
import { byId, create, onClick } from '../dom';
import { t } from '../i18n';
import { clamp } from '../numbers';
import { holdsColours, showHeatMap, showImage } from './heat_map';
import { readNpy, toCsv } from './npy';
import type { ResultArray } from './npy';
import { showPlot } from './plot';
import { sheetOf } from './sheet';
import { showTable } from './table';

const VIEWS = { table: showTable, plot: showPlot, heat: showHeatMap, image: showImage };
type ViewName = keyof typeof VIEWS;
const VIEW_NAMES = Object.keys(VIEWS) as ViewName[];
const MAX_FOR_TABLE = 200;

interface Entry extends ArrayOutline {
  /** In base 64, and empty if the array was too large to send. */
  npy: string;
}

function bestView(array: ResultArray): ViewName {
  if (holdsColours(array) && array.kinds[0] === 'u1') return 'image';
  if (array.length <= MAX_FOR_TABLE || array.isRecord) return 'table';
  return array.shape.length === 1 ? 'plot' : 'heat';
}

export class ArrayViewer {
  private readonly menu = byId('array-choice', HTMLSelectElement);
  private readonly layer = byId('array-layer', HTMLInputElement);
  private readonly holder = byId('array-view');
  private entries: Entry[] = [];
  private shown: { name: string; bytes: Uint8Array<ArrayBuffer>; array: ResultArray } | null = null;
  /** The user's choices, by array, which outlast a run. */
  private readonly views = new Map<string, ViewName>();
  private undraw: (() => void) | undefined;

  constructor() {
    this.menu.addEventListener('change', this.choose.bind(this));
    this.layer.addEventListener('input', this.draw.bind(this));
    for (const view of VIEW_NAMES) {
      onClick(`as-${view}`, () => {
        this.views.set(this.menu.value, view);
        this.draw();
      });
    }
    onClick('download-npy', () => {
      if (this.shown) download(`${this.shown.name}.npy`, new Blob([this.shown.bytes]));
    });
    onClick('download-csv', () => {
      if (this.shown) download(`${this.shown.name}.csv`, toCsv(this.shown.array));
    });
  }

  show(files: { name: string; npy: string }[], outlines: ArrayOutline[]): void {
    const chosen = this.menu.value;
    this.entries = files.flatMap((file) =>
      outlines.filter(({ name }) => name === file.name).map((outline) => ({ ...outline, ...file })),
    );
    this.menu.replaceChildren(...this.entries.map(({ name }) => new Option(name, name)));
    // The last one is most often the result.
    this.menu.value = this.entries.some(({ name }) => name === chosen)
      ? chosen
      : (this.entries.at(-1)?.name ?? '');
    byId('array-bar').hidden = this.entries.length === 0;
    byId('arrays-count').textContent = this.entries.length > 0 ? String(this.entries.length) : '';
    this.choose();
  }

  private choose(): void {
    const entry = this.entries[this.menu.selectedIndex];
    const bytes = fromBase64(entry?.npy ?? '');
    this.shown = entry?.npy ? { name: entry.name, bytes, array: readNpy(bytes, entry.rank) } : null;
    const shape = this.shown?.array.shape ?? [];
    byId('array-facts').textContent =
      `${entry?.type ?? ''} ${shape.map((size) => `[${size}]`).join('')}`;
    byId('array-layers').hidden = shape.length < 3;
    this.layer.max = String((shape[0] ?? 1) - 1);
    this.layer.value = '0';
    byId('array-tools').hidden = !this.shown;
    this.draw();
  }

  private draw(): void {
    this.undraw?.();
    this.undraw = undefined;
    this.holder.replaceChildren();
    const array = this.shown?.array;
    if (!array?.length) {
      const absence =
        this.entries.length === 0
          ? t('The program’s arrays show here when a run has finished.')
          : t(
              'This array is too large to show. Save it with a block, or with `blockcl run --out`.',
            );
      this.holder.append(create('p', 'remark', array ? t('This array is empty.') : absence));
      return;
    }
    const wanted = this.views.get(this.menu.value);
    const chosen = wanted && (wanted !== 'image' || holdsColours(array)) ? wanted : bestView(array);
    for (const view of VIEW_NAMES) byId(`as-${view}`).ariaPressed = String(view === chosen);
    byId('as-image').hidden = !holdsColours(array);
    const layer = clamp(Math.floor(this.layer.valueAsNumber) || 0, 0, Number(this.layer.max));
    this.undraw = VIEWS[chosen](this.holder, sheetOf(array, layer));
  }
}
