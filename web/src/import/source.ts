// OpenCL C with its headers and the user's choices, and the route that turns it into blocks.
import { decodeFile, requestJson } from '../api';
import type { Reply } from '../api';
import { messageOf } from '../dom';
import { t } from '../i18n';
import type { Parts } from './work';

const MAX_FILE_MB = 8;
const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]/gm;
const KERNEL = /\b(__)?kernel\b[^;{}]{0,300}?\bvoid\b[^;{}]{0,300}?\(/;

/** As it was typed. Whatever is empty is left to the import. */
export interface Launch {
  kernel: string;
  global: string;
  local: string;
}

/** What an import has worked out. A doubt says why something is unsure. */
export interface Guesses {
  launches: (Launch & { doubt: string | null })[];
  buffers: { name: string; size: string; doubt: string | null }[];
}

/** It is its own first launch. */
export interface Source extends Launch {
  name: string;
  source: string;
  /** Headers, by name. */
  files: Record<string, string>;
  /** As they were typed. */
  defines: string;
  later?: Launch[];
  /** By the buffer's name. */
  sizes?: Record<string, string>;
  /** Those that it had when it was last read. */
  kernels: string[];
  guesses?: Guesses;
  /** The project that it gave, before any change by the user. */
  imported?: Parts;
}

export interface Imported extends Reply, Partial<Guesses> {
  xml?: string;
  kernels?: string[];
}

export function newSource(source: string, name = 'kernel.cl'): Source {
  return { name, source, files: {}, defines: '', kernel: '', global: '', local: '', kernels: [] };
}

export function isSourceFile({ name }: File): boolean {
  return /\.(cl|ocl|clh|c|h|hpp|inc)$/i.test(name);
}

export function isDataFile({ name }: File): boolean {
  return /\.(csv|tsv|txt|npy|npz|png|jpe?g)$/i.test(name);
}

/** The source, with what an import has found in it. */
export function withFindings(source: Source, { kernels, launches, buffers }: Imported): Source {
  return {
    ...source,
    kernels: kernels?.length ? kernels : source.kernels,
    guesses: launches && buffers ? { launches, buffers } : source.guesses,
  };
}

/** A project's XML may quote a kernel too. */
export function looksLikeKernel(text: string): boolean {
  return KERNEL.test(text) && !text.trimStart().startsWith('<');
}

export function baseName(path: string): string {
  return path.replace(/^.*[/\\]/, '');
}

function includesIn(texts: string[]): string[] {
  return texts.flatMap((text) => [...text.matchAll(INCLUDE)].map((match) => match[1] ?? ''));
}

export function isIncluded(file: string, { source, files }: Source): boolean {
  return includesIn([source, ...Object.values(files)])
    .map(baseName)
    .includes(file);
}

export async function readTexts(files: File[]): Promise<Record<string, string>> {
  const read = async (file: File): Promise<[string, string]> => {
    if (file.size > MAX_FILE_MB << 20)
      throw new Error(t('{file} is too large for source text.', { file: file.name }));
    const text = await decodeFile(file).catch((cause: unknown) => {
      throw new Error(`${file.name}: ${messageOf(cause)}`, { cause });
    });
    return [file.name, text];
  };
  return Object.fromEntries(await Promise.all(files.map(read)));
}

/** The main file is one that no other includes, with a kernel if possible. */
export function sourceAmong(texts: Record<string, string>): Source {
  const included = includesIn(Object.values(texts)).map(baseName);
  const rank = ([name, text]: [string, string]): number =>
    4 * Number(!included.includes(name)) +
    2 * Number(/\.o?cl$/i.test(name)) +
    Number(KERNEL.test(text));
  const [[name, text] = ['kernel.cl', ''], ...headers] = Object.entries(texts).sort(
    (a, b) => rank(b) - rank(a),
  );
  return { ...newSource(text, name), files: Object.fromEntries(headers) };
}

/** A dropped file has lost its folder, so it also stands for "lib/its name". */
function withIncludedPaths({ source, files }: Source): Record<string, string> {
  const byName = new Map(Object.entries(files));
  for (const path of includesIn([source, ...byName.values()])) {
    const text = byName.get(baseName(path));
    if (text !== undefined) byName.set(path, text);
  }
  return Object.fromEntries(byName);
}

/** As on a command line, where -D is optional and quotes keep a value with spaces whole. */
function splitDefines(typed: string): string[] {
  return (typed.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [])
    .map((word) => word.replace(/^-D/, '').replace(/"([^"]*)"|'([^']*)'/g, '$1$2'))
    .filter(Boolean);
}

/** Plain numbers may also be parted by spaces or crosses. */
function tidySize(typed: string): string {
  const text = typed.trim();
  return /^\d[\d\s,x×]*$/.test(text) ? text.replace(/\s*[,x×]\s*|\s+/g, ',') : text;
}

/** With `project`, its kernels are replaced and its host blocks stay. */
export function importSource(from: Source, project?: string): Promise<Imported> {
  const launches = [from, ...(from.later ?? [])];
  const body = {
    name: from.name,
    source: from.source,
    files: withIncludedPaths(from),
    defines: splitDefines(from.defines),
    kernel: launches.map(({ kernel }) => kernel),
    global: launches.map(({ global }) => tidySize(global)),
    local: launches.map(({ local }) => tidySize(local)),
    size: Object.entries(from.sizes ?? {}).map(([name, size]) => `${name}=${tidySize(size)}`),
    project,
  };
  return requestJson('import', {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(body),
  });
}
