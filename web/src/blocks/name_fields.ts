// The fields that declare a name and refer to one.
import * as Blockly from 'blockly/core';
import { t } from '../i18n';
import type { NameKind } from './catalogue';

export interface Reference {
  id: string;
  name: string;
}

/** A line of a menu. The label tells apart what the name alone does not. */
export interface Choice extends Reference {
  label?: string;
}

/** A choice that needs no declaration, such as the type float. */
export type FixedOption = [label: string, name: string];

interface DeclarationConfig extends Blockly.FieldTextInputFromJsonConfig {
  declares?: NameKind;
  scope?: string;
}

interface ReferenceConfig extends Blockly.FieldDropdownFromJsonConfig {
  offers?: NameKind[];
}

export class DeclarationField extends Blockly.FieldTextInput {
  constructor(
    name: string,
    readonly kind: NameKind,
    /** "after", "parent", "project", "record", or the sockets, with spaces between, inside which the name is visible. */
    readonly scope: string,
  ) {
    super(name, null, { spellcheck: false });
  }

  static override fromJson(config: DeclarationConfig): DeclarationField {
    return new DeclarationField(
      config.text ?? '',
      config.declares ?? 'variable',
      config.scope ?? 'after',
    );
  }

  /** The id is made as the server makes it. */
  get reference(): Reference {
    const block = this.getSourceBlock()?.id ?? '';
    return {
      id: this.name === 'NAME' ? block : `${block}:${this.name ?? ''}`,
      name: (this.getValue() ?? '').trim(),
    };
  }
}

/** A field's value is one string, so that Undo and copying carry both id and name. */
export function encodeReference({ id, name }: Reference): string {
  return JSON.stringify([id, name]);
}

function nounFor(kind: NameKind | undefined): string {
  const nouns: Partial<Record<NameKind, string>> = {
    array: t('array'),
    buffer: t('buffer'),
    variable: t('variable'),
    kernel: t('kernel'),
    function: t('function'),
    record: t('record'),
    field: t('field'),
    image: t('image'),
    queue: t('queue'),
    event: t('event'),
  };
  return (kind && nouns[kind]) ?? t('name');
}

/** Only a declared name has an id. */
export function encodeName(name: string): string {
  return encodeReference({ id: '', name });
}

export function fixedMenu(options: FixedOption[]): Blockly.MenuOption[] {
  return options.map(([label, name]) => [label, encodeName(name)]);
}

const NO_REFERENCE = encodeName('');

export class ReferenceField extends Blockly.FieldDropdown {
  /** What is in scope here. `bindNames` keeps it up to date. */
  listChoices: () => Choice[] = () => [];

  constructor(
    readonly offers: NameKind[],
    protected readonly fixed: FixedOption[] = [],
  ) {
    super([['', NO_REFERENCE]]);
  }

  static override fromJson(config: ReferenceConfig): ReferenceField {
    return new ReferenceField(config.offers ?? []);
  }

  get reference(): Reference {
    const [id, name] = JSON.parse(this.getValue() ?? NO_REFERENCE) as [string, string];
    return { id, name };
  }

  /** Whether the value is one of the menu's own, and no declared name. */
  get isBuiltIn(): boolean {
    return this.fixedLabel !== undefined;
  }

  private get fixedLabel(): string | undefined {
    return this.fixed.find(([, name]) => encodeName(name) === this.getValue())?.[0];
  }

  /** What shows until a name is chosen. */
  protected get placeholder(): string {
    return `${nounFor(this.offers[0])}?`;
  }

  override toXml(element: Element): Element {
    const { id, name } = this.reference;
    if (id) element.setAttribute('id', id);
    element.textContent = name;
    return element;
  }

  override fromXml(element: Element): void {
    const id = element.getAttribute('id') ?? '';
    this.setValue(encodeReference({ id, name: element.textContent.trim() }));
  }

  // Copying uses these. Blockly would otherwise take the XML hooks above for a legacy field's.
  override saveState(): string | null {
    return this.getValue();
  }

  override loadState(state: string): void {
    this.setValue(state);
  }

  override getAriaValue(): string {
    return this.getText_();
  }

  protected override getText_(): string {
    return this.fixedLabel ?? (this.reference.name || this.placeholder);
  }

  // A name that is out of scope must be kept: the checker reports it, and the user mends it.
  protected override doClassValidation_(value?: string): string | null {
    return value ?? null;
  }

  protected menuOptions(): Blockly.MenuOption[] {
    return this.listChoices().map((choice) => [
      choice.label ?? choice.name,
      encodeReference(choice),
    ]);
  }

  protected override showEditor_(event?: MouseEvent): void {
    const options = this.menuOptions();
    const nothing = t('Nothing that fits is declared for this place');
    this.menuGenerator_ =
      options.length > 0 ? options : [[nothing, this.getValue() ?? NO_REFERENCE]];
    super.showEditor_(event);
  }
}
