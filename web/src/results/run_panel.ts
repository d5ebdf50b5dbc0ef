// Run and Stop, and what a run gives.
import * as api from '../api';
import type { ComparisonProgress } from '../compare/replies';
import { button, byId, messageOf, onClick } from '../dom';
import { groupBy } from '../group_by';
import { t } from '../i18n';
import type { Progress } from '../inspect/replies';
import { sum } from '../numbers';
import type { Tuning } from '../tune/replies';
import { Tabs } from '../views/tabs';
import { ArrayViewer } from './array_viewer';
import type { Basis, CurrentBasis } from './basis';
import { showLog } from './build_logs';
import type { Inputs } from './inputs';
import { Notice } from './notice';
import { Output } from './output';
import { Stopwatch } from './stopwatch';

const BUILD_FAILURES = new Set(['build-failed', 'no-compiler']);

export interface Outcome {
  kind: api.RunKind;
  basis: Basis;
  result: api.RunResult;
  code: api.Generated;
  /** With the lines of the build logs. */
  diagnostics: api.Diagnostic[];
}

function summarise({ device, launches, launch_count: count }: api.RunResult): string {
  if (device === null) return '';
  const lines = [...groupBy(launches, ({ kernel }) => kernel)].map(([kernel, own]) => {
    const ms = sum(own.map((launch) => launch.ms)).toFixed(3);
    return `${kernel}${own.length > 1 ? ` ×${own.length}` : ''}: ${t('{ms} ms', { ms })}`;
  });
  if (count > launches.length)
    lines.push(
      t('These are the first {shown} of {count} launches.', { shown: launches.length, count }),
    );
  return [...lines, device].join(' · ');
}

export class RunPanel {
  readonly tabs = new Tabs(['output', 'arrays', 'trace', 'speed', 'logs'], 'output');
  onProgress?: (progress: Progress | 'started' | 'ended') => void;
  onTuning?: (tuning: Tuning) => void;
  onComparing?: (progress: ComparisonProgress) => void;
  onRunAgain?: (kind: api.RunKind) => unknown;
  private readonly arrays = new ArrayViewer();
  private readonly stopwatch = new Stopwatch(byId('run-time'));
  private readonly notice: Notice;
  private output = new Output(byId('output'));
  private running: AbortController | null = null;
  /** Empty until the program that the panel shows is built or started. */
  private stage = '';
  private kind: api.RunKind = { route: 'run', query: {} };
  /** That of the results that the panel shows. */
  private about: Basis | undefined;
  private ended: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly selectBlock: (id: string) => void,
    private readonly basis: CurrentBasis,
  ) {
    this.notice = new Notice(selectBlock);
    basis.onChange(this.showAge.bind(this));
    this.tabs.onChange(this.showAge.bind(this));
    onClick('stop', () => this.stop());
    this.reset();
  }

  get isRunning(): boolean {
    return this.running !== null;
  }

  /** Whether the latest run was a Check. */
  get isCheck(): boolean {
    return 'checked' in this.kind.query;
  }

  private get isTuning(): boolean {
    return ['tune', 'compare'].includes(this.kind.route);
  }

  /** For another project. */
  reset(): void {
    this.running?.abort();
    this.running = null;
    this.showButtons();
    this.clear();
    this.setStatus('');
    this.stopwatch.clear();
    this.arrays.show([], []);
    this.output.remark(t('Press Run to see what the program prints.'));
    this.tabs.show('output');
  }

  async stop(): Promise<void> {
    this.running?.abort();
    await this.ended;
  }

  /** False if one is refused, since a run would then go on without it. */
  async awaitFiles(inputs: Inputs): Promise<boolean> {
    const mustWait = inputs.isCheckingFiles;
    if (mustWait) this.setStatus(t('Reading…'));
    const areFit = await inputs.settle();
    if (mustWait && !this.isRunning) this.setStatus(areFit ? '' : t('Not run'), !areFit);
    return areFit;
  }

  /** Resolves to null if the run did not finish. */
  run(request: api.RunRequest): Promise<Outcome | null> {
    // Leave to replace files is for one run, and not for those that repeat its kind.
    const query = Object.entries(request.query).filter(
      ([key]) => !['replace', 'force'].includes(key),
    );
    this.kind = { route: request.route, query: Object.fromEntries(query) };
    return (this.ended = this.follow(request));
  }

  private showAge(): void {
    const change = this.basis.changeSince(this.about);
    this.notice.setOld(change !== null);
    // These two tabs may show an earlier run's results, and say it for themselves.
    const hasOwn = ['trace', 'speed'].includes(this.tabs.current);
    byId('run-stale').textContent = hasOwn ? '' : change;
  }

  private async follow(request: api.RunRequest): Promise<Outcome | null> {
    const running = (this.running = new AbortController());
    const atStart = this.basis.now;
    this.showButtons();
    this.setStatus(t('Starting…'));
    this.stopwatch.clear();
    this.stopwatch.start();
    const arrays: { name: string; npy: string }[] = [];
    // The last results stay until the server takes the run, so that a refusal costs nothing.
    const progress = { isTaken: false };
    const take = (): void => {
      if (!progress.isTaken) this.clear();
      progress.isTaken = true;
    };
    try {
      const [code, result] = await Promise.all([
        api.generate(request.xml),
        api.run(request, running.signal, (event) => {
          take();
          if (event.event === 'array') arrays.push(event);
          else this.onEvent(event);
        }),
      ]);
      if (this.running !== running) return null;
      take();
      this.arrays.show(arrays, code.outline?.arrays ?? []);
      const basis = (this.about = { ...atStart, code: api.codeOf(code) });
      const diagnostics = this.showResult(result, code, arrays.length > 0);
      return { kind: this.kind, basis, result, code, diagnostics };
    } catch (error) {
      if (this.running !== running) return null;
      if (progress.isTaken || running.signal.aborted) {
        take();
        this.showInterruption(running.signal.aborted ? null : messageOf(error));
      } else {
        this.showRefusal(error);
      }
      return null;
    } finally {
      // If it was the other request that failed, the program must not run on unseen.
      running.abort();
      if (this.running === running) {
        this.running = null;
        this.stopwatch.stop();
      }
      this.showButtons();
    }
  }

  appendErrors(diagnostics: api.Diagnostic[]): void {
    for (const { severity, message } of diagnostics)
      if (severity === 'error') this.output.remark(message);
  }

  private clear(): void {
    this.output = new Output(byId('output'));
    this.stage = '';
    this.about = undefined;
    this.showAge();
    for (const id of ['run-summary', 'logs-count']) byId(id).textContent = '';
    for (const side of api.SIDES) showLog(side, null, null, this.selectBlock);
  }

  private showButtons(): void {
    const [run, stop] = [byId('run'), byId('stop')];
    const starters = ['check', 'trace', 'tune', 'run-more'].map((id) =>
      byId(id, HTMLButtonElement),
    );
    const hadFocus = [run, stop, byId('check-all'), ...starters].some(
      (each) => each === document.activeElement,
    );
    for (const starter of starters) starter.disabled = this.isRunning;
    if (!this.isRunning) this.onProgress?.('ended');
    run.hidden = this.isRunning;
    stop.hidden = !this.isRunning;
    if (hadFocus) (this.isRunning ? stop : run).focus();
  }

  private setStatus(text: string, hasFailed = false, notice = ''): void {
    const status = byId('run-status');
    status.textContent = text;
    status.classList.toggle('failed', hasFailed);
    this.notice.say(notice);
  }

  private onEvent(event: Exclude<api.RunEvent, { event: 'array' }>): void {
    switch (event.event) {
      case 'queue':
        this.showPlace(event.place);
        break;
      case 'stage':
        this.stage = event.text;
        this.stopwatch.start();
        if (event.text === 'building') this.setStatus(t('Building…'));
        else this.setStatus(this.isCheck ? t('Checking…') : t('Running…'));
        if (this.isCheck) this.onProgress?.('started');
        break;
      case 'progress':
        this.onProgress?.(event);
        break;
      case 'tuning':
        if (this.stage === '') this.stopwatch.start();
        this.stage = 'tuning';
        this.setStatus(t('Tuning…'));
        this.onTuning?.(event);
        break;
      case 'comparing':
        if (this.stage === '') this.stopwatch.start();
        this.stage = 'comparing';
        this.setStatus(t('Comparing…'));
        this.onComparing?.(event);
        break;
      case 'stdout':
      case 'stderr':
        this.output.print(event.event, event.text);
        break;
      case 'picture':
        this.output.pictures.add(event);
        break;
      case 'file':
        this.output.offerFile(event);
    }
  }

  private showPlace(place: number): void {
    this.stopwatch.clear();
    this.setStatus(
      place === 1 ? t('Next in the queue…') : t('Place {place} in the queue…', { place }),
      false,
      t(
        'Other programs are running. Yours starts when its turn comes, and Stop gives up its place.',
      ),
    );
  }

  /** A full queue is no one's fault, so it does not look like an error. */
  private showRefusal(error: unknown): void {
    const isBusy = error instanceof api.Refusal && error.code === 'queue-full';
    const earlier = this.stage === '' ? '' : ` ${t('The results below are from the run before.')}`;
    this.stopwatch.clear();
    this.setStatus(t('Not run'), !isBusy, messageOf(error) + earlier);
  }

  /** The reason is null if the user stopped it. */
  private showInterruption(reason: string | null): void {
    this.arrays.show([], []);
    this.setStatus(reason === null ? t('Stopped') : t('Failed'), reason !== null);
    if (reason !== null) this.output.remark(reason);
    if (reason !== null || !this.isTuning) this.tabs.show('output');
  }

  private offerToReplace(file: string): void {
    const { route, query } = this.kind;
    const offer = (label: string, leave: Record<string, string>): HTMLElement =>
      button('', label, () => this.onRunAgain?.({ route, query: { ...query, ...leave } }));
    this.output.remark(
      offer(t('Run again, and replace {file}', { file }), { replace: file }),
      offer(t('Run again, and replace every file that it saves'), { force: '1' }),
    );
  }

  private showResult(
    result: api.RunResult,
    code: api.Generated,
    hasArrays: boolean,
  ): api.Diagnostic[] {
    const failure = this.stage === '' ? t('Not run') : t('Failed');
    this.setStatus(result.ok ? t('Finished') : failure, !result.ok);
    if (this.stage !== '') this.notice.showVerdict(this.kind, result);
    this.output.pictures.finish(result.pictures);
    const isSilent = this.output.isEmpty;
    if (this.isTuning)
      this.output.remark(t('Tune and Compare show no output. Press Run to see it.'));
    else if (isSilent)
      this.output.remark(
        result.ok ? t('The program printed nothing.') : t('See the problems above.'),
      );
    if (result.spared_file !== undefined) this.offerToReplace(result.spared_file);
    byId('run-summary').textContent = summarise(result);

    const { host, kernel } = result.build_log;
    const lines = [
      ...showLog('host', this.stage === '' ? null : host, code, this.selectBlock),
      ...showLog('kernel', result.device === null ? null : kernel, code, this.selectBlock),
    ];
    const logs = [host, kernel].filter((log) => log.trim()).length;
    byId('logs-count').textContent = logs > 0 ? String(logs) : '';
    if (result.diagnostics.some((each) => BUILD_FAILURES.has(each.code))) this.tabs.show('logs');
    else if (this.isTuning || (result.trace && ['trace', 'speed'].includes(this.tabs.current)))
      this.tabs.show(this.tabs.current);
    else if (isSilent && hasArrays) this.tabs.show('arrays');
    else if (this.tabs.current !== 'arrays' || !hasArrays) this.tabs.show('output');
    return [...result.diagnostics, ...lines];
  }
}
