// The server's routes. docs/interface.md describes them.
import type { Catalogue, Category } from './blocks/catalogue';
import type { ComparisonProgress } from './compare/replies';
import { language, t } from './i18n';
import { identityHeaders } from './identity';
import type { Inspection, Mend, Progress, TracePlace } from './inspect/replies';
import type { Tuning } from './tune/replies';

export interface Diagnostic {
  severity: 'error' | 'warning';
  code: string;
  message: string;
  block: string | null;
  /** A run's finding has a count. It may involve more blocks, offer an edit, and name a work-item. */
  count?: number;
  others?: string[];
  mend?: Mend;
  trace?: TracePlace;
  /** The editor sets this on a finding of a run with other inputs, or on another device. */
  isOld?: boolean;
  /** Of an import, if it is about the source. */
  file?: string;
  line?: number;
  column?: number;
}

export interface Reply {
  ok: boolean;
  diagnostics: Diagnostic[];
}

export const SIDES = ['host', 'kernel'] as const;
export type Side = (typeof SIDES)[number];
export const FILE_NAMES = { host: 'host.cpp', kernel: 'kernel.cl' };

/** In UTF-16 code units. Spans nest, and each comes before those inside it. */
export interface Span {
  block: string;
  start: number;
  end: number;
}

export interface ArrayOutline {
  name: string;
  type: string;
  rank: number;
  input: boolean;
}

export interface Outline {
  parameters: { name: string; type: string; value: string }[];
  arrays: ArrayOutline[];
  types: Record<string, string>;
}

export interface Generated extends Reply {
  map: Record<Side, Span[]>;
  outline?: Outline;
  host: string;
  kernel: string;
  /** The blocks of the project's packs. */
  packs?: Category[];
  /** The packs from --blocks, as JSON. */
  uncarried_packs?: string[];
}

/** Moving a block changes no code, and so outdates no result. */
export const codeOf = ({ host, kernel }: Generated): string => host + kernel;

export interface Launch {
  kernel: string;
  block: string | null;
  ms: number;
}

export interface RunResult extends Reply, Inspection, Partial<Tuning> {
  build_log: { host: string; kernel: string };
  launches: Launch[];
  launch_count: number;
  device: string | null;
  pictures: Picture[];
  /** A file of the user’s that a save block was not let replace. */
  spared_file?: string;
}

export interface Picture {
  block: string | null;
  line: number;
  /** The file, in base 64. */
  png: string;
}

export interface SavedFile {
  name: string;
  /** In base 64. */
  data: string;
}

/** A stream also has events that are not listed here, such as its heartbeat. */
export type RunEvent =
  | { event: 'queue'; place: number }
  | ({ event: 'progress' } & Progress)
  | ({ event: 'tuning' } & Tuning)
  | ({ event: 'comparing' } & ComparisonProgress)
  | ({ event: 'file' } & SavedFile)
  | { event: 'stage' | 'stdout' | 'stderr'; text: string }
  | ({ event: 'picture' } & Picture)
  | { event: 'array'; name: string; npy: string };

export interface RunKind {
  route: 'run' | 'trace' | 'tune' | 'compare';
  query: Record<string, string>;
  /** Arguments of the query that may be repeated, and further files of the form. */
  lists?: [key: string, value: string][];
  parts?: [key: string, file: File][];
}

/** Both maps go by the name of an input array. */
export interface ProjectWithFiles {
  xml: string;
  files: Map<string, File>;
  columns: Map<string, string>;
}

export interface RunRequest extends RunKind, ProjectWithFiles {
  device: string;
  settings: Map<string, string>;
}

export interface TablePreview {
  /** The key is what --columns calls it. */
  columns: { key: string; heading: string; numbers: boolean }[];
  /** Indices of columns, in the array's order. */
  taken: number[];
  rows: string[][];
}

export interface FilePreview extends Reply {
  table?: TablePreview;
  shape?: number[];
  /** The names of an archive's arrays. */
  members?: string[];
}

export interface Device {
  index: number;
  name: string;
  type: string;
  properties: Record<string, string>;
}

export interface Server {
  /** Many students share it, and it keeps no projects. */
  class: boolean;
  sandbox: boolean;
}

type RequestOptions = Omit<RequestInit, 'headers'> & { headers?: Record<string, string> };

const [TOO_LARGE, TOO_MANY_REQUESTS] = [413, 429];
/** What a proxy answers when the server behind it does not. */
const GATEWAY_FAILURES = [502, 503, 504];

/** The user is known to be the one who started the server. */
let isOwnServer = false;

export class Refusal extends Error {
  constructor(
    message: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

function unreachable(cause?: unknown): Error {
  const message = isOwnServer
    ? t(
        'The blockcl server does not answer. Your work is kept in this browser. Start the server again and open the link that it prints.',
      )
    : t(
        'The blockcl server does not answer. Your work is kept in this browser. Check your connection and try again, or tell whoever runs the server.',
      );
  return new Error(message, { cause });
}

/** A reply with no diagnostic is a proxy's, and may be anything. */
async function failureOf(response: Response): Promise<Error> {
  const { status } = response;
  const reply = (await response.json().catch(() => null)) as Partial<Reply> | null;
  const reason = reply?.diagnostics?.find(({ severity }) => severity === 'error');
  if (reason) return new Refusal(reason.message, reason.code);
  if (GATEWAY_FAILURES.includes(status)) return unreachable();
  if (status === TOO_LARGE)
    return new Refusal(
      t('The project and its input files are larger than this server accepts.'),
      'too-large',
    );
  if (status === TOO_MANY_REQUESTS)
    return new Refusal(t('The server is busy. Try again in a moment.'), 'queue-full');
  return new Refusal(t('The server answered with status {status}.', { status }));
}

/** A network's own login page may come in the place of a reply. */
function parseReply(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw unreachable(cause);
  }
}

export async function request(path: string, options: RequestOptions = {}): Promise<Response> {
  const headers = { ...options.headers, ...identityHeaders(), 'Accept-Language': language() };
  // Relative, since a proxy may show the page under a path.
  const response = await fetch(`api/${path}`, { cache: 'no-store', ...options, headers }).catch(
    (cause: unknown) => {
      throw unreachable(cause);
    },
  );
  if (!response.ok) throw await failureOf(response);
  return response;
}

export async function requestJson<T>(path: string, options?: RequestOptions): Promise<T> {
  const response = await request(path, options);
  return parseReply(await response.text().catch(() => '')) as T;
}

export async function getServer(): Promise<Server> {
  const server = await requestJson<Server>('server');
  isOwnServer = !server.class;
  return server;
}

export function getCatalogue(): Promise<Catalogue> {
  return requestJson('blocks');
}

export function getDevices(): Promise<Reply & { devices: Device[] }> {
  return requestJson('devices');
}

export async function getExample(name: string): Promise<string> {
  return (await request(`examples/${encodeURIComponent(name)}`)).text();
}

/** The server decodes every file, so the editor reads or refuses it as the command line does. */
export async function decodeFile(bytes: Blob | ArrayBuffer): Promise<string> {
  return (await requestJson<{ text: string }>('text', { method: 'POST', body: bytes })).text;
}

export function generate(xml: string, form: 'outline' | 'plain' = 'outline'): Promise<Generated> {
  // The text may still declare the encoding of its file. A byte-order mark outranks that.
  return requestJson(`generate?${form}=1`, { method: 'POST', body: `\ufeff${xml}` });
}

export async function exportZip(xml: string, form: URLSearchParams): Promise<Blob> {
  return (await request(`export?${form.toString()}`, { method: 'POST', body: xml })).blob();
}

/** A browser refuses to read a file that has changed on disk since it was chosen. */
export function hasChangedOnDisk(file: File): Promise<boolean> {
  return file
    .slice(0, 1)
    .arrayBuffer()
    .then(
      () => false,
      () => true,
    );
}

export async function unchanged(file: File): Promise<File> {
  if (!(await hasChangedOnDisk(file))) return file;
  const message = t('{file} has changed on disk. Choose it again.', { file: file.name });
  throw new Refusal(message, 'changed-file');
}

/** The files that the user's own server keeps, or is being sent. */
const storedFiles = new Map<File, { id: Promise<string>; sending: AbortController }>();

/** The browser sends it straight from the disk, once. The signal ends only the wait. */
function storeFile(file: File, signal: AbortSignal): Promise<string> {
  let stored = storedFiles.get(file);
  if (!stored) {
    const sending = new AbortController();
    const options = { method: 'POST', body: file, signal: sending.signal };
    const reply = requestJson<{ id: string }>(
      `inputs?name=${encodeURIComponent(file.name)}`,
      options,
    );
    stored = { id: reply.then(({ id }) => id), sending };
    storedFiles.set(file, stored);
    stored.id.catch(() => storedFiles.get(file)?.sending === sending && storedFiles.delete(file));
  }
  const { id } = stored;
  return new Promise((resolve, reject) => {
    signal.addEventListener('abort', reject);
    id.then(resolve, reject);
  });
}

export function releaseFile(file: File): void {
  const stored = storedFiles.get(file);
  storedFiles.delete(file);
  stored?.sending.abort();
  stored?.id
    .then((id) => request(`inputs/${id}`, { method: 'DELETE', keepalive: true }))
    .catch(() => undefined);
}

/** A class server keeps no files, and gets them each time. */
async function postWithFiles<Result extends object>(
  route: string,
  query: URLSearchParams,
  { xml, files, columns, parts = [] }: ProjectWithFiles & Pick<RunKind, 'parts'>,
  signal: AbortSignal,
  onEvent: (event: RunEvent) => void,
): Promise<Result> {
  const post = async (): Promise<Result> => {
    const [all, body] = [new URLSearchParams(query), new FormData()];
    body.append('project', new Blob([xml]));
    for (const [key, file] of parts) body.append(key, await unchanged(file));
    for (const [name, value] of columns) all.append('columns', `${name}=${value}`);
    for (const [name, file] of files) {
      await unchanged(file);
      if (isOwnServer) all.append('stored', `${name}=${await storeFile(file, signal)}`);
      else body.append(`in:${encodeURIComponent(name)}`, file);
    }
    return requestStream(`${route}?${all.toString()}`, body, signal, onEvent);
  };
  return post().catch((error: unknown) => {
    // The server has made room for others, or has been started again.
    if (!(error instanceof Refusal && error.code === 'no-input')) throw error;
    for (const file of files.values()) releaseFile(file);
    return post();
  });
}

/** What a run would make of one file. It runs nothing of the project. */
export function preview(project: ProjectWithFiles, signal: AbortSignal): Promise<FilePreview> {
  return postWithFiles('preview', new URLSearchParams(), project, signal, () => undefined);
}

export function run(
  { route, query: options, device, settings, lists = [], ...project }: RunRequest,
  signal: AbortSignal,
  onEvent: (event: RunEvent) => void,
): Promise<RunResult> {
  const query = new URLSearchParams({ ...options, arrays: '1' });
  if (device) query.set('device', device);
  // A graded round brings its own parameters and inputs.
  if ('lesson' in options) project = { xml: project.xml, files: new Map(), columns: new Map() };
  else for (const [name, value] of settings) query.append('set', `${name}=${value}`);
  for (const [key, value] of lists) query.append(key, value);
  return postWithFiles(route, query, project, signal, onEvent);
}

/**
 * Posts the body, and reads JSON lines: events, and then the result. Aborting the signal closes the
 * connection, and the server then kills the program.
 */
export async function requestStream<Result extends object>(
  path: string,
  body: BodyInit,
  signal: AbortSignal,
  onEvent: (event: RunEvent) => void,
): Promise<Result> {
  const response = await request(path, { method: 'POST', body, signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (;;) {
    const chunk = await reader?.read().catch(() => undefined);
    if (!chunk || chunk.done) throw unreachable();
    const lines = chunk.value.split('\n');
    lines[0] = unfinished + (lines[0] ?? '');
    unfinished = lines.pop() ?? '';
    for (const line of lines) {
      const message = parseReply(line) as RunEvent | Result;
      if (!('event' in message)) return message;
      onEvent(message);
    }
  }
}
