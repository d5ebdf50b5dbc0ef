// The pictures among a program's output.
import type { Picture } from '../api';
import { create } from '../dom';

/** After this many, a block's new picture replaces its last one wherever that is. */
const MAX_PICTURES = 50;
const SMALLEST_SIDE = 256;

function createImage(block: string): HTMLImageElement {
  const image = create('img', 'picture');
  image.dataset.block = block;
  image.addEventListener('load', () => {
    const { naturalWidth: width, naturalHeight: height } = image;
    // A whole factor keeps the pixels of a small picture equal.
    image.width = width * Math.ceil(SMALLEST_SIDE / Math.max(width, height));
    image.alt = image.title = `A picture of ${height} rows and ${width} columns`;
  });
  return image;
}

/** A block that shows pictures with nothing printed in between animates in one place. */
export function showPicture(output: HTMLElement, { block, png }: Picture): void {
  const shown = [...output.querySelectorAll('img')];
  const earlier = shown.filter(({ dataset }) => dataset.block === (block ?? '')).pop();
  const isReused = earlier && (earlier === output.lastChild || shown.length >= MAX_PICTURES);
  const image = isReused ? earlier : output.appendChild(createImage(block ?? ''));
  image.src = `data:image/png;base64,${png}`;
}
