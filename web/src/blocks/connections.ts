import * as Blockly from 'blockly/core';

const SPECIAL_FORMS = ['Fill', 'Parameter', 'Case', 'Field'];
/** The check of a block that this version does not know. */
export const ANY_FORM = 'Any';

function specialForm(connection: Blockly.Connection): string | undefined {
  return connection.getCheck()?.find((check) => SPECIAL_FORMS.includes(check));
}

/** Only a block's form decides where it snaps. Types are the checker's job, which can explain them. */
export class FormChecker extends Blockly.ConnectionChecker {
  override doTypeChecks(a: Blockly.Connection, b: Blockly.Connection): boolean {
    const isUnknown = [a, b].some((end) => end.getCheck()?.includes(ANY_FORM));
    return isUnknown || specialForm(a) === specialForm(b);
  }
}
