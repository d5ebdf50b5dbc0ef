import * as Blockly from 'blockly/core';

const SPECIAL_FORMS = ['Fill', 'Parameter', 'Case', 'Field'];

function specialForm(connection: Blockly.Connection): string | undefined {
  return connection.getCheck()?.find((check) => SPECIAL_FORMS.includes(check));
}

/** Only a block's form decides where it snaps. Types are the checker's job, which can explain them. */
export class FormChecker extends Blockly.ConnectionChecker {
  override doTypeChecks(a: Blockly.Connection, b: Blockly.Connection): boolean {
    return specialForm(a) === specialForm(b);
  }
}
