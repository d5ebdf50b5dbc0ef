// Saving, renaming and deleting in the served folder. No file is replaced or lost without a word.
import * as api from '../api';
import { t } from '../i18n';
import { ask } from '../views/ask';
import { showToast } from '../views/toast';
import type { Session } from './session';

async function freeName(name: string): Promise<string> {
  const taken = await api.listProjects('projects');
  for (let number = 2; ; number++) {
    const candidate = `${name.replace(/ \d+$/, '')} ${number}`;
    if (!taken.includes(candidate)) return candidate;
  }
}

function isConflict(error: unknown): boolean {
  return error instanceof api.Refusal && error.code === 'conflict';
}

export class Folder {
  constructor(private readonly session: Session) {}

  async save(xml: string): Promise<void> {
    const { id, name, etag } = this.session.current;
    const write = async (as: string, expected: string | null | undefined): Promise<void> => {
      const saved = await api.putProject(as, xml, expected);
      if (this.session.current.id === id)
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
          ? t('Replacing it loses what that file holds.')
          : t(
              'Another tab or program saved or removed this file after you opened it. Replacing it loses those changes.',
            ),
        [
          { value: 'replace', label: t('Replace'), style: 'danger' },
          { value: 'copy', label: t('Keep both'), style: 'primary' },
        ],
      );
      if (answer === 'replace') await write(name, undefined);
      if (answer === 'copy') await write(await freeName(name), null);
    }
  }

  /** The editor goes on with the copy. */
  async saveCopy(xml: string): Promise<void> {
    const name = await freeName(this.session.current.name);
    this.session.update({ name, etag: await api.putProject(name, xml, null), baseline: xml });
  }

  /** The file moves as it is, so unsaved changes stay unsaved. */
  async rename(name: string): Promise<void> {
    const oldName = this.session.current.name;
    const file = await this.currentFile();
    if (file) {
      await api.putProject(name, file.contents, null).catch((error: unknown) => {
        throw isConflict(error)
          ? new Error(t('There already is a project called “{name}”', { name }))
          : error;
      });
    }
    this.session.update({ name });
    if (file) await api.deleteProject(oldName, file.etag);
  }

  /** Null if it was never saved, or someone has taken it away. */
  private async currentFile(): Promise<Awaited<ReturnType<typeof api.getProject>> | null> {
    const { name, etag } = this.session.current;
    if (etag === null) return null;
    return api.getProject('projects', name).catch((error: unknown) => {
      if (!(error instanceof api.Refusal && error.code === 'not-found')) throw error;
      this.session.update({ etag: null, baseline: '' });
      return null;
    });
  }

  async deleteCurrent(): Promise<void> {
    const file = await this.currentFile();
    const draft = this.session.current;
    if (file) await api.deleteProject(draft.name, draft.etag);
    await this.session.discard();
    showToast(t('“{name}” was deleted.', { name: draft.name }), t('Undo'), async () => {
      if (file) await api.putProject(draft.name, file.contents, null);
      await this.session.resume(draft);
    });
  }
}
