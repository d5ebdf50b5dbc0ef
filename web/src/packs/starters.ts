// The three ways to start a block.
import { button, create, messageOf } from '../dom';
import { t } from '../i18n';
import { codeBox, labelled } from './controls';
import { draftFrom } from './draft';
import type { Draft } from './draft';
import { isBlockJson } from './format';
import { draftFromFunction, functionNames } from './from_function';

type Start = (draft: Draft) => void;

/** It works as it is, so that the preview has something to show. */
export function firstDraft(pack: string, takenTypes: string[]): Draft {
  let type = 'my_block';
  for (let n = 2; takenTypes.includes(type); n++) type = `my_block_${n}`;
  const block = {
    type,
    message0: `${t('twice')} %1`,
    args0: [{ type: 'input_value', name: 'VALUE' }],
    output: null,
    body: { both: '2 * ${VALUE}' },
  };
  return draftFrom(block, pack);
}

function pastedDraft(text: string, pack: string): Draft {
  const json: unknown = JSON.parse(text);
  const block: unknown = Array.isArray(json) && json.length === 1 ? json[0] : json;
  if (!isBlockJson(block) || typeof block.message0 !== 'string')
    throw new Error(t('Paste one block, with its "type" and "message0".'));
  return draftFrom(block, pack);
}

export function pastePanel(pack: string, start: Start): HTMLElement {
  const fault = create('p', { className: 'pack-fault', role: 'alert' });
  const area = codeBox('', () => (fault.textContent = ''));
  area.rows = 16;
  const use = button('', t('Use this JSON'), () => {
    try {
      start(pastedDraft(area.value, pack));
    } catch (error) {
      fault.textContent = t('This is not a block: {reason}', { reason: messageOf(error) });
    }
  });
  const hint = t(
    'Design a block in Blockly’s Block Factory, and paste its JSON definition here. Then give it types and code.',
  );
  const field = labelled(t('Block Factory JSON'), area);
  return create('div', 'pack-form pack-start', create('p', '', hint), field, fault, use);
}

export function functionPanel(xml: string, pack: string, start: Start): HTMLElement {
  const choices = functionNames(xml).map((name) =>
    button('', name, () => {
      const draft = draftFromFunction(xml, name, pack);
      if (draft) start(draft);
    }),
  );
  const hint =
    choices.length > 0
      ? t('Choose a function. The block gets a copy, so it works in other projects too.')
      : t('This project has no function yet. Build one with the blocks under Functions.');
  const list = create('div', 'pack-adders', ...choices);
  return create('div', 'pack-form pack-start', create('p', '', hint), list);
}
