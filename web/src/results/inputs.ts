// A field for each parameter, and a place for each input array's file. They change only the run.
import type { Outline } from '../api';
import { button, byId, create } from '../dom';
import { t } from '../i18n';

const ENDINGS = '.csv,.tsv,.txt,.npy,.png';
const LAYOUTS = ['aos', 'soa', 'soa16'];

export class Inputs {
  private readonly form = byId('inputs', HTMLFormElement);
  private readonly values = new Map<string, string>();
  private readonly chosenFiles = new Map<string, File>();
  private parameters: Outline['parameters'] = [];
  private arrays: string[] = [];
  private shown = '';

  /** Those that the project still has. */
  get settings(): Map<string, string> {
    return new Map(
      [...this.values].filter(([name]) => this.parameters.some((each) => each.name === name)),
    );
  }

  get files(): Map<string, File> {
    return new Map([...this.chosenFiles].filter(([name]) => this.arrays.includes(name)));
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

  private setFile(name: string, file: File | undefined): void {
    if (file) this.chosenFiles.set(name, file);
    else this.chosenFiles.delete(name);
    this.draw();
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
    if (type === 'layout') return this.layoutField(name, value);
    const input = create('input', '');
    const current = this.values.get(name) ?? value;
    Object.assign(
      input,
      type === 'bool'
        ? { type: 'checkbox', checked: current === 'true' }
        : { value: current, placeholder: value, inputMode: 'decimal', spellcheck: false },
    );
    input.title = type;
    input.classList.toggle('changed', this.values.has(name));
    input.addEventListener('input', () => {
      const text = type === 'bool' ? String(input.checked) : input.value.trim();
      if (text === '' || text === value) this.values.delete(name);
      else this.values.set(name, text);
      input.classList.toggle('changed', this.values.has(name));
    });
    return create('label', '', name, input);
  }

  private layoutField(name: string, value: string): HTMLElement {
    const menu = create('select', '', ...LAYOUTS.map((layout) => new Option(layout)));
    menu.value = this.values.get(name) ?? value;
    menu.classList.toggle('changed', this.values.has(name));
    menu.addEventListener('change', () => {
      if (menu.value === value) this.values.delete(name);
      else this.values.set(name, menu.value);
      menu.classList.toggle('changed', this.values.has(name));
    });
    return create('label', '', name, menu);
  }

  private fileField(name: string): HTMLElement {
    const file = this.chosenFiles.get(name);
    const picker = Object.assign(create('input', ''), {
      type: 'file',
      accept: ENDINGS,
      hidden: true,
    });
    const choose = button(
      file ? 'changed' : 'empty',
      file?.name ?? t('Choose or drop a file'),
      picker.click.bind(picker),
    );
    choose.ariaLabel = `${name}: ${choose.textContent}`;
    const field = create('span', 'file', name, choose, picker);
    if (file)
      field.append(
        Object.assign(button('quiet', '×', this.setFile.bind(this, name, undefined)), {
          ariaLabel: t('Remove the file'),
        }),
      );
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
