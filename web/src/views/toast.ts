// A short message at the foot of the page.
import { button, byId, create, messageOf } from '../dom';
import { t } from '../i18n';

const SHOWN_MS = 4000;
let timer: number | undefined;

function show(className: string, ...parts: (string | Node)[]): () => void {
  const holder = byId('toast', HTMLElement);
  const close = holder.replaceChildren.bind(holder);
  const dismiss = Object.assign(
    button('quiet', '×', () => {
      close();
    }),
    { ariaLabel: t('Close') },
  );
  clearTimeout(timer);
  holder.replaceChildren(create('div', className, ...parts, dismiss));
  return close;
}

export function hideToast(): void {
  byId('toast', HTMLElement).replaceChildren();
}

/** One that offers an action stays until it is closed or replaced. */
export function showToast(text: string, label?: string, action?: () => Promise<void>): void {
  if (label === undefined || !action) {
    const close = show('', text);
    timer = window.setTimeout(() => {
      close();
    }, SHOWN_MS);
    return;
  }
  const close = show(
    '',
    text,
    button('', label, () =>
      attempt(async () => {
        await action();
        close();
      }),
    ),
  );
}

/** Runs something that the user asked for, and tells if it fails. */
export async function attempt(action: () => Promise<unknown>): Promise<void> {
  document.querySelector('#toast > .failed')?.remove();
  try {
    await action();
  } catch (error) {
    show('failed', messageOf(error));
  }
}
