// Which project is open, where it came from, and its copy in the browser.
import * as api from '../api';
import { randomHex } from '../bytes';
import { t } from '../i18n';
import { setBanner } from '../views/banner';
import { claim } from './claims';
import * as drafts from './drafts';
import type { Draft } from './drafts';
import type { Project } from './project';
import type { Store } from './store';
import { scrollToStart } from './workspace';

export const EMPTY_XML = '<xml/>';

const NO_DRAFT: Draft = {
  id: '',
  name: '',
  xml: '',
  baseline: '',
  etag: null,
  foreignTexts: [],
  time: 0,
};

export class Session {
  private draft = NO_DRAFT;
  private hasFailed = false;
  private opened = 0;
  private readonly listeners: (() => void)[] = [];
  private readonly openListeners: (() => void)[] = [];

  constructor(
    private readonly project: Project,
    readonly store: Store,
  ) {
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

  /** It changes when another project is opened. */
  get openCount(): number {
    return this.opened;
  }

  get isChanged(): boolean {
    return drafts.hasUnsavedWork(this.draft);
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
    if (this.draft.id) void this.keepDraft();
    for (const listener of this.listeners) listener();
  }

  /** Unsaved work in the project that was open stays among the drafts. Throws if it cannot open. */
  async open(name: string, xml: string, origin: Partial<Draft> = {}): Promise<void> {
    await this.replace(xml, (loaded) => ({
      id: randomHex(),
      name: name || t('untitled'),
      baseline: loaded,
      ...origin,
    }));
  }

  async openSaved(name: string): Promise<void> {
    const { contents, etag } = await this.store.read(name);
    await this.open(name, await api.decodeFile(contents), { etag });
  }

  async openExample(name: string): Promise<void> {
    await this.open(name, await api.getExample(name));
  }

  /** If another tab has the draft, that one goes on with a copy. */
  async resume(draft: Draft): Promise<void> {
    const isChanged = draft.xml !== draft.baseline;
    // The file may be newer. If it is gone, the draft is all that is left.
    const saved =
      draft.etag !== null && !isChanged
        ? await this.store.read(draft.name).catch(() => null)
        : undefined;
    const etag = saved === undefined ? draft.etag : (saved?.etag ?? null);
    const xml = saved ? await api.decodeFile(saved.contents) : draft.xml;
    const isOpen = await this.replace(xml, (loaded) => ({
      ...draft,
      xml: loaded,
      foreignTexts: this.project.trust.suspects,
      isDeleted: false,
      time: Date.now(),
      etag,
      baseline: isChanged ? draft.baseline : saved === null ? '' : loaded,
    }));
    if (!isOpen || etag !== draft.etag) return;
    this.project.trust.resume(this.draft.xml, draft.foreignTexts);
    this.update({});
  }

  /** The browser keeps it for a while, so that it can be brought back. */
  async discard(): Promise<void> {
    const draft = this.draft;
    const isEmpty = this.project.isEmpty;
    await this.open('', EMPTY_XML);
    const deleted = { ...draft, baseline: '', etag: null, isDeleted: true, time: Date.now() };
    if (isEmpty) await drafts.discardDraft(draft.id);
    // A browser with no room must not also cost the user the offer of Undo.
    else await drafts.storeDraft(deleted).catch(() => undefined);
  }

  /** False if a later load won. */
  private async replace(
    xml: string,
    describe: (loaded: string) => Partial<Draft>,
  ): Promise<boolean> {
    const isOpen = await this.project.open(xml, () => {
      this.update({ xml: this.project.xml });
    });
    if (!isOpen) return false;
    const { id, lesson, etag } = this.draft;
    // The draft of a saved lesson is what leads from the course to its file.
    if (id && !this.isChanged && !(lesson && etag !== null)) void drafts.discardDraft(id);
    const loaded = this.project.xml;
    this.opened++;
    this.draft = NO_DRAFT;
    this.update({ xml: loaded, ...describe(loaded) });
    this.claimDraft();
    for (const listener of this.openListeners) listener();
    scrollToStart(this.project.workspace);
    return true;
  }

  private claimDraft(): void {
    claim(this.draft.id, () => {
      this.update({ id: randomHex() });
      this.claimDraft();
    });
  }

  private async keepDraft(): Promise<void> {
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
