// How far Check has come.
import { button, byId } from '../dom';
import { language, t } from '../i18n';
import { mendLabel } from './mends';
import type { Mend, Progress } from './replies';

export class CheckProgress {
  private offered = '';

  constructor(private readonly mend: (mend: Mend) => void) {}

  show(progress: Progress | 'started' | 'ended'): void {
    const bar = byId('check-bar', HTMLProgressElement);
    byId('check-progress').hidden = progress === 'ended';
    if (typeof progress === 'string') {
      bar.removeAttribute('value');
      byId('check-text').textContent = t('Checking every launch in full…');
      this.offer(undefined);
      return;
    }
    const { kernel, done, total, smaller } = progress;
    Object.assign(bar, { max: total, value: done });
    byId('check-text').textContent = t('{kernel}: work-item {done} of {total}', {
      kernel,
      done: done.toLocaleString(language()),
      total: total.toLocaleString(language()),
    });
    this.offer(smaller);
  }

  private offer(smaller: Progress['smaller']): void {
    // A new button would swallow a click that is under way.
    const offer = JSON.stringify(smaller ?? null);
    if (offer === this.offered) return;
    this.offered = offer;
    const mend: Mend | undefined = smaller && { kind: 'smaller', set: smaller };
    byId('check-offer').replaceChildren(
      mend ? button('mend', mendLabel(mend), this.mend.bind(null, mend)) : '',
    );
  }
}
