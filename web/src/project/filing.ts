// Saving, renaming and deleting. No project is replaced or lost without a word.
import { Refusal } from '../api';
import { t } from '../i18n';
import { ask } from '../views/ask';
import { showToast } from '../views/toast';
import type { Session } from './session';
import type { Expected, Store, StoredProject } from './store';

async function freeName(store: Store, name: string): Promise<string> {
  const taken = await store.list();
  for (let number = 2; ; number++) {
    const candidate = `${name.replace(/ \d+$/, '')} ${number}`;
    if (!taken.includes(candidate)) return candidate;
  }
}

function isConflict(error: unknown): boolean {
  return error instanceof Refusal && error.code === 'conflict';
}

export class Filing {
  private readonly store: Store;

  constructor(private readonly session: Session) {
    this.store = session.store;
  }

  async save(xml: string): Promise<void> {
    const { name, etag } = this.session.current;
    const { openCount } = this.session;
    const write = async (as: string, expected: Expected): Promise<void> => {
      const saved = await this.store.write(as, xml, expected);
      if (this.session.openCount === openCount)
        this.session.update({ name: as, etag: saved, baseline: xml });
    };
    try {
      await write(name, etag);
    } catch (error) {
      if (!isConflict(error)) throw error;
      const answer = await ask(
        etag === null
          ? t('There already is a project called “{name}”', { name })
          : t('“{name}” was changed somewhere else', { name }),
        etag === null
          ? t('Replacing it loses what that project holds.')
          : t(
              'Another tab or program saved or removed this project after you opened it. Replacing it loses those changes.',
            ),
        [
          { value: 'replace', label: t('Replace'), style: 'danger' },
          { value: 'copy', label: t('Keep both'), style: 'primary' },
        ],
      );
      if (answer === 'replace') await write(name, undefined);
      if (answer === 'copy') await write(await freeName(this.store, name), null);
    }
  }

  /** The editor goes on with the copy. */
  async saveCopy(xml: string): Promise<void> {
    const name = await freeName(this.store, this.session.current.name);
    this.session.update({ name, etag: await this.store.write(name, xml, null), baseline: xml });
  }

  /** The file moves as it is, so unsaved changes stay unsaved. */
  async rename(name: string): Promise<void> {
    const oldName = this.session.current.name;
    const file = await this.currentFile();
    if (file) {
      await this.store.write(name, file.contents, null).catch((error: unknown) => {
        throw isConflict(error)
          ? new Error(t('There already is a project called “{name}”', { name }))
          : error;
      });
    }
    this.session.update({ name });
    if (file) await this.store.remove(oldName, file.etag);
  }

  /** Null if it was never saved, or someone has taken it away. */
  private async currentFile(): Promise<StoredProject | null> {
    const { name, etag } = this.session.current;
    if (etag === null) return null;
    return this.store.read(name).catch((error: unknown) => {
      if (!(error instanceof Refusal && error.code === 'not-found')) throw error;
      this.session.update({ etag: null, baseline: '' });
      return null;
    });
  }

  async deleteCurrent(): Promise<void> {
    const file = await this.currentFile();
    const draft = this.session.current;
    if (file) await this.store.remove(draft.name, draft.etag);
    await this.session.discard();
    showToast(t('“{name}” was deleted.', { name: draft.name }), t('Undo'), async () => {
      if (file) await this.store.write(draft.name, file.contents, null);
      await this.session.resume(draft);
    });
  }
}
