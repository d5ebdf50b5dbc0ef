// The dialog of an import: its files, its errors, and the choices for the starter host.
import type { Diagnostic } from '../api';
import { SourceEditor } from '../code/source_editor';
import { button, byId, create, onClick } from '../dom';
import { t } from '../i18n';
import { faultFrom, showFaults } from './faults';
import { baseName, newSource, readTexts, sourceAmong } from './source';
import type { Source } from './source';

const CHOICES = ['global', 'local', 'defines'] as const;

export class ImportDialog {
  private readonly dialog = byId('import-dialog', HTMLDialogElement);
  private readonly kernelMenu = byId('import-kernel', HTMLSelectElement);
  private readonly editor: SourceEditor;
  private source = newSource('');
  /** The file in the editor. */
  private shown = '';
  private lacksHeader = false;

  constructor(private readonly onImport: (source: Source) => Promise<void>) {
    this.editor = new SourceEditor(byId('import-source'), {
      label: t('Source text'),
      describedBy: 'import-status',
      tabIndents: false,
      onEdit: (text) => {
        if (this.shown === this.source.name) this.source.source = text;
        else this.source.files[this.shown] = text;
      },
      onSubmit: this.submit.bind(this),
    });
    byId('import-choices', HTMLFormElement).addEventListener('submit', (event) => {
      event.preventDefault();
      void this.submit();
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
    const source = { ...structuredClone(this.source), kernel: this.kernelMenu.value };
    for (const key of CHOICES) source[key] = byId(`import-${key}`, HTMLInputElement).value;
    return source;
  }

  show(source: Source, faults: Diagnostic[] = []): void {
    this.source = structuredClone(source);
    for (const key of CHOICES) byId(`import-${key}`, HTMLInputElement).value = source[key];
    this.kernelMenu.replaceChildren(
      new Option(t('the first one'), ''),
      ...source.kernels.map((name) => new Option(name, name, false, name === source.kernel)),
    );
    this.lacksHeader = faults.some(({ code }) => code === 'missing-include');
    this.showFile(source.name);
    if (!this.dialog.open) {
      this.dialog.showModal();
      (source.source ? this.kernelMenu : this.editor).focus();
    }
    this.showFaults(faults);
    this.setBusy(false);
  }

  close(): void {
    this.dialog.close();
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
    try {
      const texts = await readTexts(files);
      const { source, name } = this.source;
      const { [name]: newer = source, ...headers } = texts;
      const added = source.trim() ? { name, source: newer, files: headers } : sourceAmong(texts);
      const wasWaiting = this.lacksHeader;
      this.show({
        ...this.current,
        name: added.name,
        source: added.source,
        files: { ...this.source.files, ...added.files },
      });
      if (wasWaiting) await this.submit();
    } catch (error) {
      this.showFaults([faultFrom(error)]);
    }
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
    );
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
