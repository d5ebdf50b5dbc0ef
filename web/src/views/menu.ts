// A menu that opens below its button, and closes when an item is chosen.
import { byId } from '../dom';

const GAP_PIXELS = 4;

/** The menu lines up with that edge of the button. */
export function startMenu(menuId: string, buttonId: string, edge: 'left' | 'right'): void {
  const menu = byId(menuId);
  menu.addEventListener('beforetoggle', () => {
    const { left, right, bottom } = byId(buttonId).getBoundingClientRect();
    menu.style[edge] = `${edge === 'left' ? left : innerWidth - right}px`;
    menu.style.top = `${bottom + GAP_PIXELS}px`;
  });
  menu.addEventListener('click', () => {
    menu.hidePopover();
  });
}
