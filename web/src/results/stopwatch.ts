// The time that a run has taken, without its wait in the queue.
import { t } from '../i18n';

const TICK_MS = 100;

export class Stopwatch {
  private started = 0;
  private timer: number | undefined;

  constructor(private readonly display: HTMLElement) {}

  /** From zero, unless it is going already. */
  start(): void {
    if (this.timer !== undefined) return;
    this.started = performance.now();
    this.timer = window.setInterval(this.show.bind(this), TICK_MS);
  }

  stop(): void {
    if (this.timer !== undefined) this.show();
    clearInterval(this.timer);
    this.timer = undefined;
  }

  clear(): void {
    this.stop();
    this.display.textContent = '';
  }

  private show(): void {
    const seconds = ((performance.now() - this.started) / 1000).toFixed(1);
    this.display.textContent = t('{seconds} s', { seconds });
  }
}
