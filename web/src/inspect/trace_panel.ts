// The Trace tab: pick a launch and a work-item, and step through it.
import type { Launch } from '../api';
import { byId, create, onClick } from '../dom';
import { t } from '../i18n';
import { clamp } from '../numbers';
import type { Badge, Badges } from './badges';
import { LaunchGrid } from './launch_grid';
import type { TracePlace, TraceReply } from './replies';
import { Trace, isSameId, longText, nameOf, shortText } from './trace';
import type { Item, Step } from './trace';
import { TraceTables } from './trace_tables';
import type { Position } from './trace_tables';

type Retrace = (launch: number, item?: number[]) => void;

/** Each block shows its latest values. A loop has two: its counter and its test. */
function badgesAt({ item, step }: Position): Map<string, Badge> {
  const texts = new Map<string, Map<string, string>>();
  for (const each of item.steps.slice(0, step + 1)) {
    if (each.block === null) continue;
    const own = texts.get(each.block) ?? new Map<string, string>();
    texts.set(
      each.block,
      own.set(each.kind === 'set' ? `=${each.place}` : each.kind, shortText(each)),
    );
  }
  const current = item.steps[step]?.block;
  return new Map(
    [...texts].map(([block, own]) => [
      block,
      { text: [...own.values()].join(' · '), style: block === current ? 'current' : undefined },
    ]),
  );
}

function sentenceOn(item: Item, step: Step | undefined): string {
  const id = nameOf(item.id);
  if (!step) return t('Work-item {id} does nothing.', { id });
  if (step.kind === 'fault') return longText(step);
  return t('Work-item {id} {action}.', { id, action: longText(step) });
}

export class TracePanel {
  private readonly grid = new LaunchGrid(this.pick.bind(this));
  private readonly tables = new TraceTables(this.pick.bind(this), this.goTo.bind(this));
  private readonly launchMenu = byId('trace-launch', HTMLSelectElement);
  private readonly slider = byId('trace-slider', HTMLInputElement);
  private readonly idFields = byId('trace-id');
  private position: Position | undefined;

  constructor(
    private readonly badges: Badges,
    private readonly retrace: Retrace,
    private readonly showsBadges: () => boolean,
  ) {
    const stepBy = (steps: number) => () => {
      this.goTo((this.position?.step ?? 0) + steps);
    };
    onClick('trace-start', stepBy(-Infinity));
    onClick('trace-back', stepBy(-1));
    onClick('trace-forward', stepBy(1));
    onClick('trace-end', stepBy(Infinity));
    this.slider.addEventListener('input', () => {
      this.goTo(this.slider.valueAsNumber);
    });
    this.launchMenu.addEventListener('change', () => {
      retrace(Number(this.launchMenu.value));
    });
    this.idFields.addEventListener('change', () => {
      const fields = [...this.idFields.querySelectorAll('input')];
      if (fields.every((field) => field.reportValidity()))
        this.pick(fields.map((field) => field.valueAsNumber));
    });
  }

  /** So that tracing again after an edit comes back to the same place. */
  get place(): TracePlace | undefined {
    return (
      this.position && { launch: this.position.trace.launch.launch, item: this.position.item.id }
    );
  }

  show(reply: TraceReply | null | undefined, launches: Launch[] = []): void {
    const trace = reply ? new Trace(reply) : undefined;
    this.position = undefined;
    byId('trace-contents').hidden = !trace?.picked;
    byId('trace-empty').hidden = trace?.picked !== undefined;
    if (!trace?.picked) return;
    const { launch, first, size } = trace.launch;
    const names = launches.map(({ kernel }, i) => new Option(`${i + 1}: ${kernel}`, String(i + 1)));
    if (launch > names.length) names.push(new Option(String(launch)));
    this.launchMenu.replaceChildren(...names);
    this.launchMenu.value = String(launch);
    this.idFields.replaceChildren(
      ...size.map((count, d) =>
        create('input', {
          type: 'number',
          required: true,
          min: String(first[d]),
          max: String((first[d] ?? 0) + count - 1),
          ariaLabel: t('The work-item’s id in dimension {d}', { d }),
        }),
      ),
    );
    this.grid.show(trace);
    this.showItem(trace, trace.picked);
    this.badges.reveal(trace.picked.steps.at(-1)?.block ?? null);
  }

  get currentBadges(): Map<string, Badge> | undefined {
    return this.position && badgesAt(this.position);
  }

  goToFinding(stepOf: (trace: Trace, item: Item) => number): void {
    if (!this.position) return;
    this.goTo(stepOf(this.position.trace, this.position.item));
    this.tables.choose('steps');
    // The arrow keys then go from step to step.
    this.slider.focus();
  }

  /** The picked work-item has the most room, so one that was cut is traced anew. */
  private pick(id: number[]): void {
    if (!this.position || isSameId(id, this.position.item.id)) return;
    const { trace } = this.position;
    const item = trace.find(id);
    if (item && (!item.isCut || item === trace.picked)) this.showItem(trace, item);
    else this.retrace(trace.launch.launch, id);
  }

  private showItem(trace: Trace, item: Item): void {
    this.position = { trace, item, step: item.steps.length - 1 };
    this.slider.max = String(Math.max(item.steps.length - 1, 0));
    this.idFields.querySelectorAll('input').forEach((field, d) => {
      field.value = String(item.id[d]);
    });
    this.grid.point(item);
    this.draw(this.position);
  }

  private goTo(wanted: number): void {
    if (!this.position) return;
    const { steps } = this.position.item;
    const step = clamp(wanted, 0, steps.length - 1);
    this.draw((this.position = { ...this.position, step }));
    if (this.showsBadges()) this.badges.reveal(steps[step]?.block ?? null);
  }

  private draw(position: Position): void {
    const { item, step } = position;
    const current = item.steps[step];
    this.slider.value = String(step);
    byId('trace-count').textContent = `${step + 1} / ${item.steps.length}`;
    const sentence = sentenceOn(item, current);
    const isCutHere = item.isCut && step === item.steps.length - 1;
    byId('trace-step').classList.toggle('fault', current?.kind === 'fault');
    byId('trace-step').textContent = isCutHere
      ? `${sentence} ${t('The trace was cut here, and the work-item ran on.')}`
      : sentence;
    this.tables.show(position);
    if (this.showsBadges()) this.badges.show(badgesAt(position));
  }
}
