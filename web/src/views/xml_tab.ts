// The XML tab. What is typed or pasted there becomes the project as soon as it is a whole one.
import { byId, messageOf, onClick } from '../dom';
import { t } from '../i18n';
import type { Project } from '../project/project';
import { scrollToStart } from '../project/workspace';
import type { Views } from './layout';
import { hasBlocks } from './layout';

const TYPING_PAUSE_MS = 500;

export class XmlTab {
  private readonly text = byId('xml', HTMLTextAreaElement);
  private timer: number | undefined;
  private loading = Promise.resolve();
  /** The text is the user's, and must not be overwritten. */
  private isDraft = false;
  /** The project when that typing began. */
  private draftBase = '';
  private needsScroll = false;

  constructor(
    private readonly project: Project,
    private readonly tabs: Views,
  ) {
    this.text.addEventListener('input', (event) => {
      if (!this.isDraft) this.draftBase = project.xml;
      this.isDraft = true;
      clearTimeout(this.timer);
      const isPaste = event instanceof InputEvent && event.inputType === 'insertFromPaste';
      this.timer = window.setTimeout(() => void this.apply(), isPaste ? 0 : TYPING_PAUSE_MS);
    });
    onClick('xml-revert', this.showProject.bind(this));
    onClick('xml-use', () => {
      this.draftBase = project.xml;
      this.loading = this.load(this.text.value);
    });
    window.addEventListener('beforeunload', (event) => {
      if (this.isDraft) event.preventDefault();
    });
    tabs.onChange(() => void this.onTabChange());
    project.onChange(() => {
      if (tabs.current === 'xml' && !this.isDraft && document.activeElement !== this.text)
        this.showProject();
    });
  }

  /** Loads what was typed, if that is still to be done. */
  apply(): Promise<void> {
    if (this.timer !== undefined) {
      clearTimeout(this.timer);
      this.timer = undefined;
      this.loading = this.load(this.text.value);
    }
    return this.loading;
  }

  private async load(xml: string): Promise<void> {
    if (this.draftBase !== this.project.xml) {
      this.setStatus(t('The blocks have changed since you began to edit this XML.'), true);
      byId('xml-use').hidden = false;
      return;
    }
    try {
      await this.project.load(xml);
      this.draftBase = this.project.xml;
      this.needsScroll = true;
      if (xml !== this.text.value) return;
      this.isDraft = false;
      this.setStatus(t('The blocks now match this XML.'), false);
    } catch (error) {
      if (xml === this.text.value)
        this.setStatus(
          t('{reason} Your blocks are unchanged.', { reason: messageOf(error) }),
          true,
        );
    }
  }

  private async onTabChange(): Promise<void> {
    if (this.tabs.current === 'xml' && !this.isDraft) this.showProject();
    await this.apply();
    if (!hasBlocks(this.tabs) || !this.needsScroll) return;
    this.needsScroll = false;
    scrollToStart(this.project.workspace);
  }

  showProject(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.isDraft = false;
    this.text.value = this.project.xml;
    this.setStatus(t('Paste a project’s XML here to restore it. Undo takes that back.'), false);
  }

  private setStatus(message: string, hasFailed: boolean): void {
    byId('xml-status').textContent = message;
    byId('xml-bar').classList.toggle('failed', hasFailed);
    byId('xml-use').hidden = true;
    byId('xml-revert').hidden = !hasFailed;
  }
}
