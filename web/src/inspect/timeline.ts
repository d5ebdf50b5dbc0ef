// Builds, transfers and kernels on a time axis, with a lane for each queue.
import { button, byId, create } from '../dom';
import { t } from '../i18n';
import { duration, sum } from '../numbers';
import type { TimeSpan } from './replies';

type Kind = 'build' | 'transfer' | 'kernel';

function kindOf(span: TimeSpan): Kind {
  if (span.queue === '') return 'build';
  return span.function === 'clEnqueueNDRangeKernel' ? 'kernel' : 'transfer';
}

/** Where each span starts on an axis from which the time between spans may be left out. */
function layOut(spans: TimeSpan[], closesGaps: boolean): { starts: number[]; length: number } {
  let [skipped, end] = [spans[0]?.start ?? 0, spans[0]?.start ?? 0];
  const starts = spans.map(({ start, ms }) => {
    if (closesGaps) skipped += Math.max(start - end, 0);
    end = Math.max(end, start + ms);
    return start - skipped;
  });
  return { starts, length: end - skipped };
}

function legend(spans: TimeSpan[]): HTMLElement[] {
  const names = { build: t('Builds'), transfer: t('Transfers'), kernel: t('Kernels') };
  return Object.entries(names).map(([kind, name]) => {
    const total = sum(spans.filter((span) => kindOf(span) === kind).map(({ ms }) => ms));
    return create('span', kind, `${name} ${duration(total)}`);
  });
}

export class Timeline {
  private spans: TimeSpan[] = [];
  private readonly onlyDevice = byId('timeline-busy', HTMLInputElement);
  private readonly caption = byId('timeline-caption');

  constructor(private readonly selectBlock: (id: string | null) => void) {
    this.onlyDevice.addEventListener('change', this.draw.bind(this));
  }

  show(spans: TimeSpan[]): void {
    this.spans = [...spans].sort((a, b) => a.start - b.start);
    byId('timeline-legend').replaceChildren(...legend(spans));
    this.draw();
  }

  private draw(): void {
    const closesGaps = this.onlyDevice.checked;
    const spans = this.spans.filter((span) => !closesGaps || kindOf(span) !== 'build');
    const { starts, length } = layOut(spans, closesGaps);
    const lanes = new Map<string, HTMLElement>();
    spans.forEach((span, index) => {
      const lane = lanes.get(span.queue) ?? create('div', 'lane');
      const bar = this.createBar(span);
      bar.style.left = `${(100 * (starts[index] ?? 0)) / (length || 1)}%`;
      bar.style.width = `${(100 * span.ms) / (length || 1)}%`;
      lane.append(bar);
      lanes.set(span.queue, lane);
    });
    byId('timeline').replaceChildren(
      ...[...lanes].flatMap(([queue, lane]) => [create('span', '', queue || t('host')), lane]),
      create('div', 'axis', create('span', '', '0'), create('span', '', duration(length))),
    );
    this.caption.textContent = spans.length > 0 ? t('Click a bar to see its block.') : '';
  }

  private createBar(span: TimeSpan): HTMLElement {
    const text = `${span.function} ${span.subject}: ${duration(span.ms)}`;
    return button({ className: kindOf(span), title: text, ariaLabel: text }, span.subject, () => {
      this.caption.textContent = text;
      this.selectBlock(span.block);
    });
  }
}
