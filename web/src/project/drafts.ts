// The browser's own copy of each project that is open or has unsaved work.
import { createStore, del, get, promisifyRequest, values } from 'idb-keyval';
import type { Source } from '../import/source';
import { lastClaimed, unclaimed } from './claims';

export interface Draft {
  id: string;
  name: string;
  xml: string;
  /** What it was when it was last opened or saved. */
  baseline: string;
  /** Of the saved project, if there is one. */
  etag: string | null;
  foreignTexts: string[];
  isDeleted?: boolean;
  time: number;
  /** The lesson that this is the work on, or the solution of. */
  lesson?: { id: string; isSolution: boolean };
  /** What it was imported from. */
  source?: Source;
  /** An edit of kernel.cl that is not applied yet, and the kernel.cl that it began with. */
  kernelEdit?: { text: string; base: string };
}

const DELETED_KEPT_MS = 30 * 24 * 60 * 60 * 1000;
const store = createStore('blockcl', 'drafts');

/** Newest first. */
async function allDrafts(): Promise<Draft[]> {
  const all = await values<Draft>(store).catch(() => []);
  const expired = all.filter(
    ({ isDeleted, time }) => isDeleted && time < Date.now() - DELETED_KEPT_MS,
  );
  for (const { id } of expired) void discardDraft(id);
  return all.filter((draft) => !expired.includes(draft)).sort((a, b) => b.time - a.time);
}

export function hasUnsavedWork({ xml, baseline, kernelEdit }: Draft): boolean {
  return xml !== baseline || kernelEdit !== undefined;
}

function latestWorkOn(id: string | undefined, all: Draft[]): Draft | undefined {
  return all.find(
    ({ lesson, isDeleted }) => lesson?.id === id && lesson?.isSolution === false && !isDeleted,
  );
}

export async function workOnLesson(id: string): Promise<Draft | undefined> {
  return latestWorkOn(id, await allDrafts());
}

/** The unsaved work that no tab has open, and that the course does not lead to. */
export async function idleDrafts(): Promise<Draft[]> {
  const all = await allDrafts();
  return unclaimed(
    all.filter((draft) => hasUnsavedWork(draft) && draft !== latestWorkOn(draft.lesson?.id, all)),
  );
}

export function findDraft(id: string): Promise<Draft | undefined> {
  return get<Draft>(id, store).catch(() => undefined);
}

/** This tab's own after a reload, and otherwise the latest. */
export async function draftToResume(): Promise<Draft | undefined> {
  const own = await findDraft(lastClaimed() ?? '');
  return own ?? (await allDrafts()).find(({ isDeleted }) => !isDeleted);
}

export function storeDraft(draft: Draft): Promise<void> {
  return store('readwrite', (drafts) => {
    drafts.put(draft, draft.id);
    // Left to itself, a write ends only if the page is still there to hear of it.
    drafts.transaction.commit();
    return promisifyRequest(drafts.transaction);
  });
}

export function discardDraft(id: string): Promise<void> {
  return del(id, store).catch(() => undefined);
}
