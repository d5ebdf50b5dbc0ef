// The lines above a run's output: its verdict and what the checks left out, or why it has to wait.
import type { RunKind, RunResult } from '../api';
import { button, byId, create } from '../dom';
import { t } from '../i18n';
import type { LeftOut } from '../inspect/replies';

/** A default run leaves these out to stay quick, and Check does not. */
const BUDGET_REASONS = ['groups', 'launches', 'elements', 'rounds'];

type Style = '' | 'clean' | 'partial' | 'quiet';

export class Notice {
  private style: Style = '';
  private text = '';
  private offersCheck = false;
  private isOld = false;

  constructor(private readonly selectBlock: (id: string) => void) {}

  say(text: string, style: Style = '', leftOut: LeftOut[] = []): void {
    this.text = text;
    this.style = style;
    byId('left-out').replaceChildren(...leftOut.map(this.listItem.bind(this)));
    this.offersCheck =
      style === 'quiet' && leftOut.some(({ reason }) => BUDGET_REASONS.includes(reason));
    this.draw();
  }

  showVerdict({ route, query }: RunKind, { ok, check }: RunResult): void {
    const leftOut = check?.left_out ?? [];
    if (route !== 'run') return;
    if ('unchecked' in query) {
      this.say(t('This run was not checked, so its results may hide a fault.'), 'partial');
    } else if (!('checked' in query)) {
      if (ok && leftOut.length > 0)
        this.say(t('This run was checked only in part.'), 'quiet', leftOut);
    } else if (ok && check?.complete) {
      this.say(
        t(
          'The check found no race, bad index, missed barrier, unset value, division by zero or overflow in this run.',
        ),
        'clean',
      );
    } else if (leftOut.length > 0) {
      const text = ok
        ? t('The check found nothing wrong in what it saw, but it left this out:')
        : t('The check left this out:');
      this.say(text, 'partial', leftOut);
    }
  }

  /** An old verdict is not shown, and comes back if the change is undone. */
  setOld(isOld: boolean): void {
    this.isOld = isOld;
    this.draw();
  }

  private draw(): void {
    const isOld = this.isOld && this.style !== '';
    const [text, className] = isOld ? ['', ''] : [this.text, this.style];
    const notice = byId('run-notice');
    // A screen reader would repeat it with each edit.
    if (notice.textContent !== text) notice.textContent = text;
    notice.className = byId('run-verdict').className = className;
    byId('check-all').hidden = isOld || !this.offersCheck;
    byId('left-out').hidden = isOld || !byId('left-out').hasChildNodes();
  }

  private listItem({ block, message }: LeftOut): HTMLElement {
    return create(
      'li',
      '',
      block === null ? message : button('', message, this.selectBlock.bind(null, block)),
    );
  }
}
