// A short message at the foot of the page.
import { button, byId, create, messageOf } from '../dom';
import { t } from '../i18n';

const [SHOWN_MS, MS_PER_LETTER] = [4000, 80];

function show(className: string, ...parts: (string | Node)[]): () => void {
  const holder = byId('toast');
  const toast = create('div', className, ...parts);
  const close = toast.remove.bind(toast);
  toast.append(button({ className: 'quiet', ariaLabel: t('Close') }, '×', close));
  holder.replaceChildren(toast);
  return close;
}

/** One that offers an action stays until it is closed or replaced. Returns what closes it. */
export function showToast(text: string, label?: string, action?: () => unknown): () => void {
  if (label === undefined || !action) {
    const close = show('', text);
    window.setTimeout(close, Math.max(SHOWN_MS, text.length * MS_PER_LETTER));
    return close;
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
  return close;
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
