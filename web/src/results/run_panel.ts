// Run and Stop, and what a run gives.
import * as api from '../api';
import { byId, create, messageOf, onClick } from '../dom';
import { t } from '../i18n';
import { Tabs } from '../views/tabs';
import { ArrayViewer } from './array_viewer';
import { showLog } from './build_logs';
import { Pictures } from './pictures';

/** More than this makes the page slow. */
const MAX_SHOWN_CHARACTERS = 300_000;
const BUILD_FAILURES = new Set(['build-failed', 'no-compiler']);
const CLOCK_TICK_MS = 100;
const NEAR_END_PIXELS = 40;

function remark(text: string): HTMLElement {
  return create('div', 'remark', text);
}

function summarise({ device, launches, launch_count: count }: api.RunResult): string {
  if (device === null) return '';
  const kernels = new Map<string, { times: number; ms: number }>();
  for (const { kernel, ms } of launches) {
    const total = kernels.get(kernel) ?? { times: 0, ms: 0 };
    kernels.set(kernel, { times: total.times + 1, ms: total.ms + ms });
  }
  const lines = [...kernels].map(
    ([kernel, { times, ms }]) =>
      `${kernel}${times > 1 ? ` ×${times}` : ''}: ${t('{ms} ms', { ms: ms.toFixed(3) })}`,
  );
  if (count > launches.length)
    lines.push(
      t('These are the first {shown} of {count} launches.', { shown: launches.length, count }),
    );
  return [...lines, device].join(' · ');
}

export class RunPanel {
  private readonly output = byId('output', HTMLElement);
  private readonly tabs = new Tabs(['output', 'arrays', 'logs'], 'output');
  private readonly arrays = new ArrayViewer();
  private pictures = new Pictures(this.output);
  private running: AbortController | null = null;
  private shownCharacters = 0;
  private stage = '';
  private willScroll = false;

  constructor(private readonly selectBlock: (id: string) => void) {
    onClick('stop', () => this.running?.abort());
    this.reset();
  }

  get isRunning(): boolean {
    return this.running !== null;
  }

  /** For another project. */
  reset(): void {
    this.running?.abort();
    this.running = null;
    this.showButtons();
    this.clear();
    this.arrays.show([], []);
    this.output.append(remark(t('Press Run to see what the program prints.')));
    this.tabs.show('output');
  }

  /** Resolves to the run's problems, or to null if it did not finish. */
  async run(request: api.RunRequest): Promise<api.Diagnostic[] | null> {
    const running = (this.running = new AbortController());
    const started = performance.now();
    const showTime = (): void => {
      if (this.running === running)
        byId('run-time', HTMLElement).textContent = t('{seconds} s', {
          seconds: ((performance.now() - started) / 1000).toFixed(1),
        });
    };
    const clock = window.setInterval(showTime, CLOCK_TICK_MS);
    this.showButtons();
    this.clear();
    this.setStatus(t('Checking…'));
    const files: { name: string; npy: string }[] = [];
    try {
      const [code, result] = await Promise.all([
        api.generate(request.xml),
        api.run(request, running.signal, (event) => {
          if (event.event === 'array') files.push(event);
          else if (event.event === 'picture') this.pictures.add(event);
          else this.onText(event.event, event.text);
        }),
      ]);
      this.arrays.show(files, code.outline?.arrays ?? []);
      return this.showResult(result, code, files.length > 0);
    } catch (error) {
      if (this.running !== running) return null;
      this.arrays.show([], []);
      this.setStatus(running.signal.aborted ? t('Stopped') : t('Failed'), !running.signal.aborted);
      if (!running.signal.aborted) this.output.append(remark(messageOf(error)));
      this.tabs.show('output');
      return null;
    } finally {
      showTime();
      clearInterval(clock);
      if (this.running === running) this.running = null;
      this.showButtons();
    }
  }

  appendErrors(diagnostics: api.Diagnostic[]): void {
    const errors = diagnostics.filter(({ severity }) => severity === 'error');
    this.output.append(...errors.map(({ message }) => remark(message)));
  }

  private clear(): void {
    this.output.replaceChildren();
    this.pictures = new Pictures(this.output);
    this.shownCharacters = 0;
    this.stage = '';
    this.setStatus('');
    for (const id of ['run-time', 'run-summary', 'logs-count'])
      byId(id, HTMLElement).textContent = '';
    for (const side of ['host', 'kernel'] as const) showLog(side, null, null, this.selectBlock);
  }

  private showButtons(): void {
    const [run, stop] = [byId('run', HTMLElement), byId('stop', HTMLElement)];
    const hadFocus = document.activeElement === run || document.activeElement === stop;
    run.hidden = this.isRunning;
    stop.hidden = !this.isRunning;
    if (hadFocus) (this.isRunning ? stop : run).focus();
  }

  private setStatus(text: string, hasFailed = false): void {
    const status = byId('run-status', HTMLElement);
    status.textContent = text;
    status.classList.toggle('failed', hasFailed);
  }

  private onText(kind: 'stage' | 'stdout' | 'stderr', text: string): void {
    if (kind === 'stage') {
      this.stage = text;
      this.setStatus(text === 'building' ? t('Building…') : t('Running…'));
      return;
    }
    const room = MAX_SHOWN_CHARACTERS - this.shownCharacters;
    this.shownCharacters += text.length;
    if (room < 0) return;
    this.keepEndInView();
    this.output.append(
      kind === 'stderr' ? create('span', 'stderr', text.slice(0, room)) : text.slice(0, room),
    );
    if (text.length > room)
      this.output.append(remark(t('The rest is not shown. `blockcl run` prints all of it.')));
  }

  /** Unless the reader has scrolled up. It measures once a frame, which is all that shows. */
  private keepEndInView(): void {
    if (this.willScroll) return;
    const { scrollHeight, scrollTop, clientHeight } = this.output;
    this.willScroll = true;
    requestAnimationFrame(() => {
      this.willScroll = false;
      if (scrollHeight - scrollTop - clientHeight < NEAR_END_PIXELS)
        this.output.scrollTop = this.output.scrollHeight;
    });
  }

  private showResult(
    result: api.RunResult,
    code: api.Generated,
    hasArrays: boolean,
  ): api.Diagnostic[] {
    const failure = this.stage === '' ? t('Not run') : t('Failed');
    this.setStatus(result.ok ? t('Finished') : failure, !result.ok);
    this.pictures.finish(result.pictures);
    const isSilent = !this.output.hasChildNodes();
    if (isSilent)
      this.output.append(
        remark(result.ok ? t('The program printed nothing.') : t('See the problems above.')),
      );
    byId('run-summary', HTMLElement).textContent = summarise(result);

    const { host, kernel } = result.build_log;
    const lines = [
      ...showLog('host', this.stage === '' ? null : host, code, this.selectBlock),
      ...showLog('kernel', result.device === null ? null : kernel, code, this.selectBlock),
    ];
    const logs = [host, kernel].filter((log) => log.trim()).length;
    byId('logs-count', HTMLElement).textContent = logs > 0 ? String(logs) : '';
    if (result.diagnostics.some((each) => BUILD_FAILURES.has(each.code))) this.tabs.show('logs');
    else if (isSilent && hasArrays) this.tabs.show('arrays');
    else if (this.tabs.current === 'logs' || !hasArrays) this.tabs.show('output');
    return [...result.diagnostics, ...lines];
  }
}
