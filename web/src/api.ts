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

export interface RunRequest extends RunKind {
  xml: string;
  device: string;
  settings: Map<string, string>;
  files: Map<string, File>;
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

export function run(
  { route, query: options, xml, device, settings, files, lists = [], parts = [] }: RunRequest,
  signal: AbortSignal,
  onEvent: (event: RunEvent) => void,
): Promise<RunResult> {
  const query = new URLSearchParams({ ...options, arrays: '1' });
  if (device) query.set('device', device);
  // A graded round brings its own parameters and inputs.
  if ('lesson' in options) [settings, files] = [new Map<string, string>(), new Map<string, File>()];
  for (const [name, value] of settings) query.append('set', `${name}=${value}`);
  for (const [key, value] of lists) query.append(key, value);
  const body = new FormData();
  for (const [key, file] of parts) body.append(key, file);
  body.append('project', new Blob([xml]));
  for (const [name, file] of files) body.append(`in:${encodeURIComponent(name)}`, file);
  return requestStream(`${route}?${query.toString()}`, body, signal, onEvent);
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
