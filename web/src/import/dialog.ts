// The dialog of an import: its files, its errors, and the choices for the starter host.
import type { Diagnostic } from '../api';
import { SourceEditor } from '../code/source_editor';
import { button, byId, create, onClick } from '../dom';
import { t } from '../i18n';
import { faultFrom, showFaults } from './faults';
import { SizesForm } from './sizes_form';
import {
  baseName,
  importSource,
  isDataFile,
  isIncluded,
  looksLikeKernel,
  newSource,
  readTexts,
  sourceAmong,
  withFindings,
} from './source';
import type { Source } from './source';

export class ImportDialog {
  /** For the input arrays of the next import. */
  data: File[] = [];
  private readonly dialog = byId('import-dialog', HTMLDialogElement);
  private readonly defines = byId('import-defines', HTMLInputElement);
  private readonly sizes = new SizesForm(() => void this.refreshGuesses());
  private readonly editor: SourceEditor;
  private source = newSource('');
  /** The file in the editor. */
  private shown = '';
  private lacksHeader = false;
  /** The main file has text that was typed here. */
  private isEdited = false;
  private refreshes = 0;

  constructor(private readonly onImport: (source: Source) => Promise<void>) {
    this.editor = new SourceEditor(byId('import-source'), {
      label: t('Source text'),
      describedBy: 'import-status',
      tabIndents: false,
      onEdit: (text) => {
        this.isEdited ||= this.shown === this.source.name && text !== this.source.source;
        if (this.shown === this.source.name) this.source.source = text;
        else this.source.files[this.shown] = text;
      },
      onSubmit: this.submit.bind(this),
    });
    byId('import-choices', HTMLFormElement).addEventListener('submit', (event) => {
      event.preventDefault();
      void this.submit();
    });
    byId('import-source').addEventListener('focusout', () => {
      if (this.isEdited) void this.refreshGuesses();
    });
    const picker = byId('header-picker', HTMLInputElement);
    onClick('add-headers', picker.click.bind(picker));
    picker.addEventListener('change', () => {
      void this.addFiles([...(picker.files ?? [])]);
      picker.value = '';
    });
    window.addEventListener(
      'drop',
      (event) => {
        if (!this.dialog.open || !event.dataTransfer?.files.length) return;
        event.preventDefault();
        void this.addFiles([...event.dataTransfer.files]);
      },
      { capture: true },
    );
  }

  /** With what the user has changed. */
  get current(): Source {
    return { ...structuredClone(this.source), ...this.sizes.choices, defines: this.defines.value };
  }

  show(source: Source, faults: Diagnostic[] = []): void {
    this.refreshes++;
    this.isEdited &&= source.source === this.source.source;
    this.source = structuredClone(source);
    this.defines.value = source.defines;
    this.sizes.show(source);
    this.lacksHeader = faults.some(({ code }) => code === 'missing-include');
    this.showFile(source.name);
    if (!this.dialog.open) {
      this.dialog.showModal();
      (source.source ? byId('import-kernel') : this.editor).focus();
    }
    this.showFaults(faults);
    this.setBusy(false);
    if (!source.guesses && faults.length === 0) void this.refreshGuesses();
  }

  close(): void {
    this.dialog.close();
  }

  /** A fault is not shown until the user asks for the import. */
  private async refreshGuesses(): Promise<void> {
    const turn = ++this.refreshes;
    if (!looksLikeKernel(this.source.source)) return;
    const reply = await importSource(this.current).catch(() => undefined);
    if (!reply || turn !== this.refreshes) return;
    this.source = withFindings(this.source, reply);
    this.sizes.showFindings(this.source);
  }

  private async submit(): Promise<void> {
    if (this.dialog.ariaBusy === 'true') return;
    this.setBusy(true);
    await this.onImport(this.current);
    this.setBusy(false);
  }

  private setBusy(isBusy: boolean): void {
    this.dialog.ariaBusy = String(isBusy);
    const advice = this.lacksHeader
      ? t('Drop the missing header here, or press “Add files…”.')
      : t('Type, paste or drop OpenCL C. It becomes a new project, and the open one is kept.');
    byId('import-status').textContent = isBusy ? t('Importing…') : advice;
  }

  private async addFiles(files: File[]): Promise<void> {
    const data = files.filter((file) => isDataFile(file) && !isIncluded(file.name, this.source));
    this.data = [
      ...this.data.filter(({ name }) => !data.some((file) => file.name === name)),
      ...data,
    ];
    try {
      const texts = await readTexts(files.filter((file) => !data.includes(file)));
      const wasWaiting = this.lacksHeader && files.length > data.length;
      this.show(this.withTexts(texts));
      if (wasWaiting) await this.submit();
    } catch (error) {
      this.showFaults([faultFrom(error)]);
    }
  }

  /** A kernel that the source does not include takes its place. Other files are headers. */
  private withTexts(texts: Record<string, string>): Source {
    const old = this.current;
    const added = sourceAmong(texts);
    const isSource = old.source.trim()
      ? added.name !== old.name && looksLikeKernel(added.source) && !isIncluded(added.name, old)
      : added.source !== '';
    if (!isSource) {
      const { [old.name]: source = old.source, ...headers } = texts;
      return { ...old, source, files: { ...old.files, ...headers }, guesses: undefined };
    }
    // Text that is nowhere else stays at hand.
    const typed = this.isEdited && old.source.trim() ? { [old.name]: old.source } : {};
    const files = { ...old.files, ...typed, ...added.files };
    Reflect.deleteProperty(files, added.name);
    const choices = old.source.trim() ? added : { ...old, name: added.name, source: added.source };
    return { ...choices, defines: old.defines, files };
  }

  private textOf(file: string): string | undefined {
    const { name, source, files } = this.source;
    return new Map([...Object.entries(files), [name, source]]).get(baseName(file));
  }

  private showFaults(faults: Diagnostic[]): void {
    showFaults(byId('import-faults'), faults, {
      textOf: this.textOf.bind(this),
      goTo: ({ file, line, column }) => {
        if (this.textOf(file) === undefined) return;
        if (baseName(file) !== this.shown) this.showFile(baseName(file));
        this.editor.putCaret(line, column);
      },
    });
  }

  private showFile(shown: string): void {
    this.shown = shown;
    this.editor.show(this.textOf(shown) ?? '');
    const { name, files } = this.source;
    byId('import-files').replaceChildren(
      ...[name, ...Object.keys(files)].map(this.fileButtons.bind(this)),
      ...this.data.map(this.dataButtons.bind(this)),
    );
  }

  private dataButtons(file: File): HTMLElement {
    const remove = button({ ariaLabel: t('Remove {file}', { file: file.name }) }, '×', () => {
      this.data = this.data.filter((other) => other !== file);
      this.showFile(this.shown);
      this.editor.focus();
    });
    return create('span', 'row data', t('Input: {file}', { file: file.name }), remove);
  }

  private fileButtons(file: string): HTMLElement {
    const turnTo = (other: string): void => {
      this.showFile(other);
      this.editor.focus();
    };
    const choose = button(
      { ariaPressed: String(file === this.shown) },
      file,
      turnTo.bind(null, file),
    );
    if (file === this.source.name) return create('span', 'segments', choose);
    const remove = button({ ariaLabel: t('Remove {file}', { file }) }, '×', () => {
      Reflect.deleteProperty(this.source.files, file);
      turnTo(this.source.name);
    });
    return create('span', 'segments', choose, remove);
  }
}
