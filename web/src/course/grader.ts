// Check my solution, and its verdict.
import * as api from '../api';
import { button, byId, create, messageOf, onClick } from '../dom';
import { t } from '../i18n';
import { mayRun } from '../results/runner';
import type { Parts } from './course';
import { notePassed } from './progress';
import { grade } from './replies';
import type { Verdict } from './replies';

export class Grader {
  private grading: AbortController | null = null;
  /** The code that the verdict is about, and that of the blocks as they are. */
  private gradedCode: string | null = null;
  private latestCode: string | null = null;

  constructor(
    private readonly parts: Parts,
    private readonly onPassed: () => void,
  ) {
    onClick('grade', () => this.check());
    byId('cancel-grade').addEventListener('click', ({ detail: clicks }) => {
      // It takes the place of Check my solution, so a double click there ends on it.
      if (clicks > 1) return;
      this.reset();
      this.say('', t('The check was cancelled.'));
    });
    parts.preview.onResult((generated) => {
      this.latestCode = api.codeOf(generated);
      this.showAge();
    });
  }

  private get isGrading(): boolean {
    return this.grading !== null;
  }

  /** Ends a check that is under way, and takes the verdict away. */
  reset(): void {
    this.grading?.abort();
    this.setGrading(null);
    this.say('');
  }

  say(style: '' | 'passed' | 'failed', ...parts: (string | Node)[]): void {
    const verdict = byId('verdict');
    this.gradedCode = null;
    verdict.className = style;
    verdict.replaceChildren(...parts);
    // A long one scrolls.
    verdict.tabIndex = style === 'failed' ? 0 : -1;
  }

  private async check(): Promise<void> {
    const { session, held, currentXml } = this.parts;
    const { lesson } = session.current;
    if (!lesson || this.isGrading) return;
    const grading = new AbortController();
    try {
      const xml = await currentXml();
      if (!(await mayRun(this.parts, xml)) || session.current.lesson !== lesson) return;
      this.setGrading(grading);
      this.showPlace(0);
      const [code, verdict] = await Promise.all([
        api.generate(xml),
        grade(lesson.id, xml, grading.signal, (event) => {
          this.showPlace(event.event === 'queue' ? event.place : 0);
        }),
      ]);
      if (grading.signal.aborted) return;
      held.hold(code, verdict.diagnostics);
      this.showVerdict(verdict);
      this.gradedCode = api.codeOf(code);
      this.showAge();
      if (!verdict.passed) return;
      notePassed(lesson.id);
      this.onPassed();
    } catch (error) {
      if (!grading.signal.aborted) this.say('failed', messageOf(error));
    } finally {
      grading.abort();
      if (this.grading === grading) this.setGrading(null);
    }
  }

  private showAge(): void {
    const isOutdated = this.gradedCode !== null && this.gradedCode !== this.latestCode;
    byId('verdict').classList.toggle('outdated', isOutdated);
  }

  /** Place 0 is that of the program that runs. */
  private showPlace(place: number): void {
    const text =
      place > 0
        ? t('Place {place} in the queue…', { place })
        : t('Running your program on new inputs…');
    // A screen reader would repeat it with each heartbeat.
    if (byId('verdict').textContent !== text) this.say('', text);
  }

  private showVerdict({ passed, graded = true, message, diagnostics }: Verdict): void {
    const failure = graded ? t('Not yet') : t('Not checked');
    const heading = create('strong', '', passed ? t('Passed') : failure);
    const culprit = diagnostics.find(
      ({ severity, block }) => severity === 'error' && block !== null,
    );
    const links = culprit ? this.linksTo(culprit) : [];
    this.say(passed ? 'passed' : 'failed', heading, create('p', '', message), ...links);
  }

  private linksTo(culprit: api.Diagnostic): (string | Node)[] {
    const { selectBlock, traceFinding } = this.parts;
    const block = button('', t('Show the block'), selectBlock.bind(null, culprit.block ?? ''));
    if (!culprit.trace) return [block];
    return [block, ' ', button('', t('Show in the trace'), () => void traceFinding(culprit))];
  }

  private setGrading(grading: AbortController | null): void {
    const [start, cancel] = [byId('grade'), byId('cancel-grade')];
    const hadFocus = [start, cancel].some((each) => each === document.activeElement);
    this.grading = grading;
    start.hidden = grading !== null;
    cancel.hidden = byId('grading').hidden = grading === null;
    if (hadFocus) (grading ? cancel : start).focus();
  }
}
