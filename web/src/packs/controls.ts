// Form controls that report each change.
import { button, create } from '../dom';

/** `label` says in full what the short text stands for. */
export function labelledButton(text: string, label: string, act: () => void): HTMLButtonElement {
  return button({ ariaLabel: label, title: label }, text, act);
}

function reporting<T extends HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement>(
  control: T,
  value: string,
  set: (value: string) => void,
): T {
  control.value = value;
  control.spellcheck = false;
  control.addEventListener('input', () => {
    set(control.value);
  });
  return control;
}

export function textBox(
  value: string,
  set: (value: string) => void,
  type = 'text',
): HTMLInputElement {
  return reporting(create('input', { type }), value, set);
}

export function codeBox(value: string, set: (value: string) => void): HTMLTextAreaElement {
  return reporting(create('textarea', { rows: 3, wrap: 'off' }), value, set);
}

/** `options` has the label of each value. */
export function menu(
  options: Record<string, string>,
  value: string,
  set: (value: string) => void,
): HTMLSelectElement {
  const items = Object.entries(options).map(([key, label]) => new Option(label, key));
  return reporting(create('select', '', ...items), value, set);
}

export function checkBox(text: string, isOn: boolean, set: (isOn: boolean) => void): HTMLElement {
  const box = create('input', { type: 'checkbox', checked: isOn });
  box.addEventListener('input', () => {
    set(box.checked);
  });
  return create('label', 'pack-check row', box, text);
}

export function labelled(text: string, control: HTMLElement): HTMLElement {
  control.ariaLabel = text;
  return create('label', 'pack-field', create('span', '', text), control);
}

const TYPE_LIST = 'pack-types';

export function typeBox(value: string, set: (value: string) => void): HTMLInputElement {
  const input = textBox(value, set);
  input.setAttribute('list', TYPE_LIST);
  return input;
}

/** What every `typeBox` suggests. */
export function typeList(): HTMLElement {
  const types = 'float int uchar uint long double bool float2 float4 int2 float[] int[] text';
  return create('datalist', { id: TYPE_LIST }, ...types.split(' ').map((type) => new Option(type)));
}
