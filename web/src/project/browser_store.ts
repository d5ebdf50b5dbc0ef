// Projects in this browser's IndexedDB, for a server that keeps none.
import { createStore, get, keys, promisifyRequest } from 'idb-keyval';
import { Refusal } from '../api';
import { messageOf } from '../dom';
import { language, t } from '../i18n';
import type { Expected, Store, StoredProject } from './store';

const projects = createStore('blockcl-projects', 'projects');

/** 64-bit FNV-1a, since `crypto.subtle` is missing on a page that came over plain HTTP. */
function tagOf(contents: ArrayBuffer): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new Uint8Array(contents))
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16);
}

function explain(cause: unknown, name: string): Error {
  const message =
    cause instanceof DOMException && cause.name === 'QuotaExceededError'
      ? t(
          'This browser has no room for “{name}”. What was saved before is as it was. Download the project, or discard old work under Projects.',
          { name },
        )
      : t('This browser cannot store “{name}”, so download the project. {reason}', {
          name,
          reason: messageOf(cause),
        });
  return new Error(message, { cause });
}

/** Null removes it. One transaction compares and changes, so no other tab can come between. */
async function change(name: string, next: StoredProject | null, expected: Expected): Promise<void> {
  const isDone = await projects('readwrite', async (store) => {
    const old = await promisifyRequest(store.get(name) as IDBRequest<StoredProject | undefined>);
    if (expected !== undefined && expected !== (old?.etag ?? null)) return false;
    if (next) store.put(next, name);
    else store.delete(name);
    await promisifyRequest(store.transaction);
    return true;
  }).catch((cause: unknown) => {
    throw explain(cause, name);
  });
  if (!isDone) throw new Refusal(t('“{name}” was changed somewhere else', { name }), 'conflict');
}

export function browserStore(): Store {
  let hasAskedToPersist = false;
  return {
    words: {
      heading: t('Saved in this browser only'),
      saveHint: t('Save in this browser (Ctrl+S)'),
      saved: t('Saved in this browser'),
      caution: t(
        'The server keeps no projects, and clearing this browser’s data removes them. To keep a file, choose File, then Download the project.',
      ),
    },
    async list() {
      const order = new Intl.Collator(language(), { numeric: true });
      return (await keys<string>(projects)).sort(order.compare);
    },
    async read(name) {
      const project = await get<StoredProject>(name, projects);
      if (!project) throw new Refusal(t('It is no longer in this browser.'), 'not-found');
      return project;
    },
    async write(name, text, expected) {
      const contents = await new Blob([text]).arrayBuffer();
      const etag = tagOf(contents);
      await change(name, { contents, etag }, expected);
      // Not before there is something to keep, because Firefox asks the user.
      if (!hasAskedToPersist && 'storage' in navigator)
        navigator.storage.persist().catch(() => undefined);
      hasAskedToPersist = true;
      return etag;
    },
    remove: (name, expected) => change(name, null, expected),
  };
}
