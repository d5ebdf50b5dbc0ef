// The menu of an array's layouts: the fixed ones, and the project's layout parameters.
import * as Blockly from 'blockly/core';
import { ReferenceField, encodeName, fixedMenu } from './name_fields';
import type { FixedOption } from './name_fields';
import { TypeField } from './type_field';

const USUAL = encodeName('aos');

export class LayoutField extends ReferenceField {
  constructor(layouts: FixedOption[]) {
    super(['layout'], layouts);
    this.setValue(USUAL);
  }

  static override fromJson({ options }: Blockly.FieldDropdownFromJsonConfig): LayoutField {
    return new LayoutField(options as FixedOption[]);
  }

  /** A project without layouts is saved without this field. */
  override isSerializable(): boolean {
    return this.getValue() !== USUAL;
  }

  protected override menuOptions(): Blockly.MenuOption[] {
    return [...fixedMenu(this.fixed), ...super.menuOptions()];
  }
}

/** Only an array of records shows the menu, or one whose choice the user may want to take back. */
export function showLayoutIfUseful(block: Blockly.Block): void {
  const [layout, type] = [block.getField('LAYOUT'), block.getField('TYPE')];
  if (!(layout instanceof LayoutField) || !(type instanceof TypeField)) return;
  const row = layout.getParentInput();
  const isUseful = !type.isBuiltIn || layout.getValue() !== USUAL;
  if (row.isVisible() === isUseful) return;
  row.setVisible(isUseful);
  if (block instanceof Blockly.BlockSvg) void block.queueRender();
}
