// Ctrl+V on the workspace pastes blocks or imports a kernel, whichever was copied last.
import * as Blockly from 'blockly/core';
import { copyByCommand } from '../views/clipboard';
import { looksLikeKernel } from './source';

type Callback = NonNullable<Blockly.ShortcutRegistry.KeyboardShortcut['callback']>;

function wrapShortcut(name: string, wrap: (original: Callback) => Callback): void {
  const { registry } = Blockly.ShortcutRegistry;
  const shortcut = registry.getRegistry()[name];
  if (!shortcut?.callback) return;
  registry.unregister(name);
  registry.register({ ...shortcut, callback: wrap(shortcut.callback) });
}

function takesText(target: EventTarget | null): boolean {
  const field = 'input, textarea, .source, dialog:not(#gallery)';
  return target instanceof Element && target.closest(field) !== null;
}

export function acceptPastedKernels(onKernel: (text: string) => unknown): void {
  const { COPY, CUT, PASTE } = Blockly.ShortcutItems.names;
  let blockPaste: number | undefined;
  // Blockly has a clipboard of its own, so an older kernel would stay on the system's.
  for (const name of [COPY, CUT])
    wrapShortcut(name, (original) => (...given) => {
      const isCopied = original(...given);
      if (isCopied) copyByCommand(' ');
      return isCopied;
    });
  // The text comes only with the event that follows the key.
  wrapShortcut(PASTE, (original) => (...given) => {
    blockPaste = window.setTimeout(() => original(...given));
    return true;
  });
  window.addEventListener('paste', (event) => {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    if (takesText(event.target) || !looksLikeKernel(text)) return;
    event.preventDefault();
    clearTimeout(blockPaste);
    onKernel(text);
  });
}
