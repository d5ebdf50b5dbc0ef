// The form that edits one block, and shows the server's fault at the control that it is about.
import * as Blockly from 'blockly/core';
import { button, create } from '../dom';
import { t } from '../i18n';
import { checkBox, codeBox, labelled, labelledButton, menu, textBox, typeBox } from './controls';
import { argumentsOf, placeholdersOf } from './draft';
import type { Draft, DraftPart, PartKind } from './draft';
import type { Body } from './format';
import { kindLabels, newPart, partControls } from './part_row';
import { Sides } from './sides';

function section(title: string, ...children: HTMLElement[]): HTMLElement {
  return create('fieldset', '', create('legend', '', title), ...children);
}

function hexOf(colour: number | string): string {
  const { hueToHex, parse } = Blockly.utils.colour;
  return Number.isNaN(Number(colour)) ? (parse(colour) ?? '#000000') : hueToHex(Number(colour));
}

/** For a block that holds a copy of a function. */
interface FunctionSource {
  /** Those of the project. */
  names: string[];
  update(name: string): void;
}

export class BlockForm {
  readonly element = create('div', 'pack-form');
  private readonly fault = create('p', {
    className: 'pack-fault',
    id: 'pack-fault',
    role: 'alert',
  });
  private readonly placeholders = create('p', 'pack-hint');
  /** Where a fault is shown, by the start of its path within the block, or by its part. */
  private readonly places = new Map<string | DraftPart, HTMLElement>();
  private readonly lines = create('div', 'pack-parts');
  private readonly code = create('div', 'pack-code');

  constructor(
    private readonly draft: Draft,
    private readonly onChange: () => void,
    private readonly functions: FunctionSource,
  ) {
    this.places.set('body', this.code).set('message', this.lines).set('signature', this.lines);
    this.element.append(
      this.general(),
      section(t('Parts, from left to right'), this.lines, this.adders()),
      section(t('Code'), this.code),
    );
    this.element.addEventListener('input', () => {
      this.changed();
    });
    this.showParts();
    this.showCode();
    this.showPlaceholders();
  }

  showFault(message: string | null): void {
    this.element.querySelector('.is-faulty')?.classList.remove('is-faulty');
    if (message === null) {
      this.fault.remove();
      return;
    }
    // The form shows the place, so the path is left out.
    const [, path = '', problem] =
      /blocks\[\d+\]\.([\w.[\]]+)(?:[^:：]*[:：] ?([^]+))?/.exec(message) ?? [];
    const place = this.placeOf(path);
    this.fault.textContent = place ? (problem ?? message) : message;
    place?.classList.add('is-faulty');
    if (!place) this.element.prepend(this.fault);
    else if (place.nextSibling !== this.fault) place.after(this.fault);
  }

  revealFault(): void {
    this.fault.scrollIntoView({ block: 'nearest' });
  }

  private placeOf(path: string): HTMLElement | undefined {
    const index = /^args0\[(\d+)\]/.exec(path)?.[1];
    const name = /^signature\.\w+\.(\w+)$/.exec(path)?.[1];
    const part = argumentsOf(this.draft).find(
      ({ json }, at) => String(at) === index || (name !== undefined && json.name === name),
    );
    return this.places.get(part ?? path) ?? this.places.get(/^[a-z]*/.exec(path)?.[0] ?? '');
  }

  private get hasSource(): boolean {
    return this.draft.body.function === undefined;
  }

  private changed(): void {
    this.showPlaceholders();
    this.onChange();
  }

  private general(): HTMLElement {
    const { draft } = this;
    const resultBox = typeBox(draft.result ?? 'float', (type) => (draft.result = type.trim()));
    const result = labelled(t('Result type'), resultBox);
    result.hidden = draft.result === null || !this.hasSource;
    const shapes = { value: t('A value'), statement: t('A statement') };
    const shape = menu(shapes, draft.result === null ? 'statement' : 'value', (chosen) => {
      draft.result = chosen === 'value' ? resultBox.value : null;
      result.hidden = draft.result === null;
    });
    shape.disabled = !this.hasSource;
    const colour = textBox(hexOf(draft.colour), (hex) => (draft.colour = hex), 'color');
    const type = textBox(draft.type, (text) => (draft.type = text.trim()));
    const pack = textBox(draft.pack, (text) => (draft.pack = text.trim()));
    const help = textBox(draft.tooltip, (text) => (draft.tooltip = text));
    const first = create(
      'div',
      'pack-line',
      labelled(t('Block name'), type),
      labelled(t('Pack'), pack),
      labelled(t('Shape'), shape),
      result,
    );
    const second = create(
      'div',
      'pack-line',
      labelled(t('Help text'), help),
      labelled(t('Colour'), colour),
      checkBox(t('Sockets in one line'), draft.isInline, (isOn) => (draft.isInline = isOn)),
    );
    this.places.set('type', first).set('signature.result', first).set('colour', second);
    return section(t('Block'), first, second);
  }

  private adders(): HTMLElement {
    const kinds = Object.entries(kindLabels()) as [PartKind, string][];
    const offered = kinds.filter(([kind]) => this.hasSource || kind === 'words' || kind === 'row');
    const buttons = offered.map(([kind, label]) => {
      const add = (): void => {
        const part = newPart(kind, this.draft.parts);
        this.draft.parts.push(part);
        this.showParts();
        this.changed();
        this.places.get(part)?.querySelector('input')?.select();
      };
      return labelledButton(`+ ${label}`, t('Add: {part}', { part: label }), add);
    });
    return create('div', 'pack-adders', ...buttons);
  }

  /** Moves a part, or with no `step` removes it. The focus stays where the keyboard was. */
  private move(part: DraftPart, step?: number): void {
    const { parts } = this.draft;
    const index = parts.indexOf(part);
    parts.splice(index, 1);
    if (step) parts.splice(Math.max(0, index + step), 0, part);
    this.showParts();
    this.changed();
    const line = this.places.get(step ? part : (parts[index] ?? parts.at(-1) ?? ''));
    const target = line?.querySelectorAll('button')[step ? Number(step > 0) : 2];
    (target ?? this.element.querySelector<HTMLElement>('.pack-adders button'))?.focus();
  }

  private showParts(): void {
    const lines = this.draft.parts.map((part, index) => {
      const kind = part.kind ? kindLabels()[part.kind] : part.json.type;
      const ariaLabel = t('Part {number}: {kind}', { number: index + 1, kind });
      const line = create(
        'div',
        { className: 'pack-part row', role: 'group', ariaLabel },
        create('strong', '', kind),
        create('div', 'pack-line', ...partControls(part, this.hasSource)),
        labelledButton('↑', t('Move up'), this.move.bind(this, part, -1)),
        labelledButton('↓', t('Move down'), this.move.bind(this, part, 1)),
        labelledButton('×', t('Remove'), this.move.bind(this, part, 0)),
      );
      this.places.set(part, line);
      return line;
    });
    this.lines.replaceChildren(...lines);
  }

  private source(key: keyof Body, label: string): HTMLElement {
    const { body } = this.draft;
    return labelled(
      label,
      codeBox(body[key] ?? '', (text) => (body[key] = text)),
    );
  }

  private updater(own: string): HTMLElement[] {
    const { functions } = this;
    const chosen = functions.names.includes(own) ? own : functions.names.at(0);
    if (chosen === undefined) return [];
    const options = Object.fromEntries(functions.names.map((name) => [name, name]));
    const choice = menu(options, chosen, () => undefined);

    // Choosing alone does not change the block.
    choice.addEventListener('input', (event) => {
      event.stopPropagation();
    });
    const update = button('', t('Update the block'), () => {
      functions.update(choice.value);
    });
    return [
      create(
        'div',
        'pack-line pack-update',
        labelled(t('Function of this project'), choice),
        update,
      ),
    ];
  }

  private showCode(): void {
    const { body } = this.draft;
    if (body.function !== undefined) {
      const text = t(
        'The block holds a copy of the function “{name}”, with all that it needs. Its parameters give the types.',
        { name: body.function },
      );
      this.code.append(create('p', 'pack-hint', text), ...this.updater(body.function));
      return;
    }
    const sources = create('div', 'pack-line');
    const sides = new Sides(body);
    const arrange = (isShared: boolean): void => {
      if (isShared) sides.join();
      else sides.part();

      sources.replaceChildren(
        ...(isShared
          ? [this.source('both', t('Code for both sides'))]
          : [this.source('host', t('Host code')), this.source('device', t('Device code'))]),
      );
    };
    const isShared = body.host === undefined && body.device === undefined;
    arrange(isShared);
    const tops = create(
      'details',
      '',
      create('summary', '', t('Includes and helpers')),
      create(
        'div',
        'pack-line',
        this.source('hostTop', t('At the top of host.cpp')),
        this.source('deviceTop', t('At the top of kernel.cl')),
      ),
    );
    tops.open = Boolean(body.hostTop ?? body.deviceTop);
    const shared = checkBox(t('The same on host and device'), isShared, arrange);
    this.places.set('body', sources);
    this.code.append(create('div', 'pack-line', shared, this.placeholders), sources, tops);
  }

  private showPlaceholders(): void {
    const names = placeholdersOf(this.draft);
    this.placeholders.textContent = names && t('Placeholders: {names}', { names });
  }
}
