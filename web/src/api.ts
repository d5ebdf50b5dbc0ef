// The server's routes. docs/interface.md describes them.
import type { Catalogue, Category } from './blocks/catalogue';
import { language } from './i18n';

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

export interface Generated extends Reply {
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
}

export interface Picture {
  block: string | null;
  /** The file, in base 64. */
  png: string;
}

export type RunEvent =
  { event: 'stage' | 'stdout' | 'stderr'; text: string } | ({ event: 'picture' } & Picture);

export interface Device {
  index: number;
  name: string;
  type: string;
}

export type Shelf = 'examples' | 'projects';

const TOKEN_KEY = 'blockcl.token';
const UNREACHABLE =
  'The blockcl server does not answer. Your blocks are still here, and Save still works. ' +
  'Start the server again and open the link that it prints.';

/** Takes the token out of the address bar, so that it is not bookmarked or shown on a projector. */
export function adoptToken(): void {
  const token = /^#token=(.+)$/.exec(location.hash)?.[1];
  if (token === undefined) return;
  localStorage.setItem(TOKEN_KEY, token);
  history.replaceState(null, '', location.pathname);
}

export async function request(path: string, options: RequestInit = {}): Promise<Response> {
  const headers = {
    Authorization: `Bearer ${localStorage.getItem(TOKEN_KEY) ?? ''}`,
    'Accept-Language': language(),
  };
  const response = await fetch(`/api/${path}`, { ...options, headers }).catch((cause: unknown) => {
    throw new Error(UNREACHABLE, { cause });
  });
  if (response.ok) return response;
  const refusal = (await response.json().catch(() => null)) as Reply | null;
  throw new Error(
    refusal?.diagnostics[0]?.message ?? `The server answered ${response.statusText}.`,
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

export async function getProject(shelf: Shelf, name: string): Promise<ArrayBuffer> {
  return (await request(`${shelf}/${encodeURIComponent(name)}`)).arrayBuffer();
}

export function generate(xml: string): Promise<Generated> {
  return requestJson('generate', { method: 'POST', body: xml });
}

/** Aborting the signal closes the connection, and the server then kills the program. */
export async function run(
  xml: string,
  device: string,
  signal: AbortSignal,
  onEvent: (event: RunEvent) => void,
): Promise<RunResult> {
  const query = device ? `?device=${encodeURIComponent(device)}` : '';
  const response = await request(`run${query}`, { method: 'POST', body: xml, signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (;;) {
    const chunk = await reader?.read().catch(() => undefined);
    if (!chunk || chunk.done) throw new Error(UNREACHABLE);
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
