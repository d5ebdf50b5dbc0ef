// How Compare and Tune verify and time their candidates.
import type { Outline, RunKind } from '../api';
import { button, byId, create } from '../dom';
import { t } from '../i18n';

export function textField(placeholder: string): HTMLInputElement {
  return create('input', { placeholder, spellcheck: false });
}

/** A name, with a button that removes it. */
export function chip(name: string, remove: () => void): HTMLElement {
  const remover = { className: 'quiet', ariaLabel: t('Remove {name}', { name }) };
  return create('li', 'chip', name, button(remover, '×', remove));
}

/** Its button opens the dialog. Choosing the same file again counts too. */
export function filePicker(onFiles: (files: File[]) => void): HTMLInputElement {
  const picker = create('input', { type: 'file', hidden: true });
  picker.addEventListener('change', () => {
    onFiles([...(picker.files ?? [])]);
    picker.value = '';
  });
  return picker;
}

export class BenchmarkOptions {
  private readonly tolerance = textField('1e-4');
  private readonly repeats = textField('3–15');
  private readonly results = textField(t('all'));
  private readonly columns = textField(t('all'));
  private readonly arrayMenu = create('select', { id: 'reference-array' });
  private readonly chips = create('ul', 'chips');
  private readonly summary = create('summary');
  private readonly references = new Map<string, File>();
  private referenceVersion = 0;
  private arrays: string[] = [];
  private readonly listeners: (() => void)[] = [];

  constructor() {
    const picker = filePicker(([file]) => {
      this.setReference(this.arrayMenu.value, file);
    });
    const label = (text: string, control: HTMLElement): HTMLElement =>
      create('label', '', text, control);
    const fields = create(
      'div',
      'fields',
      label(t('Tolerance'), this.tolerance),
      label(t('Repeats'), this.repeats),
      label(t('Arrays to verify'), this.results),
      create(
        'span',
        '',
        label(t('Reference for'), this.arrayMenu),
        button('', t('Choose a file…'), picker.click.bind(picker)),
        picker,
      ),
      label(t('Its columns'), this.columns),
      this.chips,
    );
    const remark = t(
      'These hold for Tune and Compare. Put commas between the arrays, and write c=out for one array that has two names. With a reference or a list, other arrays are not verified.',
    );
    const details = create('details', { id: 'benchmark-options', className: 'benchmark' });
    details.append(this.summary, fields, create('p', 'remark', remark));
    details.addEventListener('input', this.announce.bind(this));
    byId('tuning').after(details);
    this.announce();
  }

  /** It differs whenever a result may. */
  get version(): string {
    return JSON.stringify([
      this.query,
      this.resultNames,
      this.referenceVersion,
      this.columns.value,
    ]);
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** For another project. */
  reset(): void {
    for (const field of [this.tolerance, this.repeats, this.results, this.columns])
      field.value = '';
    this.references.clear();
    this.announce();
  }

  show({ arrays }: Outline): void {
    const names = arrays.map(({ name }) => name);
    if (JSON.stringify(names) === JSON.stringify(this.arrays)) return;
    this.arrays = names;
    this.arrayMenu.replaceChildren(...names.map((name) => new Option(name, name)));
    // Results usually come after the inputs.
    this.arrayMenu.selectedIndex = names.length - 1;
  }

  addTo({ route, query, lists = [], parts = [] }: RunKind): RunKind {
    const references = [...this.references].map(([name, file]): [string, File] => [
      `reference:${encodeURIComponent(name)}`,
      file,
    ]);
    const results = this.resultNames.map((name): [string, string] => ['result', name]);
    const picked = this.columns.value.trim();
    const columns = [...(picked ? this.references.keys() : [])].map((name): [string, string] => [
      'columns',
      `${name}=${picked}`,
    ]);
    return {
      route,
      query: { ...query, ...this.query },
      lists: [...lists, ...results, ...columns],
      parts: [...parts, ...references],
    };
  }

  private get query(): Record<string, string> {
    const values = { tolerance: this.tolerance.value.trim(), repeats: this.repeats.value.trim() };
    return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== ''));
  }

  private get resultNames(): string[] {
    return this.results.value
      .split(',')
      .map((names) => names.trim().replace(/\s*=\s*/g, '='))
      .filter(Boolean);
  }

  private setReference(array: string, file: File | undefined): void {
    if (file && array) this.references.set(array, file);
    else this.references.delete(array);
    this.referenceVersion++;
    this.announce();
    this.arrayMenu.focus();
  }

  private announce(): void {
    const count = Object.keys(this.query).length + this.resultNames.length + this.references.size;
    this.summary.textContent = t('Reference, tolerance and repeats') + (count ? ` (${count})` : '');
    this.chips.replaceChildren(
      ...[...this.references].map(([array, { name }]) =>
        chip(`${array}: ${name}`, this.setReference.bind(this, array, undefined)),
      ),
    );
    for (const listener of this.listeners) listener();
  }
}
