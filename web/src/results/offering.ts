// Tells the user what became of dropped data files.
import { t } from '../i18n';
import { showToast } from '../views/toast';
import type { Inputs, Placing } from './inputs';

function describe({ file: { name: file }, arrays, isRefused }: Placing): string[] {
  const news = arrays.map((array) => t('“{array}” now comes from {file}.', { array, file }));
  if (isRefused) return [...news, t('{file} cannot be used.', { file })];
  return news.length > 0 ? news : [t('No input array is left to take {file}.', { file })];
}

/** Gives the files to the input arrays, and says what became of each. Null in another project. */
export async function offerData(inputs: Inputs, files: File[]): Promise<string[] | null> {
  return (await inputs.offer(files))?.flatMap(describe) ?? null;
}

/** The same, in a toast that begins with `news`. */
export async function offerAndTell(
  inputs: Inputs,
  files: File[],
  news: string[] = [],
): Promise<void> {
  const offers = await offerData(inputs, files);
  if (offers) showToast([...news, ...offers].join(' '));
}
