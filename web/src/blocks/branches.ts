// The branches of controls_if, with Blockly's standard mutation.
import type * as Blockly from 'blockly/core';
import { t } from '../i18n';
import { BUTTONS, addButtons, defineMutation, mutate } from './mutation';

export function addBranches(block: Blockly.Block): void {
  let conditions = 0; // beyond the first
  let hasElse = false;

  const addBody = (name: string, label: string, before: string): void => {
    block.appendStatementInput(name).setCheck('Statement').appendField(label);
    block.moveInputBefore(name, before);
  };
  const reshape = (wantedConditions: number, wantsElse: boolean): void => {
    if (wantsElse && !hasElse) addBody('ELSE', t('else'), BUTTONS);
    if (!wantsElse && hasElse) block.removeInput('ELSE');
    hasElse = wantsElse;
    for (; conditions > wantedConditions; conditions--) {
      block.removeInput(`IF${conditions}`);
      block.removeInput(`DO${conditions}`);
    }
    while (conditions < wantedConditions) {
      conditions++;
      const before = hasElse ? 'ELSE' : BUTTONS;
      block.appendValueInput(`IF${conditions}`).setCheck('Value').appendField(t('else if'));
      block.moveInputBefore(`IF${conditions}`, before);
      addBody(`DO${conditions}`, t('do'), before);
    }
  };

  // The else comes first and goes last.
  const removeBranch = (): void => {
    mutate(block, reshape.bind(null, Math.max(conditions - 1, 0), hasElse && conditions > 0));
  };
  const addBranch = (): void => {
    mutate(block, reshape.bind(null, conditions + Number(hasElse), true));
    const added = block.getInput(`IF${conditions}`)?.connection;
    if (conditions > 0 && !added?.isConnected()) added?.setShadowState({ type: 'logic_boolean' });
  };
  addButtons(block, removeBranch, addBranch);
  defineMutation(
    block,
    () => ({ ...(conditions > 0 && { elseif: conditions }), ...(hasElse && { else: 1 }) }),
    (count) => {
      reshape(count('elseif', 0), count('else', 0) === 1);
    },
  );
}
