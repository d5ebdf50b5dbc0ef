// Run and Stop, the program's output, and the build logs.
import * as api from '../api';
import { byId, create, messageOf } from '../dom';
import { showPicture } from './pictures';

/** More than this makes the page slow. */
const MAX_SHOWN_CHARACTERS = 300_000;
const BUILD_FAILURES = new Set(['build-failed', 'no-compiler']);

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
      `${kernel}: ${ms.toFixed(3)} ms${times > 1 ? ` in ${times} launches` : ''}`,
  );
  if (count > launches.length)
    lines.push(`These are the first ${launches.length} of ${count} launches.`);
  return [`On ${device}`, ...lines].join('\n');
}

export class RunPanel {
  private readonly output = byId('output', HTMLPreElement);
  private running: AbortController | null = null;
  private shownCharacters = 0;
  private stage = '';

  constructor() {
    this.output.append(remark('Press Run to see what the program prints.'));
    byId('stop', HTMLButtonElement).addEventListener('click', () => this.running?.abort());
  }

  /** Resolves to null if the run did not finish, or another one is going on. */
  async run(xml: string): Promise<api.RunResult | null> {
    if (this.running) return null;
    const running = new AbortController();
    const started = performance.now();
    this.begin(running);
    try {
      const device = byId('device', HTMLSelectElement).value;
      const result = await api.run(xml, device, running.signal, this.onEvent.bind(this));
      this.showResult(result, (performance.now() - started) / 1000);
      return result;
    } catch (error) {
      this.setStatus(running.signal.aborted ? 'Stopped' : 'Failed', !running.signal.aborted);
      if (!running.signal.aborted) this.output.append(remark(messageOf(error)));
      return null;
    } finally {
      this.setRunning(null);
    }
  }

  appendErrors(diagnostics: api.Diagnostic[]): void {
    const errors = diagnostics.filter(({ severity }) => severity === 'error');
    this.output.append(...errors.map(({ message }) => remark(message)));
  }

  private begin(running: AbortController): void {
    this.setRunning(running);
    this.output.replaceChildren();
    this.shownCharacters = 0;
    this.stage = '';
    this.setStatus('Checking…');
    byId('run-summary', HTMLElement).hidden = true;
    for (const side of ['host', 'kernel'] as const) this.showLog(side, '', false, false);
  }

  private setRunning(running: AbortController | null): void {
    const [run, stop] = [byId('run', HTMLElement), byId('stop', HTMLElement)];
    const hadFocus = document.activeElement === run || document.activeElement === stop;
    this.running = running;
    run.hidden = running !== null;
    stop.hidden = running === null;
    if (hadFocus) (running ? stop : run).focus();
  }

  private setStatus(text: string, hasFailed = false): void {
    const status = byId('run-status', HTMLElement);
    status.textContent = text;
    status.classList.toggle('failed', hasFailed);
  }

  private onEvent(message: api.RunEvent): void {
    if (message.event === 'picture') {
      showPicture(this.output, message);
      return;
    }
    const { event, text } = message;
    if (event === 'stage') {
      this.stage = text;
      this.setStatus(text === 'building' ? 'Building…' : 'Running…');
      return;
    }
    const room = MAX_SHOWN_CHARACTERS - this.shownCharacters;
    this.shownCharacters += text.length;
    if (room < 0) return;
    this.output.append(
      event === 'stderr' ? create('span', 'stderr', text.slice(0, room)) : text.slice(0, room),
    );
    if (text.length > room)
      this.output.append(remark('The rest is not shown. `blockcl run` prints all of it.'));
  }

  private showResult(result: api.RunResult, seconds: number): void {
    const failure = this.stage === '' ? 'Not run' : 'Failed';
    this.setStatus(result.ok ? `Finished in ${seconds.toFixed(1)} s` : failure, !result.ok);
    if (!this.output.hasChildNodes()) {
      this.output.append(
        remark(
          this.stage === 'running' ? 'The program printed nothing.' : 'See the problems above.',
        ),
      );
    }
    const summary = byId('run-summary', HTMLElement);
    summary.textContent = summarise(result);
    summary.hidden = result.device === null;

    const buildFailed = result.diagnostics.some(({ code }) => BUILD_FAILURES.has(code));
    const hostWasBuilt = this.stage === 'running';
    this.showLog('host', result.build_log.host, this.stage !== '', buildFailed && !hostWasBuilt);
    this.showLog(
      'kernel',
      result.build_log.kernel,
      result.device !== null,
      buildFailed && hostWasBuilt,
    );
  }

  private showLog(
    side: 'host' | 'kernel',
    log: string,
    wasBuilt: boolean,
    hasFailed: boolean,
  ): void {
    const panel = byId(`${side}-log-panel`, HTMLDetailsElement);
    const hasMessages = log.trim() !== '';
    const quietly = wasBuilt ? 'The compiler had nothing to say.' : 'This was not built.';
    byId(`${side}-log`, HTMLPreElement).textContent = hasMessages ? log : quietly;
    const note = hasFailed
      ? 'failed'
      : hasMessages
        ? 'has messages'
        : wasBuilt
          ? 'no messages'
          : '';
    panel.querySelector('.note')?.replaceChildren(note);
    if (hasFailed || hasMessages) panel.open = true;
  }
}
