// The part of an array that one view shows: a list, a matrix, or one layer of a 3D array.
import type { ResultArray } from './npy';

export interface Sheet {
  array: ResultArray;
  /** A list has one column. */
  rows: number;
  columns: number;
  isList: boolean;
  /** The element at row 0, column 0. */
  first: number;
}

/** A view draws into its holder, and returns what undoes that. */
export type View = (holder: HTMLElement, sheet: Sheet) => () => void;

export function sheetOf(array: ResultArray, layer: number): Sheet {
  const isList = array.shape.length === 1;
  const [rows = 0, columns = 1] = array.shape.slice(-2);
  return {
    array,
    rows,
    columns,
    isList,
    first: array.shape.length === 3 ? layer * rows * columns : 0,
  };
}

/** Calls `draw` when the holder first has a size, and again when that or the theme changes. */
export function whenShown(holder: HTMLElement, draw: () => void): () => void {
  const drawIfShown = (): void => {
    if (holder.clientWidth > 0) draw();
  };
  const observer = new ResizeObserver(drawIfShown);
  observer.observe(holder);
  window.addEventListener('themechange', drawIfShown);
  return () => {
    observer.disconnect();
    window.removeEventListener('themechange', drawIfShown);
  };
}
