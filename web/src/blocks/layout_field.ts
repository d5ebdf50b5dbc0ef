// The menu of an array's layouts: the fixed ones, and the project's layout parameters.
import * as Blockly from 'blockly/core';
import { ReferenceField, encodeReference } from './name_fields';
import { TypeField } from './type_field';

type Option = [label: string, layout: string];

/** Only a parameter has an id. */
function valueFor(layout: string): string {
  return encodeReference({ id: '', name: layout });
}

const USUAL = valueFor('aos');

export class LayoutField extends ReferenceField {
  constructor(private readonly fixed: Option[]) {
    super(['layout']);
    this.setValue(USUAL);
  }

  static override fromJson({ options }: Blockly.FieldDropdownFromJsonConfig): LayoutField {
    return new LayoutField(options as Option[]);
  }

  private get option(): Option | undefined {
    return this.fixed.find(([, layout]) => valueFor(layout) === this.getValue());
  }

  override get isBuiltIn(): boolean {
    return this.option !== undefined;
  }

  /** A project without layouts is saved without this field. */
  override isSerializable(): boolean {
    return this.getValue() !== USUAL;
  }

  protected override getText_(): string {
    return this.option?.[0] ?? super.getText_();
  }

  protected override menuOptions(): Blockly.MenuOption[] {
    const fixed = this.fixed.map(([label, layout]): Blockly.MenuOption => [
      label,
      valueFor(layout),
    ]);
    return [...fixed, ...super.menuOptions()];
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
