// The server's routes. docs/interface.md describes them.
import type { Catalogue, Category } from './blocks/catalogue';
import { language, t } from './i18n';

export interface Diagnostic {
  severity: 'error' | 'warning';
  code: string;
  message: string;
  block: string | null;
}

interface Reply {
  ok: boolean;
  diagnostics: Diagnostic[];
}

export type Side = 'host' | 'kernel';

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
}

export interface Launch {
  kernel: string;
  block: string | null;
  ms: number;
}

export interface RunResult extends Reply {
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

export type RunEvent =
  | { event: 'stage' | 'stdout' | 'stderr'; text: string }
  | ({ event: 'picture' } & Picture)
  | { event: 'array'; name: string; npy: string };

export interface RunRequest {
  xml: string;
  device: string;
  settings: Map<string, string>;
  files: Map<string, File>;
}

export interface Device {
  index: number;
  name: string;
  type: string;
  platform: string;
  properties: Record<string, string>;
}

export type Shelf = 'examples' | 'projects';

const TOKEN_KEY = 'blockcl.token';

export class Refusal extends Error {
  constructor(
    message: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

function unreachable(cause?: unknown): Error {
  return new Error(
    t(
      'The blockcl server does not answer. Your work is kept in this browser. Start the server again and open the link that it prints.',
    ),
    { cause },
  );
}

/** Takes the token out of the address bar, so that it is not bookmarked or shown on a projector. */
export function adoptToken(): void {
  const token = /^#token=(.+)$/.exec(location.hash)?.[1];
  if (token === undefined) return;
  localStorage.setItem(TOKEN_KEY, token);
  history.replaceState(null, '', location.pathname);
}

export async function request(path: string, options: RequestInit = {}): Promise<Response> {
  const headers = new Headers(options.headers);
  headers.set('Authorization', `Bearer ${localStorage.getItem(TOKEN_KEY) ?? ''}`);
  headers.set('Accept-Language', language());
  const response = await fetch(`/api/${path}`, { cache: 'no-store', ...options, headers }).catch(
    (cause: unknown) => {
      throw unreachable(cause);
    },
  );
  if (response.ok) return response;
  const reply = (await response.json().catch(() => null)) as Reply | null;
  const reason = reply?.diagnostics.find(({ severity }) => severity === 'error');
  throw new Refusal(
    reason?.message ?? t('The server answered with status {status}.', { status: response.status }),
    reason?.code,
  );
}

async function requestJson<T>(path: string, options?: RequestInit): Promise<T> {
  return (await (await request(path, options)).json()) as T;
}

export function getCatalogue(): Promise<Catalogue> {
  return requestJson('blocks');
}

export function getDevices(): Promise<Reply & { devices: Device[] }> {
  return requestJson('devices');
}

export async function listProjects(shelf: Shelf): Promise<string[]> {
  const reply = await requestJson<Record<Shelf, { name: string }[]>>(shelf);
  return reply[shelf].map((project) => project.name);
}

export async function getProject(
  shelf: Shelf,
  name: string,
): Promise<{ contents: ArrayBuffer; etag: string | null }> {
  const response = await request(`${shelf}/${encodeURIComponent(name)}`);
  return { contents: await response.arrayBuffer(), etag: response.headers.get('ETag') };
}

/** `expected` is the file's ETag, null if there must be no file, or undefined for any. */
function conditionOn(expected: string | null | undefined): HeadersInit {
  if (expected === undefined) return {};
  return expected === null ? { 'If-None-Match': '*' } : { 'If-Match': expected };
}

/** Returns the new ETag. */
export async function putProject(
  name: string,
  body: BodyInit,
  expected: string | null | undefined,
): Promise<string | null> {
  const options = { method: 'PUT', body, headers: conditionOn(expected) };
  return (await request(`projects/${encodeURIComponent(name)}`, options)).headers.get('ETag');
}

export async function deleteProject(name: string, expected: string | null): Promise<void> {
  await request(`projects/${encodeURIComponent(name)}`, {
    method: 'DELETE',
    headers: conditionOn(expected),
  });
}

export function generate(xml: string, form: 'outline' | 'plain' = 'outline'): Promise<Generated> {
  return requestJson(`generate?${form}=1`, { method: 'POST', body: xml });
}

export async function exportZip(xml: string, isPlain: boolean): Promise<Blob> {
  return (
    await request(isPlain ? 'export?plain=1' : 'export', { method: 'POST', body: xml })
  ).blob();
}

/** Aborting the signal closes the connection, and the server then kills the program. */
export async function run(
  { xml, device, settings, files }: RunRequest,
  signal: AbortSignal,
  onEvent: (event: RunEvent) => void,
): Promise<RunResult> {
  const query = new URLSearchParams(device ? { device, arrays: '1' } : { arrays: '1' });
  for (const [name, value] of settings) query.append('set', `${name}=${value}`);
  const body = new FormData();
  body.append('project', new Blob([xml]));
  for (const [name, file] of files) body.append(`in:${encodeURIComponent(name)}`, file);
  const response = await request(`run?${query.toString()}`, { method: 'POST', body, signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (;;) {
    const chunk = await reader?.read().catch(() => undefined);
    if (!chunk || chunk.done) throw unreachable();
    const lines = chunk.value.split('\n');
    lines[0] = unfinished + (lines[0] ?? '');
    unfinished = lines.pop() ?? '';
    for (const line of lines) {
      const message = JSON.parse(line) as RunEvent | RunResult;
      if ('ok' in message) return message;
      onEvent(message);
    }
  }
}
