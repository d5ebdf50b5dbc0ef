// A field for each parameter, and a place for each input array's file. They change only the run.
import { hasChangedOnDisk, releaseFile } from '../api';
import type { ArrayOutline, Outline } from '../api';
import { button, byId, create } from '../dom';
import { t } from '../i18n';
import { showToast } from '../views/toast';
import { FilePreview } from './file_preview';
import { ENDINGS, InputFile } from './input_file';
import { matchFiles } from './matching';
import type { Offer } from './matching';

const LAYOUTS = ['aos', 'soa', 'soa16'];

function controlFor(
  type: string,
  value: string,
  placeholder: string,
): HTMLInputElement | HTMLSelectElement {
  if (type === 'layout')
    return Object.assign(create('select', '', ...LAYOUTS.map((name) => new Option(name))), {
      value,
    });
  if (type === 'bool')
    return create('input', { title: type, type: 'checkbox', checked: value === 'true' });
  return create('input', {
    title: type,
    value,
    placeholder,
    inputMode: 'decimal',
    spellcheck: false,
  });
}

export interface Placing {
  file: File;
  /** Those that now come from it. */
  arrays: string[];
  isRefused: boolean;
}

export class Inputs {
  onChange?: () => void;
  /** A file is checked against the array that these blocks make. */
  projectXml = (): string => '';
  private readonly form = byId('inputs', HTMLFormElement);
  private readonly values = new Map<string, string>();
  private readonly chosenFiles = new Map<string, InputFile>();
  /** Each resolves to false if its file is refused. */
  private readonly checks = new Set<Promise<boolean>>();
  private readonly preview = new FilePreview(
    (input) => {
      this.recheck(input);
      this.onChange?.();
    },
    () => {
      this.showFileStates();
    },
  );
  private kinds = new Map<string, string>();
  private parameters: Outline['parameters'] = [];
  private arrays: string[] = [];
  private shown = '';
  private readonly versions = new WeakMap<File, number>();
  private lastVersion = 0;
  private resets = 0;

  constructor() {
    // Whoever edits a file leaves this window to do it.
    window.addEventListener('focus', () => void this.noticeChangedFiles());
    window.addEventListener('pagehide', () => {
      for (const { file } of this.chosenFiles.values()) releaseFile(file);
    });
    this.form.after(this.preview.element);
  }

  /** Those that the project still has. */
  get settings(): Map<string, string> {
    return new Map(
      [...this.values].filter(([name]) => this.parameters.some((each) => each.name === name)),
    );
  }

  get files(): Map<string, File> {
    return new Map(this.filesInUse.map(({ array, file }) => [array, file]));
  }

  get columns(): Map<string, string> {
    return new Map(
      this.filesInUse.flatMap(({ array, columns }) => (columns === null ? [] : [[array, columns]])),
    );
  }

  /** It differs whenever what the files give may. */
  get fileVersions(): string {
    return JSON.stringify(
      this.filesInUse.map(({ array, file, columns }) => [array, this.versions.get(file), columns]),
    );
  }

  get isCheckingFiles(): boolean {
    return this.checks.size > 0;
  }

  private get filesInUse(): InputFile[] {
    return [...this.chosenFiles.values()].filter(({ array }) => this.arrays.includes(array));
  }

  /** Waits for the files that were just chosen, and makes room for results. False on a refusal. */
  async settle(): Promise<boolean> {
    while (this.isCheckingFiles) if ((await Promise.all(this.checks)).includes(false)) return false;
    this.preview.show(this.filesInUse.find(({ problem }) => problem !== null) ?? null);
    return true;
  }

  reset(): void {
    this.resets++;
    this.values.clear();
    for (const input of this.chosenFiles.values()) {
      this.chosenFiles.delete(input.array);
      this.release(input);
    }
    this.draw();
    this.preview.show(null);
  }

  show({ parameters, arrays }: Outline): void {
    const inputs = arrays.filter(({ input }) => input);
    const kindOf = ({ type, rank }: ArrayOutline): string => `${rank} ${type}`;
    const before = this.kinds;
    this.kinds = new Map(inputs.map((array) => [array.name, kindOf(array)]));
    this.parameters = parameters;
    this.arrays = inputs.map(({ name }) => name);
    if (this.shown !== JSON.stringify([parameters, this.arrays])) this.draw();
    for (const input of this.filesInUse)
      if (before.get(input.array) !== this.kinds.get(input.array)) this.recheck(input);
    if (this.preview.shown && !this.arrays.includes(this.preview.shown.array))
      this.preview.show(null);
  }

  set(settings: Record<string, number | string>): void {
    for (const [name, value] of Object.entries(settings)) this.values.set(name, String(value));
    this.draw();
    this.onChange?.();
  }

  /** For files dropped anywhere. Resolves once they are read, or to null in another project. */
  offer(files: File[]): Promise<Placing[] | null> {
    const placings = this.distribute(files);
    this.follow(placings.then(() => true));
    return placings;
  }

  private async distribute(files: File[]): Promise<Placing[] | null> {
    const { resets } = this;
    const offers = await Promise.all(files.map(this.lookInto.bind(this)));
    const held = (array: string): string | undefined => this.chosenFiles.get(array)?.file.name;
    const matches = [...matchFiles(offers, resets === this.resets ? this.arrays : [], held)];
    const verdicts = await Promise.all(matches.map(([array, file]) => this.setFile(array, file)));
    const placings = files.map((file) => ({
      file,
      arrays: this.filesInUse.filter((input) => input.file === file).map(({ array }) => array),
      isRefused: matches.some(([, each], index) => each === file && !verdicts[index]),
    }));
    for (const file of files) this.releaseIfUnused(file);
    return resets === this.resets ? placings : null;
  }

  private async lookInto(file: File): Promise<Offer> {
    const [array] = this.arrays;
    if (array === undefined || !/\.npz$/i.test(file.name)) return { file, members: [] };
    const trial = new InputFile(array, file);
    await trial.check(this.projectXml());
    return { file, members: trial.members };
  }

  private release(input: InputFile | undefined): void {
    input?.stopChecking();
    if (input) this.releaseIfUnused(input.file);
  }

  /** Several arrays may share an archive. */
  private releaseIfUnused(file: File): void {
    if (![...this.chosenFiles.values()].some((input) => input.file === file)) releaseFile(file);
  }

  private async noticeChangedFiles(): Promise<void> {
    for (const { file } of this.chosenFiles.values())
      if (await hasChangedOnDisk(file)) this.versions.set(file, ++this.lastVersion);
    this.onChange?.();
  }

  /** Resolves to false if the file is refused. */
  private async setFile(name: string, file: File | undefined): Promise<boolean> {
    const earlier = this.chosenFiles.get(name);
    if (file && file === earlier?.file) return true;
    const input = file && new InputFile(name, file);
    if (file && !this.versions.has(file)) this.versions.set(file, ++this.lastVersion);
    // A file that is chosen again, after an edit, keeps its columns.
    if (input && earlier?.file.name === file.name) input.columns = earlier.columns;
    const verdict = input && this.admit(input, earlier);
    if (verdict) this.follow(verdict);
    if (this.preview.shown?.array === name) this.preview.show(null);
    this.place(name, input);
    if (!input) this.release(earlier);
    this.fieldOf(name)?.querySelector('button')?.focus();
    return verdict ?? true;
  }

  private place(name: string, input: InputFile | undefined): void {
    const hadFocus = this.fieldOf(name)?.contains(document.activeElement);
    if (input) this.chosenFiles.set(name, input);
    else this.chosenFiles.delete(name);
    this.fieldOf(name)?.replaceWith(this.fileField(name));
    if (hadFocus) this.fieldOf(name)?.querySelector('button')?.focus();
    this.showFileStates();
    this.onChange?.();
  }

  /** A table with a fault stays, since other columns may do. Any other file gives way again. */
  private async admit(input: InputFile, earlier: InputFile | undefined): Promise<boolean> {
    await input.check(this.projectXml());
    const isCurrent = this.chosenFiles.get(input.array) === input;
    const isRefused = input.problem !== null && !input.hasColumnsToChoose;
    if (isCurrent && isRefused) this.place(input.array, earlier);
    if (!isCurrent || isRefused) this.release(input);
    if (!isCurrent || !isRefused) this.release(earlier);
    if (!isCurrent) return true;
    if (isRefused) showToast(t('{file} cannot be used.', { file: input.file.name }));
    // Of several files that are dropped together, a fault stays in view.
    if (input.problem !== null || (input.hasColumnsToChoose && !this.preview.shown?.problem))
      this.preview.show(input);
    this.onChange?.();
    return !isRefused;
  }

  private recheck(input: InputFile): void {
    this.follow(input.check(this.projectXml()).then(() => true));
  }

  private follow(check: Promise<boolean>): void {
    const followed = check.finally(() => {
      this.checks.delete(followed);
      this.showFileStates();
    });
    this.checks.add(followed);
    this.showFileStates();
  }

  private fieldOf(name: string): Element | undefined {
    return this.form.querySelectorAll('.file')[this.arrays.indexOf(name)];
  }

  private showFileStates(): void {
    this.preview.refresh();
    for (const input of this.filesInUse) {
      const field = this.fieldOf(input.array);
      const details = field?.querySelector<HTMLButtonElement>('.details');
      const hasFailed = input.problem !== null && !input.isBeingChecked;
      field?.classList.toggle('failed', hasFailed);
      if (!details) continue;
      details.textContent = input.isBeingChecked
        ? t('Reading…')
        : hasFailed
          ? t('Cannot be used')
          : (input.shape?.join(' × ') ?? '');
      details.hidden = details.textContent === '';
      details.ariaExpanded = String(this.preview.shown === input);
    }
  }

  private draw(): void {
    this.shown = JSON.stringify([this.parameters, this.arrays]);
    this.form.replaceChildren(
      ...this.parameters.map(this.parameterField.bind(this)),
      ...this.arrays.map(this.fileField.bind(this)),
    );
    this.showFileStates();
  }

  private parameterField({ name, type, value }: Outline['parameters'][number]): HTMLElement {
    const control = controlFor(type, this.values.get(name) ?? value, value);
    control.classList.toggle('changed', this.values.has(name));
    control.addEventListener(type === 'layout' ? 'change' : 'input', () => {
      const text = type === 'bool' ? String(control.matches(':checked')) : control.value.trim();
      if (text === '' || text === value) this.values.delete(name);
      else this.values.set(name, text);
      control.classList.toggle('changed', this.values.has(name));
      this.onChange?.();
    });
    return create('label', '', name, control);
  }

  private fileField(name: string): HTMLElement {
    const input = this.chosenFiles.get(name);
    const file = input?.file;
    const picker = create('input', { type: 'file', accept: ENDINGS.join(), hidden: true });
    const choose = button(
      file ? 'changed' : 'empty',
      file?.name ?? t('Choose or drop a file'),
      picker.click.bind(picker),
    );
    choose.ariaLabel = `${name}: ${choose.textContent}`;
    const field = create('span', 'file', name, choose, picker);
    const remover = { className: 'quiet', ariaLabel: t('Remove the file') };
    if (input)
      field.append(
        button({ className: 'details quiet', title: t('Show what the file gives') }, '', () => {
          this.preview.show(this.preview.shown === input ? null : input);
        }),
        button(remover, '×', this.setFile.bind(this, name, undefined)),
      );
    picker.addEventListener('change', () => {
      void this.setFile(name, picker.files?.[0]);
    });
    field.addEventListener('drop', (event) => {
      // Several files find their arrays as they do anywhere else on the page.
      if ((event.dataTransfer?.files.length ?? 0) > 1) return;
      event.preventDefault();
      void this.setFile(name, event.dataTransfer?.files[0] ?? file);
    });
    return field;
  }
}
