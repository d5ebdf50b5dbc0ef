import { byId } from '../dom';

const NAMES = ['blocks', 'host', 'kernel', 'xml'] as const;
export type TabName = (typeof NAMES)[number];

export class Tabs {
  current: TabName = 'blocks';
  private readonly listeners: (() => void)[] = [];

  constructor() {
    NAMES.forEach((name, index) => {
      const tab = byId(`tab-${name}`, HTMLButtonElement);
      tab.addEventListener('click', this.show.bind(this, name));
      tab.addEventListener('keydown', ({ key }) => {
        const step = Number(key === 'ArrowRight') - Number(key === 'ArrowLeft');
        const next = NAMES.at((index + step) % NAMES.length);
        if (step === 0 || !next) return;
        this.show(next);
        byId(`tab-${next}`, HTMLButtonElement).focus();
      });
    });
    this.show(this.current);
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  show(chosen: TabName): void {
    this.current = chosen;
    for (const name of NAMES) {
      const tab = byId(`tab-${name}`, HTMLButtonElement);
      tab.ariaSelected = String(name === chosen);
      tab.tabIndex = name === chosen ? 0 : -1;
      byId(`view-${name}`, HTMLElement).hidden = name !== chosen;
    }
    for (const listener of this.listeners) listener();
  }
}
