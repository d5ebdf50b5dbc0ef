// What Check, Trace and Measure do, and how long their results hold.
import type { Diagnostic } from '../api';
import { byId, onClick } from '../dom';
import type { Basis } from '../results/basis';
import type { Outcome } from '../results/run_panel';
import type { RunTools } from '../results/runner';
import { Badges } from './badges';
import { CheckProgress } from './check_progress';
import { stepOfFinding } from './finding_step';
import { isFinding } from './findings';
import { applyMend } from './mends';
import type { GradedRound, Mend, TracePlace } from './replies';
import { SpeedPanel } from './speed_panel';
import { TracePanel } from './trace_panel';

export class Inspector {
  private readonly badges: Badges;
  private readonly trace: TracePanel;
  private readonly speed: SpeedPanel;
  private about: Partial<Record<'trace' | 'speed', Basis>> = {};
  /** That of the trace on show, which other work-items and launches are then traced in too. */
  private graded: GradedRound | undefined;

  constructor(private readonly parts: RunTools) {
    const { workspace, panel, basis, selectBlock } = parts;
    this.badges = new Badges(workspace);
    this.trace = new TracePanel(
      this.badges,
      (launch, item) => void this.runTrace({ launch, item, graded: this.graded }),
      () => this.shown === 'trace',
    );
    this.speed = new SpeedPanel(workspace, selectBlock);
    const progress = new CheckProgress((mend) => void this.mend(mend));
    panel.onProgress = progress.show.bind(progress);
    panel.tabs.onChange(this.update.bind(this));
    basis.onChange(this.update.bind(this));
    for (const id of ['check', 'check-all']) onClick(id, () => this.run(true));
    for (const id of ['trace', 'first-trace']) onClick(id, () => this.runTrace());
    onClick('trace-again', () => this.traceAgain());
    for (const id of ['measure', 'measure-again']) onClick(id, () => this.measure());
  }

  /** For another project. */
  reset(): void {
    this.about = {};
    this.trace.show(null);
    this.speed.show({});
    this.update();
  }

  /** Scrolls to the first block at fault. */
  reveal({ result }: Outcome): void {
    this.badges.reveal(result.diagnostics.find(isFinding)?.block ?? null);
  }

  /** Opens the trace at the launch, the work-item and the step of a finding that has a `trace`. */
  async traceFinding(finding: Diagnostic): Promise<void> {
    await this.parts.panel.stop();
    if (!(await this.runTrace(finding.trace))) return;
    this.trace.goToFinding((trace, item) =>
      stepOfFinding(finding, trace, item, this.parts.workspace),
    );
  }

  /** Makes the edit, and tries the program again. */
  async mend(mend: Mend): Promise<void> {
    const { workspace, panel, inputs } = this.parts;
    await panel.stop();
    if (mend.kind === 'smaller') inputs.set(mend.set);
    else if (!applyMend(workspace, mend)) return;
    await this.run(mend.kind === 'smaller' || panel.isCheck);
  }

  /** The tab whose values stand beside the blocks. */
  private get shown(): 'trace' | 'speed' | null {
    const tab = this.parts.panel.tabs.current;
    if (tab !== 'trace' && tab !== 'speed') return null;
    return this.about[tab] && this.parts.basis.changeSince(this.about[tab]) === null ? tab : null;
  }

  private update(): void {
    for (const tab of ['trace', 'speed'] as const) {
      const change = this.parts.basis.changeSince(this.about[tab]);
      byId(`${tab}-stale`).hidden = change === null;
      byId(`${tab}-change`).textContent = change;
    }
    this.badges.show(this.shown ? this[this.shown].currentBadges : undefined);
  }

  private async run(isCheck: boolean): Promise<void> {
    await this.parts.run({ route: 'run', query: isCheck ? { checked: '1' } : {} });
  }

  /** The work-item may be gone after an edit, and then the first will do. */
  private async traceAgain(): Promise<void> {
    const { place } = this.trace;
    const outcome = await this.runTrace(place && { ...place, graded: this.graded });
    if (outcome?.result.diagnostics.some(({ code }) => code === 'no-trace')) await this.runTrace();
  }

  private async runTrace(place?: TracePlace): Promise<Outcome | null> {
    const query: Record<string, string> = { window: '1' };
    if (place) query.launch = String(place.launch);
    if (place?.item) query.item = place.item.join();
    for (const [key, value] of Object.entries(place?.graded ?? {})) query[key] = String(value);
    const outcome = await this.parts.run({ route: 'trace', query });
    if (!outcome) return null;
    this.graded = place?.graded;
    byId('trace-graded').hidden = !this.graded;
    const { trace, launches } = outcome.result;
    this.about.trace = trace ? outcome.basis : undefined;
    if (trace) this.open('trace');
    this.trace.show(trace, launches);
    this.update();
    return outcome;
  }

  private async measure(): Promise<void> {
    const outcome = await this.parts.run({ route: 'trace', query: { speed: '1', timeline: '1' } });
    if (!outcome) return;
    const { result, basis } = outcome;
    const hasRun = result.ok || result.device !== null;
    this.about.speed = hasRun ? basis : undefined;
    this.speed.show(hasRun ? result : {});
    if (hasRun) this.open('speed');
    else this.update();
    this.badges.reveal([...this.speed.currentBadges.keys()][0] ?? null);
  }

  /** Both need the blocks in view, and the full height. */
  private open(tab: 'trace' | 'speed'): void {
    const { views, panel } = this.parts;
    if (views.current !== 'blocks') views.show('blocks');
    panel.tabs.show(tab);
  }
}
