// How far a checked run has come in a large launch.
import { button, byId } from '../dom';
import { language, t } from '../i18n';
import { mendLabel } from './mends';
import type { Mend, Progress } from './replies';

export class CheckProgress {
  private offered = '';

  constructor(private readonly mend: (mend: Mend) => void) {}

  show(progress: Progress | null): void {
    byId('check-progress').hidden = progress === null;
    if (!progress) return;
    const { kernel, done, total, smaller } = progress;
    Object.assign(byId('check-bar', HTMLProgressElement), { max: total, value: done });
    byId('check-text').textContent = t('{kernel}: work-item {done} of {total}', {
      kernel,
      done: done.toLocaleString(language()),
      total: total.toLocaleString(language()),
    });
    // A new button would swallow a click that is under way.
    const offer = JSON.stringify(smaller ?? null);
    if (offer === this.offered) return;
    this.offered = offer;
    const mend: Mend | undefined = smaller && { kind: 'smaller', set: smaller };
    byId('check-offer').replaceChildren(
      mend
        ? button('mend', mendLabel(mend), this.mend.bind(null, mend))
        : t('A check is slow, so try it on less data.'),
    );
  }
}
