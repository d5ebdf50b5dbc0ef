// Form controls that report each change.
import { create } from '../dom';

export function button(text: string, act: () => void, label?: string): HTMLButtonElement {
  const made = create('button', '', text);
  made.type = 'button';
  if (label) made.ariaLabel = made.title = label;
  made.addEventListener('click', act);
  return made;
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
  const input = create('input', '');
  input.type = type;
  return reporting(input, value, set);
}

export function codeBox(value: string, set: (value: string) => void): HTMLTextAreaElement {
  const area = create('textarea', '');
  area.rows = 3;
  area.wrap = 'off';
  return reporting(area, value, set);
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
  const box = textBox(
    '',
    () => {
      set(box.checked);
    },
    'checkbox',
  );
  box.checked = isOn;
  return create('label', 'pack-check', box, text);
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
  const list = create('datalist', '', ...types.split(' ').map((type) => new Option(type)));
  list.id = TYPE_LIST;
  return list;
}
