import { language, t } from './i18n';

/** Three digits are all that a measurement has. */
export const figure = (value: number): string =>
  value.toLocaleString(language(), { maximumSignificantDigits: 3 });

export const duration = (ms: number): string => t('{ms} ms', { ms: figure(ms) });
