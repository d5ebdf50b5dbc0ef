// The browser's own copy of each project that is open or has unsaved work.
import { createStore, del, get, set, values } from 'idb-keyval';

export interface Draft {
  id: string;
  name: string;
  xml: string;
  /** What it was when it was last opened or saved. */
  baseline: string;
  /** Of its file in the served folder, if it has one. */
  etag: string | null;
  foreignTexts: string[];
  isDeleted?: boolean;
  time: number;
}

const TAB_KEY = 'blockcl.draft';
/** A page that is being reloaded may hold its lock a moment longer. */
const LOCK_PATIENCE_MS = 300;
const DELETED_KEPT_MS = 30 * 24 * 60 * 60 * 1000;
const store = createStore('blockcl', 'drafts');
let release: (() => void) | undefined;

export function newDraftId(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

/** Makes the draft this tab's, unless another tab has it. A crash frees it. */
export function claim(id: string): Promise<boolean> {
  return new Promise((resolve) => {
    const hold = (): Promise<void> => {
      release?.();
      sessionStorage.setItem(TAB_KEY, id);
      resolve(true);
      return new Promise((done) => (release = done));
    };
    navigator.locks
      .request(id, { signal: AbortSignal.timeout(LOCK_PATIENCE_MS) }, hold)
      .catch(() => {
        resolve(false);
      });
  });
}

/** Newest first. */
async function allDrafts(): Promise<Draft[]> {
  const all = await values<Draft>(store).catch(() => []);
  const expired = all.filter(
    ({ isDeleted, time }) => isDeleted && time < Date.now() - DELETED_KEPT_MS,
  );
  for (const { id } of expired) void discardDraft(id);
  return all.filter((draft) => !expired.includes(draft)).sort((a, b) => b.time - a.time);
}

/** Those that no tab has open. */
export async function idleDrafts(): Promise<Draft[]> {
  const { held = [] } = await navigator.locks.query();
  return (await allDrafts()).filter(({ id }) => !held.some(({ name }) => name === id));
}

/** This tab's own after a reload, and otherwise the latest. */
export async function draftToResume(): Promise<Draft | undefined> {
  const own = await get<Draft>(sessionStorage.getItem(TAB_KEY) ?? '', store).catch(() => undefined);
  return own ?? (await allDrafts()).find(({ isDeleted }) => !isDeleted);
}

export function storeDraft(draft: Draft): Promise<void> {
  return set(draft.id, draft, store);
}

export function discardDraft(id: string): Promise<void> {
  return del(id, store).catch(() => undefined);
}
