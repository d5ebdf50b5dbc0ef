// Each tab writes a draft of its own. Web Locks are missing on a page that came over plain HTTP,
// so the tabs tell each other. A claim awaits no answer, which a busy or frozen tab could not give.

type Message = { kind: 'claims' | 'holds'; id: string } | { kind: 'asks' };

const TAB_KEY = 'blockcl.draft';
const ANSWER_PATIENCE_MS = 150;
const channel = new BroadcastChannel('blockcl.drafts');
let held: { id: string; onLost: () => void } | undefined;

function tell(message: Message): void {
  channel.postMessage(message);
}

channel.addEventListener('message', ({ data }: MessageEvent<Message>) => {
  if (data.kind === 'asks' && held) tell({ kind: 'holds', id: held.id });
  if (data.kind === 'claims' && data.id === held?.id) held.onLost();
});

/** Makes the draft this tab's. `onLost` is called when another tab claims it in turn. */
export function claim(id: string, onLost: () => void): void {
  held = { id, onLost };
  tell({ kind: 'claims', id });
  try {
    sessionStorage.setItem(TAB_KEY, id);
  } catch {
    // A reload then resumes the latest draft.
  }
}

/** It outlasts a reload. */
export function lastClaimed(): string | null {
  return sessionStorage.getItem(TAB_KEY);
}

/** Those that no tab has open. One whose tab answers late is among them, but is safe to claim. */
export async function unclaimed<T extends { id: string }>(drafts: T[]): Promise<T[]> {
  const others = drafts.filter(({ id }) => id !== held?.id);
  if (others.length === 0) return [];
  const open = new Set<string>();
  const listen = ({ data }: MessageEvent<Message>): void => {
    if (data.kind === 'holds') open.add(data.id);
  };
  channel.addEventListener('message', listen);
  tell({ kind: 'asks' });
  await new Promise((done) => setTimeout(done, ANSWER_PATIENCE_MS));
  channel.removeEventListener('message', listen);
  return others.filter(({ id }) => !open.has(id));
}
