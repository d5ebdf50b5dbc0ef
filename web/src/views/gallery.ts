// The dialog of projects: the user's own, unsaved work, and the examples.
import { decodeFile, generate } from '../api';
import { button, byId, create, messageOf, onClick } from '../dom';
import { language, t } from '../i18n';
import type { Importer } from '../import/importer';
import { isDataFile, isSourceFile } from '../import/source';
import { discardDraft, idleDrafts } from '../project/drafts';
import type { Draft } from '../project/drafts';
import { EMPTY_XML } from '../project/session';
import type { Session } from '../project/session';
import { readLink } from '../project/share';
import type { Inputs } from '../results/inputs';
import { offerAndTell } from '../results/offering';
import { confirm } from './ask';
import { describeExamples } from './example_list';
import { attempt } from './toast';

export class Gallery {
  private readonly dialog = byId('gallery', HTMLDialogElement);

  constructor(
    private readonly session: Session,
    private readonly importer: Importer,
    private readonly inputs: Inputs,
  ) {
    const picker = byId('file', HTMLInputElement);
    const link = byId('shared-link', HTMLInputElement);
    byId('saved-title').textContent = session.store.words.heading;
    byId('saved-caution').textContent = session.store.words.caution;
    onClick('projects', this.show.bind(this));
    onClick('open-example', this.show.bind(this));
    for (const id of ['new-project', 'gallery-new'])
      onClick(id, () => this.open(t('untitled'), () => session.open('', EMPTY_XML)));
    for (const id of ['upload', 'gallery-upload']) onClick(id, picker.click.bind(picker));
    picker.addEventListener('change', () => {
      this.openAmong([...(picker.files ?? [])], true);
      picker.value = '';
    });
    link.addEventListener('change', () => {
      if (link.value) void this.openLink(link.value);
      link.value = '';
    });
    byId('examples').replaceChildren(
      ...describeExamples().map(([name, title, about]) => this.exampleCard(name, title, about)),
    );
  }

  async show(): Promise<void> {
    this.showError('');
    await this.listOwn().catch((error: unknown) => {
      this.showError(messageOf(error));
    });
    if (!this.dialog.open) this.dialog.showModal();
  }

  /** Opens the project or the OpenCL C among the files. With `isChosen`, any file may be a project. */
  openAmong(files: File[], isChosen = false): boolean {
    const project = files.find(({ name }) => /\.xml$/i.test(name));
    const sources = files.filter(isSourceFile);
    const file = project ?? (isChosen && sources.length === 0 ? files[0] : undefined);
    if (file)
      void this.openFile(
        file,
        files.filter((other) => other !== file),
      );
    else if (sources.length > 0) void this.importer.importFiles(files);
    return file !== undefined || sources.length > 0;
  }

  private openFile(file: File, others: File[]): Promise<void> {
    const name = file.name.replace(/\.xml$/i, '');
    return this.open(name, async () => {
      await this.session.open(name, await decodeFile(file));
      if (others.length > 0) void attempt(this.offerOthers.bind(this, others));
    });
  }

  /** Those that came with the project that has just opened. */
  private async offerOthers(files: File[]): Promise<void> {
    const { openCount, current } = this.session;
    const { outline } = await generate(current.xml);
    if (openCount !== this.session.openCount) return;
    if (outline) this.inputs.show(outline);
    const news = files
      .filter((file) => !isDataFile(file))
      .map(({ name }) => t('{file} was not opened. Drop it by itself.', { file: name }));
    await offerAndTell(this.inputs, files.filter(isDataFile), news);
  }

  openLink(link: string): Promise<void> {
    return this.open(t('the link'), async () => {
      const { name, xml } = await readLink(link);
      await this.session.open(name, xml);
    });
  }

  async open(name: string, action: () => Promise<void>): Promise<void> {
    try {
      await action();
      this.dialog.close();
    } catch (error) {
      if (!this.dialog.open) await this.show();
      this.showError(
        t('Cannot open “{name}”. {reason} Your blocks are unchanged.', {
          name,
          reason: messageOf(error),
        }),
      );
    }
  }

  private exampleCard(name: string, title: string, about: string): HTMLElement {
    const card = button('card', '', () => this.open(name, () => this.session.openExample(name)));
    card.dataset.example = name;
    card.append(
      create('img', { src: `gallery/${name}.png`, alt: '', loading: 'lazy' }),
      create('strong', '', title),
      create('span', '', about),
    );
    return create('li', '', card);
  }

  private draftItem(draft: Draft): HTMLElement {
    const when = new Date(draft.time).toLocaleString(language(), {
      dateStyle: 'short',
      timeStyle: 'short',
    });
    const open = button('', draft.name, () =>
      this.open(draft.name, () => this.session.resume(draft)),
    );
    open.append(create('small', '', when));
    const question = t('Discard the unsaved work on “{name}”?', { name: draft.name });
    const discard = button({ className: 'quiet', ariaLabel: question }, '×', async () => {
      if (!(await confirm(question, t('This cannot be undone.'), t('Discard')))) return;
      await discardDraft(draft.id);
      await this.show();
    });
    return create('li', '', open, discard);
  }

  private savedItem(name: string): HTMLElement {
    const open = button('', name, () => this.open(name, () => this.session.openSaved(name)));
    return create('li', '', open);
  }

  private async listOwn(): Promise<void> {
    const fill = (id: string, items: HTMLElement[]): void => {
      byId(id).replaceChildren(...items);
      byId(`${id}-section`).hidden = items.length === 0;
    };
    const unsaved = await idleDrafts();
    fill('drafts', unsaved.filter(({ isDeleted }) => !isDeleted).map(this.draftItem.bind(this)));
    fill('deleted', unsaved.filter(({ isDeleted }) => isDeleted).map(this.draftItem.bind(this)));
    fill('saved', (await this.session.store.list()).map(this.savedItem.bind(this)));
    // A student must read it before there is anything to lose.
    if (this.session.store.words.caution) byId('saved-section').hidden = false;
  }

  private showError(message: string): void {
    Object.assign(byId('open-error'), { textContent: message, hidden: !message });
  }
}
