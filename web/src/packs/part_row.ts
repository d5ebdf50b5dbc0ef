// The controls of one part of a block: its words, a field or a socket.
import { create } from '../dom';
import { t } from '../i18n';
import { checkBox, labelled, menu, textBox, typeBox } from './controls';
import { BLOCKLY_TYPES, hasName, isTicked } from './draft';
import type { DraftPart, PartKind } from './draft';
import type { PartJson } from './format';

export function kindLabels(): Record<PartKind, string> {
  return {
    words: t('Words'),
    value: t('Value socket'),
    statements: t('Statements'),
    variable: t('New variable'),
    inner: t('Inner variable'),
    text: t('Text field'),
    number: t('Number field'),
    menu: t('Dropdown'),
    checkbox: t('Checkbox'),
    row: t('Line break'),
  };
}

const STARTS: Record<PartKind, [type: string, json: Partial<PartJson>]> = {
  words: ['', { text: '' }],
  value: ['float', { name: 'VALUE' }],
  statements: ['', { name: 'DO' }],
  variable: ['int', { name: 'NAME', text: 'x' }],
  inner: ['int', { name: 'INDEX', text: 'k' }],
  text: ['text', { name: 'TEXT', text: '' }],
  number: ['', { name: 'NUMBER', value: 1 }],
  menu: [
    'code',
    {
      name: 'CHOICE',
      options: [
        ['plus', '+'],
        ['minus', '-'],
      ],
    },
  ],
  checkbox: ['', { name: 'FLAG', checked: true }],
  row: ['', {}],
};

export function newPart(kind: PartKind, others: DraftPart[]): DraftPart {
  const [type, start] = STARTS[kind];
  const json: PartJson = { type: BLOCKLY_TYPES[kind], ...structuredClone(start) };
  for (let n = 2; start.name && others.some((other) => other.json.name === json.name); n++)
    json.name = `${start.name}${n}`;
  return { kind, type, json };
}

/** One choice a line: its label, and after " = " its value, if that differs. */
function choicesBox(json: PartJson): HTMLElement {
  const lines = (json.options ?? []).map(([label, value]) => `${String(label)} = ${value}`);
  const area = create('textarea', { value: lines.join('\n'), rows: 2 });
  area.addEventListener('input', () => {
    const filled = area.value.split('\n').filter((line) => line.trim());
    json.options = filled.map((line) => {
      const [label = '', ...value] = line.split(' = ');
      return [label.trim(), (value.join(' = ') || label).trim()];
    });
  });
  return labelled(t('Choices: label = value'), area);
}

function startControl({ kind, json }: DraftPart): HTMLElement[] {
  const setText = (text: string): string => (json.text = text);
  switch (kind) {
    case 'words':
      return [labelled(t('Text'), textBox(json.text ?? '', setText))];
    case 'variable':
    case 'inner':
    case 'text':
      return [labelled(t('Starts as'), textBox(json.text ?? '', setText))];
    case 'number': {
      const box = textBox(String(json.value ?? 0), (text) => (json.value = Number(text)), 'number');
      box.step = 'any';
      return [labelled(t('Starts as'), box)];
    }
    case 'menu':
      return [choicesBox(json)];
    case 'checkbox':
      return [checkBox(t('Starts ticked'), isTicked(json), (checked) => (json.checked = checked))];
    default:
      return [];
  }
}

function typeControl(part: DraftPart, hasSource: boolean): HTMLElement[] {
  const setType = (type: string): string => (part.type = type.trim());
  if (part.kind === 'variable' || part.kind === 'inner' || (part.kind === 'value' && hasSource))
    return [labelled(t('Type'), typeBox(part.type, setType))];
  if (part.kind !== 'text' && part.kind !== 'menu') return [];
  const uses = { text: t('text'), number: t('a number'), name: t('a name') };
  const options = part.kind === 'menu' ? { ...uses, code: t('code') } : uses;
  return [labelled(t('Holds'), menu(options, part.type, setType))];
}

export function partControls(part: DraftPart, hasSource: boolean): HTMLElement[] {
  const name = textBox(part.json.name ?? '', (text) => (part.json.name = text.trim()));
  return [
    ...(hasName(part) ? [labelled(t('Name'), name)] : []),
    ...typeControl(part, hasSource),
    ...startControl(part),
  ];
}
