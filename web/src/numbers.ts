// How measurements are written, and the arithmetic that several views share.
import { language, t } from './i18n';

/** Three digits are all that a measurement has. */
export const figure = (value: number): string =>
  value.toLocaleString(language(), { maximumSignificantDigits: 3 });

export const duration = (ms: number): string => t('{ms} ms', { ms: figure(ms) });

export const product = (sizes: number[]): number => sizes.reduce((a, b) => a * b, 1);

export const sum = (terms: number[]): number => terms.reduce((a, b) => a + b, 0);

export const clamp = (value: number, least: number, most: number): number =>
  Math.min(Math.max(value, least), most);
