import { byId, create } from '../dom';

interface Answer {
  value: string;
  label: string;
  style: 'primary' | 'danger';
}

/** Resolves to the chosen value, or to '' for Cancel. `quoted` is shown as source text. */
export function ask(title: string, text: string, answers: Answer[], quoted = ''): Promise<string> {
  const dialog = byId('ask-dialog', HTMLDialogElement);
  byId('ask-title', HTMLElement).textContent = title;
  byId('ask-text', HTMLElement).textContent = text;
  Object.assign(byId('ask-quote', HTMLElement), { textContent: quoted, hidden: !quoted });
  byId('ask-answers', HTMLElement).replaceChildren(
    ...answers.map(({ value, label, style }) =>
      Object.assign(create('button', style, label), { value }),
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
