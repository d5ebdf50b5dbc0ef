// Blockly takes a comment's text only when its box loses the focus, too late for a save.

const TYPING_PAUSE_MS = 400;

export function commitComment(): void {
  const box = document.activeElement;
  if (box?.matches('.blocklyTextarea')) box.dispatchEvent(new Event('change'));
}

export function commitCommentsWhileTyping(container: HTMLElement): void {
  let timer: number | undefined;
  container.addEventListener('input', () => {
    clearTimeout(timer);
    timer = window.setTimeout(commitComment, TYPING_PAUSE_MS);
  });
}
