// Which project is open, where it came from, and its copy in the browser.
import * as api from '../api';
import { t } from '../i18n';
import { setBanner } from '../views/banner';
import * as drafts from './drafts';
import type { Draft } from './drafts';
import type { Project } from './project';
import { scrollToStart } from './workspace';
import { decodeFile } from './xml_text';

export const EMPTY_XML = '<xml/>';

export class Session {
  private draft: Draft = {
    id: '',
    name: '',
    xml: '',
    baseline: '',
    etag: null,
    foreignTexts: [],
    time: 0,
  };
  private hasFailed = false;
  private readonly listeners: (() => void)[] = [];
  private readonly openListeners: (() => void)[] = [];

  constructor(private readonly project: Project) {
    project.onChange((xml) => {
      if (xml !== this.draft.xml) this.update({ xml });
    });
    window.addEventListener('beforeunload', (event) => {
      if (this.isChanged && this.hasFailed) event.preventDefault();
    });
  }

  get current(): Readonly<Draft> {
    return this.draft;
  }

  get isChanged(): boolean {
    return this.draft.xml !== this.draft.baseline;
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  onOpen(listener: () => void): void {
    this.openListeners.push(listener);
  }

  update(change: Partial<Draft>): void {
    this.draft = {
      ...this.draft,
      foreignTexts: this.project.trust.suspects,
      time: Date.now(),
      ...change,
    };
    if (this.draft.id) void this.store();
    for (const listener of this.listeners) listener();
  }

  /** Unsaved work in the project that was open stays among the drafts. Throws if it cannot open. */
  async open(name: string, xml: string, etag: string | null = null): Promise<void> {
    await this.replace(xml, (loaded) => ({
      id: drafts.newDraftId(),
      name: name || t('untitled'),
      baseline: loaded,
      etag,
    }));
    await drafts.claim(this.draft.id);
  }

  async openSaved(name: string): Promise<void> {
    const { contents, etag } = await api.getProject('projects', name);
    await this.open(name, decodeFile(contents), etag);
  }

  async openExample(name: string): Promise<void> {
    await this.open(name, decodeFile((await api.getProject('examples', name)).contents));
  }

  /** If another tab has the draft, this one gets a copy. */
  async resume(draft: Draft): Promise<void> {
    const isChanged = draft.xml !== draft.baseline;
    // The file may be newer. If it is gone, the draft is all that is left.
    const saved =
      draft.etag !== null && !isChanged
        ? await api.getProject('projects', draft.name).catch(() => null)
        : undefined;
    const etag = saved === undefined ? draft.etag : (saved?.etag ?? null);
    const xml = saved ? decodeFile(saved.contents) : draft.xml;
    const copyId = drafts.newDraftId();
    await this.replace(xml, (loaded) => ({
      id: '',
      name: draft.name,
      etag,
      baseline: isChanged ? draft.baseline : saved === null ? '' : loaded,
    }));
    if (etag === draft.etag) this.project.trust.resume(this.draft.xml, draft.foreignTexts);
    const isFree = await drafts.claim(draft.id);
    if (!isFree) await drafts.claim(copyId);
    this.update({ id: isFree ? draft.id : copyId });
  }

  /** The browser keeps it for a while, so that it can be brought back. */
  async discard(): Promise<void> {
    const draft = this.draft;
    const isEmpty = this.project.isEmpty;
    await this.open('', EMPTY_XML);
    const deleted = { ...draft, baseline: '', etag: null, isDeleted: true, time: Date.now() };
    await (isEmpty ? drafts.discardDraft(draft.id) : drafts.storeDraft(deleted));
  }

  private async replace(xml: string, describe: (loaded: string) => Partial<Draft>): Promise<void> {
    const isOpen = await this.project.open(xml, () => {
      this.update({ xml: this.project.xml });
    });
    if (!isOpen) return;
    if (this.draft.id && !this.isChanged) void drafts.discardDraft(this.draft.id);
    const loaded = this.project.xml;
    this.update({ xml: loaded, ...describe(loaded) });
    for (const listener of this.openListeners) listener();
    scrollToStart(this.project.workspace);
  }

  private async store(): Promise<void> {
    try {
      await drafts.storeDraft(this.draft);
      this.hasFailed = false;
    } catch {
      this.hasFailed = true;
    }
    setBanner(
      'autosave',
      this.hasFailed
        ? t('This browser cannot keep a copy of your work. Save or download it before you leave.')
        : null,
    );
  }
}
