// Copying text, also on a page that came over plain HTTP, which has no `navigator.clipboard`.
import { byId } from '../dom';
import { t } from '../i18n';
import { ask } from './ask';
import { showToast } from './toast';

export function copyByCommand(text: string): boolean {
  let isCopied = false;
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
    event.stopPropagation();
    isCopied = true;
  };
  window.addEventListener('copy', fill, { capture: true });
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Nothing newer works there.
  document.execCommand('copy');
  window.removeEventListener('copy', fill, { capture: true });
  return isCopied;
}

/** Says `confirmation`, or shows the text if the browser will not copy it. */
export async function copyText(text: string, confirmation: string): Promise<void> {
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    isCopied = copyByCommand(text);
  }
  if (isCopied) {
    showToast(confirmation);
    return;
  }
  const closed = ask(
    t('Copy this text'),
    t('The browser does not let the page copy it. It is selected, so press Ctrl+C.'),
    [],
    text,
  );
  getSelection()?.selectAllChildren(byId('ask-quote'));
  await closed;
}
