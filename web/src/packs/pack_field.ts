// The field that holds a pack's JSON, and shows its name.
import * as Blockly from 'blockly/core';
import { t } from '../i18n';
import { readPack } from './format';

export class PackField extends Blockly.Field<string> {
  static onOpen: (() => void) | undefined;
  override SERIALIZABLE = true;

  static override fromJson(config: Blockly.FieldTextInputFromJsonConfig): PackField {
    return new PackField(config.text ?? '');
  }

  protected override getText_(): string {
    return readPack(this.getValue() ?? '')?.name ?? t('Faulty pack');
  }

  override getAriaValue(): string {
    return this.getText_();
  }

  protected override showEditor_(): void {
    PackField.onOpen?.();
  }
}

Blockly.fieldRegistry.register('field_pack', PackField);
