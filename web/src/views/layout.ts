// The five views, the borders that can be dragged, and the theme. The browser remembers them.
import { byId, onClick } from '../dom';
import { clamp } from '../numbers';
import { recall, remember } from '../preferences';
import { Tabs } from './tabs';

const VIEWS = ['split', 'blocks', 'host', 'kernel', 'xml'] as const;
export type Views = Tabs<(typeof VIEWS)[number]>;

const CODE_PIXELS = 840;
const [SMALLEST_PERCENT, LARGEST_PERCENT, STEP_PERCENT] = [15, 80, 3];

export function startViews(): Views {
  const stored = VIEWS.find((name) => name === recall('view'));
  const views = new Tabs(VIEWS, 'split');
  const enlarge = (isLarge: boolean): void => {
    byId('enlarge').ariaPressed = String(isLarge);
    byId('main').classList.toggle('enlarged', isLarge);
  };
  onClick('enlarge', () => {
    enlarge(byId('enlarge').ariaPressed !== 'true');
  });
  views.onChange(() => {
    enlarge(false);
    byId('main').dataset.view = views.current;
    if (hasBlocks(views)) remember('view', views.current);
  });
  views.show(stored ?? 'split');
  return views;
}

export function hasBlocks(views: Views): boolean {
  return views.current === 'split' || views.current === 'blocks';
}

export function revealBlocks(views: Views): void {
  const last = recall('view') === 'blocks' ? 'blocks' : 'split';
  views.show(hasBlocks(views) ? views.current : last);
}

/** Ends the heading of each large dialog with the same button. */
export function addCloseButtons(): void {
  const { content } = byId('close-button', HTMLTemplateElement);
  for (const heading of document.querySelectorAll('dialog .heading'))
    heading.append(content.cloneNode(true));
}

/** The code gets its 100 columns once the blocks have room too. */
function startingPercent(id: string): number {
  if (id === 'row-border') return 52;
  if (id === 'lesson-border') return 60;
  return innerWidth < 1700 ? 63 : 100 - (100 * CODE_PIXELS) / innerWidth;
}

/** The border's value is the share of the page that lies before it. */
export function startBorder(id: 'column-border' | 'row-border' | 'lesson-border'): void {
  const [border, main] = [byId(id), byId('main')];
  const move = (percent: number, isChosen = true): void => {
    const value = String(Math.round(clamp(percent, SMALLEST_PERCENT, LARGEST_PERCENT)));
    border.ariaValueNow = value;
    document.body.style.setProperty(`--${id}`, `${value}%`);
    if (isChosen) remember(id, value);
  };
  move(Number(recall(id) ?? startingPercent(id)), false);
  border.addEventListener('pointerdown', ({ pointerId }) => {
    border.setPointerCapture(pointerId);
  });
  border.addEventListener('pointermove', ({ pointerId, clientX, clientY }) => {
    const { left, top, width, height } = main.getBoundingClientRect();
    if (border.hasPointerCapture(pointerId))
      move(100 * (id === 'column-border' ? (clientX - left) / width : (clientY - top) / height));
  });
  border.addEventListener('keydown', ({ key }) => {
    const step = Number(/^Arrow(Right|Down)$/.test(key)) - Number(/^Arrow(Left|Up)$/.test(key));
    move(Number(border.ariaValueNow) + step * STEP_PERCENT);
  });
}

/** It follows the system until the user chooses otherwise. Fires "themechange" on the window. */
export function startTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const systemTheme = (): string => (system.matches ? 'dark' : 'light');
  const apply = (): void => {
    const theme = recall('theme') ?? systemTheme();
    document.documentElement.dataset.theme = theme;
    byId('theme').ariaPressed = String(theme === 'dark');
    window.dispatchEvent(new Event('themechange'));
  };
  onClick('theme', () => {
    const other = document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark';
    remember('theme', other === systemTheme() ? null : other);
    apply();
  });
  system.addEventListener('change', apply);
  apply();
}
