// What Tune, its Stop and Apply do, and how long a tuning holds.
import { SHORT_MS } from '../compare/bars';
import type { BenchmarkOptions } from '../compare/options';
import { byId, onClick } from '../dom';
import { t } from '../i18n';
import { figure } from '../numbers';
import type { Basis } from '../results/basis';
import type { RunTools } from '../results/runner';
import { attempt } from '../views/toast';
import { choiceLabel, drawChart, valueLabel } from './chart';
import { applyEdits } from './edits';
import { ValueLists } from './lists';
import type { Tuning } from './replies';

const NOTHING_TRIED: Tuning = { choices: [], candidates: [], total: 0, winner: null, edits: [] };

function verdictOf({ choices, candidates, winner, edits }: Tuning): string {
  const [first, best] = [candidates[0], candidates[winner ?? -1]];
  if (!first || best?.status !== 'timed') return t('There is no winner. See the problems above.');
  if (best === first) return t('Nothing is clearly faster than the project as it is.');
  const settings = choices.flatMap((choice, index) =>
    best.values[index] === first.values[index]
      ? []
      : `${choiceLabel(choice)} = ${valueLabel(choice, best.values[index])}`,
  );
  for (const edit of edits)
    if (edit.kind === 'group' && edit.kernel !== undefined)
      settings.push(
        `${t('groups of {kernel}', { kernel: edit.kernel })} = ${edit.sizes.join(' × ')}`,
      );
  if (first.status !== 'timed')
    return t('The results are right with {settings}.', { settings: settings.join(', ') });
  return t('{factor} times as fast with {settings}.', {
    factor: figure(first.ms / best.ms),
    settings: settings.join(', '),
  });
}

function remarkOn(tuning: Tuning | null): string {
  const first = tuning?.candidates[0];
  if (first?.status !== 'timed')
    return t(
      'Tries the values that you list, or else work-group sizes, layouts and “tuned among” numbers, and checks each result.',
    );
  return first.ms < SHORT_MS
    ? t('These kernels are too quick to compare well. Tune with data of the real size.')
    : t('Each bar is the median time of all kernels, with the choices above it at their best.');
}

export class Tuner {
  private tuning: Tuning | null = null;
  private isRunning = false;
  /** What was tuned, and what Apply made of it. */
  private about: Basis | undefined;
  private applied: Basis | undefined;
  private awaitsApplied = false;
  /** Counts the projects, so that a late answer about one does not show under the next. */
  private project = 0;
  private optionsVersion = '';
  private readonly lists: ValueLists;

  constructor(
    private readonly parts: RunTools,
    private readonly options: BenchmarkOptions,
  ) {
    const tune = (): void => void attempt(this.tune.bind(this));
    this.lists = new ValueLists(parts.workspace, tune);
    byId('tuning').classList.add('benchmark');
    byId('tune-bar').classList.add('title-row');
    byId('tune-chart').classList.add('bars');
    options.onChange(this.update.bind(this));
    parts.panel.onTuning = this.show.bind(this);
    parts.basis.onChange(this.follow.bind(this));
    onClick('tune', tune);
    onClick('tune-stop', () => parts.panel.stop());
    onClick('tune-apply', this.apply.bind(this));
    this.show(null);
  }

  /** For another project. */
  reset(): void {
    this.project++;
    this.lists.reset();
    this.show(null);
  }

  private follow(): void {
    const { now } = this.parts.basis;
    this.lists.follow();
    if (this.awaitsApplied && now.code !== this.about?.code) {
      this.applied = now;
      this.awaitsApplied = false;
    }
    this.update();
  }

  private async tune(): Promise<void> {
    const { project } = this;
    const lists = this.lists.lists.map((list): [string, string] => ['try', list]);
    const kind = this.options.addTo({ route: 'tune', query: {}, lists });
    if (this.parts.panel.isRunning) return;
    this.optionsVersion = this.options.version;
    // The chart needs the full height, and Apply the blocks in view.
    if (this.parts.views.current !== 'blocks') this.parts.views.show('blocks');
    this.about = this.parts.basis.now;
    this.applied = undefined;
    this.awaitsApplied = false;
    this.isRunning = true;
    this.show(null);
    byId('tune-stop').focus();
    const outcome = await this.parts.run(kind);
    const hadFocus = document.activeElement?.id === 'tune-stop';
    this.isRunning = false;
    if (outcome && project === this.project) {
      this.about = outcome.basis;
      this.show({ ...NOTHING_TRIED, ...outcome.result });
    } else {
      this.update();
    }
    if (hadFocus) byId('tune').focus();
  }

  private apply(): void {
    const { workspace, inputs, basis } = this.parts;
    const { choices = [], edits = [] } = this.tuning ?? {};
    this.applied = undefined;
    const left = applyEdits(workspace, edits);
    // A parameter without such a field is set for the runs, as if its value had been typed.
    for (const edit of left) {
      const name = choices.find(({ block }) => block === edit.block)?.name;
      if (edit.kind === 'field' && name) inputs.set({ [name]: edit.value });
    }
    this.awaitsApplied = left.length < edits.length;
    if (!this.awaitsApplied) this.about = basis.now;
    this.update();
    byId('tune').focus();
  }

  private show(tuning: Tuning | null): void {
    this.tuning = tuning;
    drawChart(tuning, this.parts.selectBlock);
    this.update();
  }

  private get isApplied(): boolean {
    return this.awaitsApplied || this.applied?.code === this.parts.basis.now.code;
  }

  /** After Apply, the code that it made is as current as the code that was tuned. */
  private get change(): string | null {
    if (this.optionsVersion !== this.options.version)
      return t('Out of date: the settings have changed.');
    return this.parts.basis.changeSince(this.isApplied ? this.applied : this.about);
  }

  private get status(): string {
    const { tuning } = this;
    if (!tuning) return '';
    const counts = { done: tuning.candidates.length, total: tuning.total };
    if (this.isRunning) return t('Tried {done} of {total}.', counts);
    if (this.change !== null) return this.change;
    if (this.isApplied) return `${verdictOf(tuning)} ${t('This is now in the blocks.')}`;
    if (counts.done === 0) return t('Nothing was timed. See the problems above.');
    const extent = counts.done < counts.total ? t('Tried {done} of {total}.', counts) : '';
    return `${extent} ${verdictOf(tuning)}`.trim();
  }

  private update(): void {
    const { tuning, isRunning } = this;
    const progress = byId('tune-progress', HTMLProgressElement);
    if (tuning?.total)
      Object.assign(progress, { max: tuning.total, value: tuning.candidates.length });
    else progress.removeAttribute('value');
    progress.hidden = byId('tune-stop').hidden = !isRunning;
    byId('tune').hidden = isRunning;
    byId('tune-apply').hidden =
      isRunning || this.isApplied || this.change !== null || !tuning?.edits.length;
    byId('tuning').classList.toggle('old', tuning !== null && !isRunning && this.change !== null);
    byId('tune-status').textContent = this.status;
    byId('tune-remark').textContent = remarkOn(tuning);
  }
}
