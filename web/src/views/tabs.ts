import { byId } from '../dom';

/** The buttons #tab-NAME. Each shows the panels that its aria-controls lists. */
export class Tabs<Name extends string> {
  private readonly listeners: (() => void)[] = [];

  constructor(
    private readonly names: readonly Name[],
    public current: Name,
  ) {
    names.forEach((name, index) => {
      const tab = byId(`tab-${name}`, HTMLButtonElement);
      tab.addEventListener('click', this.show.bind(this, name));
      tab.addEventListener('keydown', ({ key }) => {
        const step = Number(key === 'ArrowRight') - Number(key === 'ArrowLeft');
        const next = names.at((index + step) % names.length);
        if (step === 0 || !next) return;
        this.show(next);
        byId(`tab-${next}`, HTMLButtonElement).focus();
      });
    });
    this.show(current);
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  show(chosen: Name): void {
    this.current = chosen;
    const panelsOf = (name: Name): string[] =>
      byId(`tab-${name}`).getAttribute('aria-controls')?.split(' ') ?? [];
    for (const name of this.names) {
      const tab = byId(`tab-${name}`, HTMLButtonElement);
      tab.ariaSelected = String(name === chosen);
      tab.tabIndex = name === chosen ? 0 : -1;
      for (const panel of panelsOf(name)) byId(panel).hidden = !panelsOf(chosen).includes(panel);
    }
    for (const listener of this.listeners) listener();
  }
}
