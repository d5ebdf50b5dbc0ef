// One pixel for each element: a colour from a scale, or the element's own if it is a colour.
import { create } from '../dom';
import { t } from '../i18n';
import { clamp } from '../numbers';
import { formatValue } from './npy';
import type { ResultArray } from './npy';
import { whenShown } from './sheet';
import type { Sheet, View } from './sheet';

/** Brightness rises steadily, so that it reads in any colour vision. */
const SCALE = ['#1b0c41', '#5a2a8a', '#b5367a', '#ed6925', '#fbc13c', '#fcfdd0'];
const LEVELS = 256;
/** Browsers cap a canvas. A larger matrix is thinned out. */
const MAX_SIDE = 4096;
const NOT_A_NUMBER = [128, 128, 128, 255];

export function holdsColours({ shape, parts, kinds, isRecord }: ResultArray): boolean {
  return (
    shape.length > 1 &&
    !isRecord &&
    [3, 4].includes(parts.length) &&
    ['u1', 'f4'].includes(kinds[0] ?? '')
  );
}

function scaleColours(): Uint8ClampedArray {
  const context = new OffscreenCanvas(LEVELS, 1).getContext('2d');
  if (!context) return new Uint8ClampedArray();
  const gradient = context.createLinearGradient(0, 0, LEVELS, 0);
  SCALE.forEach((colour, i) => {
    gradient.addColorStop(i / (SCALE.length - 1), colour);
  });
  context.fillStyle = gradient;
  context.fillRect(0, 0, LEVELS, 1);
  return context.getImageData(0, 0, LEVELS, 1).data;
}

/** An element of several parts counts by its length. */
function sizeOf(array: ResultArray, element: number): number {
  if (array.parts.length === 1) return Number(array.at(element, 0));
  return Math.hypot(...array.parts.map((_, part) => Number(array.at(element, part))));
}

/** Returns the values at the two ends of the scale. */
function paintScale(
  image: ImageData,
  elementAt: (pixel: number) => number,
  { array, first, rows, columns }: Sheet,
): number[] {
  let [low, high] = [Infinity, -Infinity];
  for (let element = first; element < first + rows * columns; element++) {
    const value = sizeOf(array, element);
    if (Number.isFinite(value)) [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  const colours = scaleColours();
  for (let pixel = 0; pixel < image.width * image.height; pixel++) {
    const element = elementAt(pixel);
    if (element < 0) continue;
    const value = sizeOf(array, element);
    const level = Math.round(clamp((value - low) / (high - low || 1), 0, 1) * (LEVELS - 1));
    for (let i = 0; i < 4; i++)
      image.data[4 * pixel + i] =
        (Number.isNaN(level) ? NOT_A_NUMBER[i] : colours[4 * level + i]) ?? 0;
  }
  return low <= high ? [low, high] : [];
}

function paintColours(
  image: ImageData,
  elementAt: (pixel: number) => number,
  array: ResultArray,
): void {
  const factor = array.kinds[0] === 'u1' ? 1 : 255;
  image.data.fill(255);
  for (let pixel = 0; pixel < image.width * image.height; pixel++) {
    for (let i = 0; i < array.parts.length; i++)
      image.data[4 * pixel + i] = Number(array.at(elementAt(pixel), i)) * factor;
  }
}

function legend(ends: number[]): HTMLElement[] {
  const bar = create('span', 'scale');
  bar.style.background = `linear-gradient(to right, ${SCALE.join()})`;
  const [low, high] = ends.map((end) => String(Number(end.toPrecision(5))));
  return low === undefined ? [] : [create('span', 'legend', low, bar, high ?? '')];
}

function draw(holder: HTMLElement, sheet: Sheet, asColours: boolean): () => void {
  const { array, first, isList } = sheet;
  // A list is wrapped like text.
  const columns = isList
    ? Math.min(sheet.rows, Math.ceil(Math.sqrt(sheet.rows) * 2) + 16)
    : sheet.columns;
  const rows = isList ? Math.ceil(sheet.rows / columns) : sheet.rows;
  const [width, height] = [Math.min(columns, MAX_SIDE), Math.min(rows, MAX_SIDE)];
  const elementOf = (x: number, y: number): number => {
    const element = first + Math.floor(y * rows) * columns + Math.floor(x * columns);
    return element < array.length ? element : -1;
  };
  const elementAt = (pixel: number): number =>
    elementOf(((pixel % width) + 0.5) / width, (Math.floor(pixel / width) + 0.5) / height);
  const image = new ImageData(width, height);
  if (asColours) paintColours(image, elementAt, array);
  const ends = asColours ? [] : paintScale(image, elementAt, sheet);

  const canvas = create('canvas', {
    width,
    height,
    role: 'img',
    ariaLabel: asColours ? t('Image') : t('Heat map'),
  });
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  const readout = create('span');
  canvas.addEventListener('pointermove', ({ offsetX, offsetY }) => {
    const element = elementOf(
      Math.min(offsetX / canvas.clientWidth, 0.999999),
      Math.min(offsetY / canvas.clientHeight, 0.999999),
    );
    const place = isList
      ? [element]
      : [Math.floor((element - first) / columns), (element - first) % columns];
    readout.textContent =
      element < 0
        ? ''
        : `[${place.join(', ')}] = ${array.parts.map((_, part) => formatValue(array, element, part)).join(', ')}`;
  });
  const frame = create('div', 'frame', canvas);
  holder.append(frame, create('p', 'caption', ...legend(ends), readout));
  return whenShown(holder, () => {
    const zoom = Math.min(frame.clientWidth / columns, frame.clientHeight / rows, 48);
    canvas.style.width = `${Math.max(columns * zoom, 24)}px`;
    canvas.style.height = `${Math.max(rows * zoom, 24)}px`;
    canvas.style.imageRendering = zoom >= 1 ? 'pixelated' : 'auto';
  });
}

export const showHeatMap: View = (holder, sheet) => draw(holder, sheet, false);
export const showImage: View = (holder, sheet) => draw(holder, sheet, true);
