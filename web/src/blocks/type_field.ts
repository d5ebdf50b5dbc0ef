// The menu of types: numbers and their vectors in a grid, and the project's records.
import * as Blockly from 'blockly/core';
import { t } from '../i18n';
import { ReferenceField, encodeReference } from './name_fields';

type Option = [label: string, type: string];

interface TypeConfig extends Blockly.FieldDropdownFromJsonConfig {
  text?: string;
  only?: 'numbers' | 'vectors';
}

const LANES = ['', '2', '3', '4', '8', '16'];
const NUMBER = /^(u?(char|short|int|long)|float|double)$/;

/** Only a record has an id. */
function valueFor(type: string): string {
  return encodeReference({ id: '', name: type });
}

export class TypeField extends ReferenceField {
  private readonly lanes: string[];
  private readonly numbers: Option[];
  /** Such as auto and bool. */
  private readonly others: Option[];

  constructor({ options, text, only }: TypeConfig) {
    super(only ? [] : ['record']);
    const listed = options as Option[];
    this.lanes = LANES.slice(only === 'vectors' ? 1 : 0);
    this.others = listed.filter(([, type]) => !NUMBER.test(type));
    this.numbers = listed
      .filter(([, type]) => NUMBER.test(type))
      .flatMap(([, type]) => this.lanes.map((count): Option => [type + count, type + count]));
    this.setValue(valueFor(text ?? listed[0]?.[1] ?? ''));
  }

  static override fromJson(config: TypeConfig): TypeField {
    return new TypeField(config);
  }

  private get option(): Option | undefined {
    const value = this.getValue();
    return [...this.others, ...this.numbers].find(([, type]) => valueFor(type) === value);
  }

  override get isBuiltIn(): boolean {
    return this.option !== undefined;
  }

  protected override getText_(): string {
    return this.option?.[0] ?? (this.reference.name || t('type?'));
  }

  protected override menuOptions(): Blockly.MenuOption[] {
    const asOption = ([label, type]: Option): Blockly.MenuOption => [label, valueFor(type)];
    return [...this.others.map(asOption), ...super.menuOptions(), ...this.numbers.map(asOption)];
  }

  protected override showEditor_(event?: MouseEvent): void {
    super.showEditor_(event);
    const menu = this.menu_?.getElement();
    if (!menu) return;
    menu.classList.add('type-menu');
    menu.style.setProperty('--columns', String(this.lanes.length));
    menu.children[menu.childElementCount - this.numbers.length]?.classList.add('starts-row');
    Blockly.DropDownDiv.getContentDiv().style.height = '';
    Blockly.DropDownDiv.repositionForWindowResize();
  }
}
