// The launches and the buffers of a starter host. An empty field shows what the import works out.
import { button, byId, create, onClick } from '../dom';
import { t } from '../i18n';
import type { Guesses, Launch, Source } from './source';

type Choices = Pick<Source, keyof Launch | 'later' | 'sizes'>;

interface LaunchRow {
  menu: HTMLSelectElement;
  global: HTMLInputElement;
  local: HTMLInputElement;
  doubt: HTMLElement;
}

function sizeField(id: string, value: string): HTMLInputElement {
  return create('input', {
    id,
    value,
    translate: false,
    title: t('One to three numbers or formulas, such as 64,64 or w,h/2'),
  });
}

function showDoubt(place: HTMLElement, doubt: string | null | undefined): void {
  place.textContent = doubt ?? '';
  place.hidden = !doubt;
}

export class SizesForm {
  private readonly adder = byId('add-launch');
  private rows: LaunchRow[] = [];
  private kernels: string[] = [];
  private guesses?: Guesses;
  private readonly buffers = new Map<string, { input: HTMLInputElement; doubt: HTMLElement }>();

  /** `onChange` hears of each choice that may change the guesses. */
  constructor(private readonly onChange: () => void) {
    onClick('add-launch', () => {
      const launches = this.launches;
      const last = this.kernels.indexOf(launches.at(-1)?.kernel ?? '');
      const kernel = this.kernels[Math.max(last, 0) + 1] ?? this.kernels[0] ?? '';
      this.changeLaunches([...launches, { kernel, global: '', local: '' }]);
    });
    byId('import-choices').addEventListener('change', onChange);
  }

  get choices(): Choices {
    const [first = { kernel: '', global: '', local: '' }, ...later] = this.launches;
    const typed = [...this.buffers].map(([name, { input }]) => [name, input.value.trim()] as const);
    return { ...first, later, sizes: Object.fromEntries(typed.filter(([, size]) => size)) };
  }

  private get launches(): Launch[] {
    return this.rows.map(({ menu, global, local }) => ({
      kernel: menu.value,
      global: global.value,
      local: local.value,
    }));
  }

  show(source: Source): void {
    this.kernels = source.kernels;
    this.buffers.clear();
    byId('import-buffers').replaceChildren();
    for (const [name, size] of Object.entries(source.sizes ?? {})) this.addBuffer(name, size);
    this.drawLaunches([source, ...(source.later ?? [])]);
    this.showFindings(source);
  }

  /** What the user has typed stays as it is, and so does the focus. */
  showFindings({ kernels, guesses }: Pick<Source, 'kernels' | 'guesses'>): void {
    this.kernels = kernels;
    this.guesses = guesses;
    this.rows.forEach(({ menu, global, local, doubt }, index) => {
      const guess = guesses?.launches[index];
      this.fillMenu(menu, menu.value);
      global.placeholder = guess?.global ?? t('automatic');
      local.placeholder = guess?.local === '' ? t('any size') : (guess?.local ?? t('automatic'));
      showDoubt(doubt, guess?.doubt);
    });
    const launched = guesses?.buffers ?? [];
    for (const [name, { input }] of this.buffers) {
      if (input.value.trim() || launched.some((each) => each.name === name)) continue;
      input.closest('.buffer')?.remove();
      this.buffers.delete(name);
    }
    for (const { name, size, doubt } of launched) {
      const field = this.buffers.get(name) ?? this.addBuffer(name, '');
      field.input.placeholder = size;
      showDoubt(field.doubt, doubt);
    }
    byId('import-buffer-sizes').hidden = this.buffers.size === 0;
    this.adder.hidden = kernels.length === 0;
  }

  private addBuffer(name: string, size: string): { input: HTMLInputElement; doubt: HTMLElement } {
    const field = { input: sizeField(`import-size-${name}`, size), doubt: create('p', 'doubt') };
    field.doubt.hidden = true;
    const label = create('label', { translate: false }, name, field.input);
    byId('import-buffers').append(create('div', 'buffer', label, field.doubt));
    this.buffers.set(name, field);
    return field;
  }

  private fillMenu(menu: HTMLSelectElement, chosen: string): void {
    const options = this.kernels.map((name) => new Option(name, name, false, name === chosen));
    menu.replaceChildren(new Option(t('the first one'), ''), ...options);
  }

  private changeLaunches(launches: Launch[]): void {
    this.drawLaunches(launches);
    this.showFindings({ kernels: this.kernels, guesses: this.guesses });
    this.rows.at(-1)?.menu.focus();
    this.onChange();
  }

  private drawLaunches(launches: Launch[]): void {
    this.rows = [];
    byId('import-launches').replaceChildren(...launches.map(this.launchRow.bind(this)));
  }

  private launchRow(launch: Launch, index: number): HTMLElement {
    const suffix = index === 0 ? '' : `-${String(index + 1)}`;
    const row = {
      menu: create('select', { id: `import-kernel${suffix}` }),
      global: sizeField(`import-global${suffix}`, launch.global),
      local: sizeField(`import-local${suffix}`, launch.local),
      doubt: create('p', 'doubt'),
    };
    this.fillMenu(row.menu, launch.kernel);
    this.rows.push(row);
    const remover = {
      type: 'button',
      className: 'quiet',
      ariaLabel: t('Remove this launch'),
    } as const;
    const remove = button(remover, '×', () => {
      this.changeLaunches(this.launches.filter((_, other) => other !== index));
    });
    return create(
      'div',
      'launch',
      create('label', '', index === 0 ? t('Kernel to launch') : t('Then launch'), row.menu),
      create('label', '', t('Global size'), row.global),
      create('label', '', t('Local size'), row.local),
      index === 0 ? this.adder : remove,
      row.doubt,
    );
  }
}
