import { byId, create } from '../dom';

interface Answer {
  value: string;
  label: string;
  style: 'primary' | 'danger';
}

/** Resolves to the chosen value, or to '' for Cancel. `quoted` is shown as source text. */
export function ask(title: string, text: string, answers: Answer[], quoted = ''): Promise<string> {
  const dialog = byId('ask-dialog', HTMLDialogElement);
  byId('ask-title').textContent = title;
  byId('ask-text').textContent = text;
  Object.assign(byId('ask-quote'), { textContent: quoted, hidden: !quoted });
  byId('ask-answers').replaceChildren(
    ...answers.map(({ value, label, style }) =>
      create('button', { className: style, value }, label),
    ),
  );
  dialog.returnValue = '';
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener(
      'close',
      () => {
        resolve(dialog.returnValue);
      },
      { once: true },
    );
  });
}

/** Asks before a step that loses work or takes a risk. `label` names that step. */
export async function confirm(
  title: string,
  text: string,
  label: string,
  quoted = '',
): Promise<boolean> {
  return (await ask(title, text, [{ value: 'yes', label, style: 'danger' }], quoted)) !== '';
}
