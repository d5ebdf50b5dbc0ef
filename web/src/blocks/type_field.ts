// The menu of types: numbers and their vectors in a grid, and the project's records.
import * as Blockly from 'blockly/core';
import { t } from '../i18n';
import { ReferenceField, encodeName, fixedMenu } from './name_fields';
import type { FixedOption } from './name_fields';

interface TypeConfig extends Blockly.FieldDropdownFromJsonConfig {
  text?: string;
  only?: 'numbers' | 'vectors';
}

const LANES = ['', '2', '3', '4', '8', '16'];
const NUMBER = /^(u?(char|short|int|long)|float|double)$/;

export class TypeField extends ReferenceField {
  private readonly columns: number;
  private readonly numbers: FixedOption[];
  /** Such as auto and bool. */
  private readonly others: FixedOption[];

  constructor({ options, text, only }: TypeConfig) {
    const listed = options as FixedOption[];
    const lanes = LANES.slice(only === 'vectors' ? 1 : 0);
    const others = listed.filter(([, type]) => !NUMBER.test(type));
    const numbers = listed
      .filter(([, type]) => NUMBER.test(type))
      .flatMap(([, type]) => lanes.map((count): FixedOption => [type + count, type + count]));
    super(only ? [] : ['record'], [...others, ...numbers]);
    this.columns = lanes.length;
    this.numbers = numbers;
    this.others = others;
    this.setValue(encodeName(text ?? listed[0]?.[1] ?? ''));
  }

  static override fromJson(config: TypeConfig): TypeField {
    return new TypeField(config);
  }

  protected override get placeholder(): string {
    return t('type?');
  }

  protected override menuOptions(): Blockly.MenuOption[] {
    return [...fixedMenu(this.others), ...super.menuOptions(), ...fixedMenu(this.numbers)];
  }

  protected override showEditor_(event?: MouseEvent): void {
    super.showEditor_(event);
    const menu = this.menu_?.getElement();
    if (!menu) return;
    menu.classList.add('type-menu');
    menu.style.setProperty('--columns', String(this.columns));
    menu.children[menu.childElementCount - this.numbers.length]?.classList.add('starts-row');
    Blockly.DropDownDiv.getContentDiv().style.height = '';
    Blockly.DropDownDiv.repositionForWindowResize();
  }
}
