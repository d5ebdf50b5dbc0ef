// A field for each parameter, and a place for each input array's file. They change only the run.
import type { Outline } from '../api';
import { button, byId, create } from '../dom';
import { t } from '../i18n';

const ENDINGS = '.csv,.tsv,.txt,.npy,.png';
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

/** A browser refuses to read a file that has changed on disk since it was chosen. */
function hasChangedOnDisk(file: File): Promise<boolean> {
  return file
    .slice(0, 1)
    .arrayBuffer()
    .then(
      () => false,
      () => true,
    );
}

export class Inputs {
  onChange?: () => void;
  private readonly form = byId('inputs', HTMLFormElement);
  private readonly values = new Map<string, string>();
  private readonly chosenFiles = new Map<string, File>();
  private parameters: Outline['parameters'] = [];
  private arrays: string[] = [];
  private shown = '';
  private readonly versions = new WeakMap<File, number>();
  private lastVersion = 0;

  constructor() {
    // Whoever edits a file leaves this window to do it.
    window.addEventListener('focus', () => void this.noticeChangedFiles());
  }

  /** Those that the project still has. */
  get settings(): Map<string, string> {
    return new Map(
      [...this.values].filter(([name]) => this.parameters.some((each) => each.name === name)),
    );
  }

  get files(): Map<string, File> {
    return new Map([...this.chosenFiles].filter(([name]) => this.arrays.includes(name)));
  }

  /** It differs whenever the files' contents may. */
  get fileVersions(): string {
    return JSON.stringify([...this.files].map(([name, file]) => [name, this.versions.get(file)]));
  }

  has(array: string): boolean {
    return this.arrays.includes(array);
  }

  reset(): void {
    this.values.clear();
    this.chosenFiles.clear();
    this.draw();
  }

  show({ parameters, arrays }: Outline): void {
    this.parameters = parameters;
    this.arrays = arrays.filter(({ input }) => input).map(({ name }) => name);
    if (this.shown !== JSON.stringify([parameters, this.arrays])) this.draw();
  }

  set(settings: Record<string, number | string>): void {
    for (const [name, value] of Object.entries(settings)) this.values.set(name, String(value));
    this.draw();
    this.onChange?.();
  }

  /** For a file dropped anywhere: the array of its name takes it, or else the first without one. */
  offer(file: File): string | undefined {
    const stem = file.name.replace(/\.\w+$/, '');
    const name =
      this.arrays.find((each) => each === stem) ??
      this.arrays.find((each) => !this.chosenFiles.has(each)) ??
      this.arrays[0];
    if (name !== undefined) this.setFile(name, file);
    return name;
  }

  private async noticeChangedFiles(): Promise<void> {
    for (const file of this.chosenFiles.values())
      if (await hasChangedOnDisk(file)) this.versions.set(file, ++this.lastVersion);
    this.onChange?.();
  }

  private setFile(name: string, file: File | undefined): void {
    if (file) this.chosenFiles.set(name, file);
    else this.chosenFiles.delete(name);
    if (file && !this.versions.has(file)) this.versions.set(file, ++this.lastVersion);
    this.draw();
    this.onChange?.();
    const buttons = this.form.querySelectorAll<HTMLElement>('.file > button:first-of-type');
    buttons[this.arrays.indexOf(name)]?.focus();
  }

  private draw(): void {
    this.shown = JSON.stringify([this.parameters, this.arrays]);
    this.form.replaceChildren(
      ...this.parameters.map(this.parameterField.bind(this)),
      ...this.arrays.map(this.fileField.bind(this)),
    );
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
    const file = this.chosenFiles.get(name);
    const picker = create('input', { type: 'file', accept: ENDINGS, hidden: true });
    const choose = button(
      file ? 'changed' : 'empty',
      file?.name ?? t('Choose or drop a file'),
      picker.click.bind(picker),
    );
    choose.ariaLabel = `${name}: ${choose.textContent}`;
    const field = create('span', 'file', name, choose, picker);
    const remover = { className: 'quiet', ariaLabel: t('Remove the file') };
    if (file) field.append(button(remover, '×', this.setFile.bind(this, name, undefined)));
    picker.addEventListener('change', () => {
      this.setFile(name, picker.files?.[0]);
    });
    field.addEventListener('drop', (event) => {
      event.preventDefault();
      this.setFile(name, event.dataTransfer?.files[0] ?? file);
    });
    return field;
  }
}
