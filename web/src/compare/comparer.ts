// The Compare panel, which times the open project against others, and how long its result holds.
import { button, byId, create } from '../dom';
import { t } from '../i18n';
import { figure } from '../numbers';
import type { Session } from '../project/session';
import type { Basis } from '../results/basis';
import type { RunTools } from '../results/runner';
import { attempt } from '../views/toast';
import { SHORT_MS, barsFor } from './bars';
import type { BenchmarkOptions } from './options';
import { OtherProjects } from './others';
import type { Comparison, ComparisonProgress } from './replies';

function verdictOf({ candidates, winner }: Comparison): string {
  const timed = candidates.filter((each) => each.status === 'timed');
  const best = timed.find((each) => candidates.indexOf(each) === winner);
  if (candidates.length === 0) return t('Nothing was timed. See the problems above.');
  if (timed.length < 2) return t('There is no winner, since no two were verified.');
  if (!best) return t('There is no winner, since the fastest are too close to tell apart.');
  const [next = best] = timed.filter((each) => each !== best).sort((a, b) => a.ms - b.ms);
  return t('{winner} is {factor} times as fast as {other}.', {
    winner: best.name,
    factor: figure(next.ms / best.ms),
    other: next.name,
  });
}

function remarkOn({ candidates }: Comparison): string {
  const timed = candidates.filter((each) => each.status === 'timed');
  const arrays = [...new Set(timed.flatMap(({ compared }) => compared))].join(', ');
  return [
    arrays && t('Verified: {arrays}.', { arrays }),
    timed.length > 0 && timed.every(({ ms }) => ms < SHORT_MS)
      ? t('These kernels are too quick to compare well. Use data of the real size.')
      : t('Each bar is the median time of all kernels, and its line shows the spread.'),
  ].join(' ');
}

export class Comparer {
  private readonly others: OtherProjects;
  private readonly start = button({ id: 'compare' }, t('Compare'), () =>
    attempt(this.compare.bind(this)),
  );
  private readonly stop = button({ id: 'compare-stop' }, t('Stop'), () => this.parts.panel.stop());
  private readonly status = create('p', { id: 'compare-status', role: 'status' });
  private readonly chart = create('table', {
    id: 'compare-chart',
    className: 'bars',
    ariaLabel: t('Kernel time of each candidate'),
  });
  private readonly remark = create('p', 'remark');
  private readonly section = create('section', { id: 'comparing', className: 'benchmark' });
  private comparison: Comparison | null = null;
  /** Null unless it is running. */
  private progress: ComparisonProgress | null = null;
  private about: { basis: Basis; choices: string } | undefined;

  constructor(
    private readonly parts: RunTools,
    private readonly options: BenchmarkOptions,
    private readonly session: Session,
  ) {
    const { menu, picker, chips } = (this.others = new OtherProjects(session));
    const title = create('h2', { id: 'compare-title' }, t('Other projects'));
    const bar = create('div', 'row title-row', title, menu, picker, this.start, this.stop);
    this.section.setAttribute('aria-labelledby', title.id);
    this.section.append(bar, chips, this.status, this.chart, this.remark);
    byId('tuning').after(this.section);
    const update = this.update.bind(this);
    this.others.onChange = update;
    options.onChange(update);
    parts.basis.onChange(update);
    parts.panel.tabs.onChange(() => {
      if (parts.panel.tabs.current === 'speed') void this.others.listSaved();
    });
    parts.panel.onComparing = (progress) => {
      this.progress &&= progress;
      update();
    };
    this.show(null);
  }

  /** For another project. */
  reset(): void {
    this.others.reset();
    this.show(null);
  }

  private get choices(): string {
    return `${this.others.version} ${this.options.version}`;
  }

  private async compare(): Promise<void> {
    const { choices, session } = this;
    const { openCount } = session;
    const files = await this.others.read();
    if (!files || this.parts.panel.isRunning) return;
    const kind = this.options.addTo({
      route: 'compare',
      query: { name: session.current.name },
      parts: files.map((file) => ['other', file]),
    });
    // The chart needs the full height.
    if (this.parts.views.current === 'split') this.parts.views.show('blocks');
    this.progress = { done: 0, total: files.length + 1 };
    this.show(null);
    this.stop.focus();
    const outcome = await this.parts.run(kind);
    const hadFocus = document.activeElement === this.stop;
    this.progress = null;
    const isCurrent = outcome && openCount === session.openCount;
    if (isCurrent) this.about = { basis: outcome.basis, choices };
    const empty: Comparison = { candidates: [], winner: null };
    this.show(isCurrent ? { ...empty, ...(outcome.result as Partial<Comparison>) } : null);
    if (hadFocus) this.start.focus();
    if (isCurrent) this.section.scrollIntoView({ block: 'nearest' });
  }

  private show(comparison: Comparison | null): void {
    this.comparison = comparison;
    const { candidates = [], winner = null } = comparison ?? {};
    const rowsOf = barsFor(candidates, winner);
    const devices = new Set(candidates.flatMap(({ device }) => device ?? []));
    const rows = candidates.flatMap((each) =>
      rowsOf(devices.size > 1 && each.device ? `${each.name} · ${each.device}` : each.name, each),
    );
    this.chart.hidden = rows.length === 0;
    this.chart.replaceChildren(create('tbody', '', ...rows));
    this.remark.textContent = comparison?.candidates.length
      ? remarkOn(comparison)
      : t(
          'Times this project against others on the same inputs, and checks that the results agree.',
        );
    this.update();
  }

  /** Null if the result is current, or if there is none. */
  private get change(): string | null {
    if (!this.comparison || !this.about) return null;
    if (this.about.choices !== this.choices) return t('Out of date: the settings have changed.');
    return this.parts.basis.changeSince(this.about.basis);
  }

  private get statusText(): string {
    const { progress, comparison } = this;
    if (!progress) return this.change ?? (comparison ? verdictOf(comparison) : '');
    return progress.done < progress.total
      ? t('Verifying {number} of {total}…', { number: progress.done + 1, total: progress.total })
      : t('Timing them in turns…');
  }

  private update(): void {
    this.start.hidden = this.progress !== null;
    this.start.disabled = this.others.isEmpty;
    this.remark.hidden = this.others.isEmpty && !this.comparison;
    this.stop.hidden = this.progress === null;
    this.section.classList.toggle('old', this.change !== null);
    if (this.status.textContent !== this.statusText) this.status.textContent = this.statusText;
  }
}
