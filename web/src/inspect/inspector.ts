// What Check, Trace and Measure do, and how long their results hold.
import type { Diagnostic, Generated } from '../api';
import { codeOf } from '../api';
import { byId, onClick } from '../dom';
import type { Outcome } from '../results/run_panel';
import type { RunTools } from '../results/runner';
import { Badges } from './badges';
import { CheckProgress } from './check_progress';
import { applyMend } from './mends';
import type { Mend } from './replies';
import { SpeedPanel } from './speed_panel';
import { TracePanel } from './trace_panel';

export class Inspector {
  private readonly badges: Badges;
  private readonly trace: TracePanel;
  private readonly speed: SpeedPanel;
  private code = '';
  /** The code that each result is about. */
  private about: Partial<Record<'check' | 'trace' | 'speed', string>> = {};
  private findings: Diagnostic[] = [];

  constructor(private readonly parts: RunTools) {
    const { workspace, panel, selectBlock } = parts;
    this.badges = new Badges(workspace);
    this.trace = new TracePanel(
      this.badges,
      (launch, item) => void this.runTrace({ launch, item }),
      () => this.shown === 'trace',
    );
    this.speed = new SpeedPanel(workspace, selectBlock);
    const progress = new CheckProgress((mend) => void this.mend(mend));
    panel.onProgress = progress.show.bind(progress);
    panel.tabs.onChange(this.update.bind(this));
    onClick('check', () => this.check());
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

  /** Returns the findings that still hold. */
  follow(generated: Generated): Diagnostic[] {
    this.code = codeOf(generated);
    this.update();
    if (this.about.check === this.code) return this.findings;
    this.parts.panel.withdrawVerdict();
    return [];
  }

  async mend(mend: Mend): Promise<void> {
    const { workspace, panel, inputs } = this.parts;
    await panel.stop();
    if (mend.kind === 'smaller') inputs.set(mend.set);
    else if (!applyMend(workspace, mend)) return;
    await this.check();
  }

  /** The tab whose values stand beside the blocks. */
  private get shown(): 'trace' | 'speed' | null {
    const tab = this.parts.panel.tabs.current;
    return (tab === 'trace' || tab === 'speed') && this.about[tab] === this.code ? tab : null;
  }

  private update(): void {
    for (const tab of ['trace', 'speed'] as const)
      byId(`${tab}-stale`).hidden = (this.about[tab] ?? this.code) === this.code;
    this.badges.show(this.shown ? this[this.shown].currentBadges : undefined);
  }

  private async check(): Promise<void> {
    const outcome = await this.parts.run({ route: 'run', query: { checked: '1' } });
    if (!outcome) return;
    const known = new Set(outcome.code.diagnostics.map((each) => JSON.stringify(each)));
    this.findings = outcome.diagnostics.filter((each) => !known.has(JSON.stringify(each)));
    this.about.check = codeOf(outcome.code);
    this.badges.reveal(this.findings[0]?.block ?? null);
  }

  /** The work-item may be gone after an edit, and then the first will do. */
  private async traceAgain(): Promise<void> {
    const outcome = await this.runTrace(this.trace.place);
    if (outcome?.result.diagnostics.some(({ code }) => code === 'no-trace')) await this.runTrace();
  }

  private async runTrace(place?: { launch: number; item?: number[] }): Promise<Outcome | null> {
    const query: Record<string, string> = { window: '1' };
    if (place) query.launch = String(place.launch);
    if (place?.item) query.item = place.item.join();
    const outcome = await this.parts.run({ route: 'trace', query });
    if (!outcome) return null;
    const { trace, launches } = outcome.result;
    this.about.trace = trace ? codeOf(outcome.code) : undefined;
    if (trace) this.open('trace');
    this.trace.show(trace, launches);
    this.update();
    return outcome;
  }

  private async measure(): Promise<void> {
    const outcome = await this.parts.run({ route: 'trace', query: { speed: '1', timeline: '1' } });
    if (!outcome) return;
    const { result, code } = outcome;
    const hasRun = result.ok || result.device !== null;
    this.about.speed = hasRun ? codeOf(code) : undefined;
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
