// The Speed tab: each kernel's figures and marks, the timeline, and the OpenCL calls.
import type * as Blockly from 'blockly/core';
import { button, byId, create } from '../dom';
import { t } from '../i18n';
import { duration, figure } from '../numbers';
import type { Badge } from './badges';
import { CallList } from './call_list';
import type { Inspection, KernelSpeed } from './replies';
import { Timeline } from './timeline';

function bandwidth({ gbps, copy_gbps: copy }: KernelSpeed): HTMLElement[] {
  if (gbps === null || copy === 0) return [];
  const text = t('{rate} GB/s; this device copies at {copy} GB/s.', {
    rate: figure(gbps),
    copy: figure(copy),
  });
  const meter = create('span', 'meter', create('span'));
  meter.style.setProperty('--share', `${Math.min((100 * gbps) / copy, 100)}%`);
  const lines = [create('p', '', meter, text)];
  if (gbps > copy)
    lines.push(
      create('p', 'remark', t('It beats a copy because caches answer some of its reads.')),
    );
  return lines;
}

export class SpeedPanel {
  currentBadges = new Map<string, Badge>();
  private readonly timeline: Timeline;
  private readonly calls: CallList;

  constructor(
    workspace: Blockly.WorkspaceSvg,
    private readonly selectBlock: (id: string | null) => void,
  ) {
    this.timeline = new Timeline(selectBlock);
    this.calls = new CallList(workspace, selectBlock);
  }

  show({ kernels = [], timeline }: Inspection): void {
    byId('speed-contents').hidden = !timeline;
    byId('speed-empty').hidden = timeline !== undefined;
    byId('speed-kernels').replaceChildren(...kernels.map(this.card.bind(this)));
    byId('timeline-cut').hidden = !timeline?.cut;
    this.timeline.show(timeline?.spans ?? []);
    this.calls.show(timeline?.calls ?? []);
    const texts = { uncoalesced: t('scattered access'), divergence: t('neighbours part ways') };
    this.currentBadges = new Map(
      kernels
        .flatMap(({ marks }) => marks)
        .map(({ block, code }) => [block ?? '', { text: texts[code], style: 'slow' }]),
    );
  }

  private card(speed: KernelSpeed): HTMLElement {
    const { kernel, block, ms, items, traced_items: traced, marks } = speed;
    const counts = { reads: figure(speed.reads), writes: figure(speed.writes) };
    const sample = t('The counts are means over {traced} of {items} work-items, from the middle.', {
      traced,
      items,
    });
    const name = button('link', kernel, this.selectBlock.bind(null, block));
    const accesses = t(
      'Arrays in global memory, for each work-item: reads {reads}, writes {writes}.',
      counts,
    );
    return create(
      'div',
      '',
      create('h3', '', name, ms === null ? '' : duration(ms)),
      create('p', '', accesses),
      ...bandwidth(speed),
      ...(traced < items ? [create('p', 'remark', sample)] : []),
      ...marks.map((mark) => button('mark', mark.message, this.selectBlock.bind(null, mark.block))),
    );
  }
}
