// The pictures among a program's output. Those of one block play as a film.
import type { Picture } from '../api';
import { download, fromBase64 } from '../bytes';
import { button, create } from '../dom';
import { t } from '../i18n';

const SMALLEST_SIDE = 256;
const FRAME_MS = 80;

class Film {
  readonly figure: HTMLElement;
  private readonly frames: string[] = [];
  private readonly image = create('img', { className: 'picture', alt: '' });
  private readonly slider = create('input', { type: 'range', max: '0', ariaLabel: t('Frame') });
  private readonly counter = create('span');
  private readonly toggle = button('quiet', '', this.togglePlaying.bind(this));
  private readonly controls = create('span', 'film', this.toggle, this.slider, this.counter);
  private isPaused = false;
  private timer: number | undefined;

  constructor() {
    const save = button('quiet', t('Download'), () => {
      download('picture.png', new Blob([fromBase64(this.frames[this.slider.valueAsNumber] ?? '')]));
    });
    this.figure = create('figure', '', this.image, create('figcaption', '', this.controls, save));
    this.image.addEventListener('load', () => {
      const { naturalWidth: columns, naturalHeight: rows } = this.image;
      // A whole factor keeps the pixels of a small picture equal.
      this.image.width = columns * Math.ceil(SMALLEST_SIDE / Math.max(columns, rows));
      this.image.style.setProperty('--aspect', String(columns / rows));
      this.image.alt = t('A picture of {rows} rows and {columns} columns', { rows, columns });
    });
    this.slider.addEventListener('input', () => {
      this.isPaused = true;
      this.show(this.slider.valueAsNumber);
    });
  }

  get lastFrame(): string | undefined {
    return this.frames.at(-1);
  }

  add(png: string): void {
    this.slider.max = String(this.frames.push(png) - 1);
    this.controls.hidden = this.frames.length === 1;
    if (this.frames.length === 1) this.show(0);
    else if (this.timer === undefined && !this.isPaused) this.show(this.frames.length - 1);
  }

  private togglePlaying(): void {
    const isAtEnd = this.slider.valueAsNumber === this.frames.length - 1;
    this.isPaused = !this.isPaused && !isAtEnd;
    this.show(isAtEnd ? 0 : this.slider.valueAsNumber);
  }

  /** A program makes frames faster than an eye follows, so each stays a moment. */
  private show(frame: number): void {
    this.slider.valueAsNumber = frame;
    this.image.src = `data:image/png;base64,${this.frames[frame] ?? ''}`;
    this.counter.textContent = String(frame + 1);
    this.toggle.textContent = this.isPaused ? t('Play') : t('Pause');
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => {
      this.timer = undefined;
      if (frame + 1 < this.frames.length && !this.isPaused && this.figure.isConnected)
        this.show(frame + 1);
      else this.toggle.textContent = t('Play');
    }, FRAME_MS);
  }
}

export class Pictures {
  private readonly films = new Map<number, Film>();

  constructor(private readonly output: HTMLElement) {}

  add({ line, png }: Picture): void {
    const film = this.films.get(line) ?? new Film();
    if (!this.films.has(line)) this.output.append(film.figure);
    this.films.set(line, film);
    film.add(png);
  }

  /** The server stops streaming a very long film, but still sends its last picture. */
  finish(last: Picture[]): void {
    for (const picture of last) {
      if (this.films.get(picture.line)?.lastFrame !== picture.png) this.add(picture);
    }
  }
}
