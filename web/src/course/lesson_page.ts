// A lesson's text and picture, and its hints one at a time.
import { byId, create, onClick } from '../dom';
import { t } from '../i18n';
import { noteOpenHints, openHints } from './progress';
import { renderLesson } from './prose';
import type { Lesson } from './replies';

/** As an image, an SVG runs no script and fetches nothing. */
function pictureOf({ picture, title }: Lesson): HTMLElement[] {
  if (!picture) return [];
  const src = `data:image/svg+xml,${encodeURIComponent(picture)}`;
  const alt = t('A picture of the goal of “{title}”', { title });
  return [create('img', { className: 'picture', src, alt })];
}

export class LessonPage {
  private readonly hintList = byId('hints');
  private readonly hintButton = byId('next-hint', HTMLButtonElement);
  private lesson: Lesson | null = null;
  private hints: Element[][] = [];

  constructor() {
    onClick('next-hint', () => {
      const hint = this.addHint();
      noteOpenHints(this.lesson?.id ?? '', this.hintList.childElementCount);
      hint.focus({ preventScroll: true });
      byId('lesson-help').scrollIntoView({ block: 'nearest' });
      hint.scrollIntoView({ block: 'nearest' });
    });
  }

  show(lesson: Lesson): void {
    if (lesson === this.lesson) return;
    const { goal, explanation, hints } = renderLesson(lesson.text);
    this.lesson = lesson;
    this.hints = hints;
    byId('lesson-title').textContent = lesson.title;
    byId('lesson-text').replaceChildren(...goal, ...pictureOf(lesson), ...explanation);
    this.hintList.replaceChildren();
    for (let left = Math.min(openHints(lesson.id), hints.length); left > 0; left--) this.addHint();
    this.offerHint();
    byId('lesson').scrollTop = 0;
  }

  private addHint(): HTMLElement {
    const index = this.hintList.childElementCount;
    const heading = create('h3', '', t('Hint {number}', { number: index + 1 }));
    const hint = create('div', 'hint', heading, ...(this.hints[index] ?? []));
    hint.tabIndex = -1;
    this.hintList.append(hint);
    this.offerHint();
    return hint;
  }

  private offerHint(): void {
    const [number, count] = [this.hintList.childElementCount + 1, this.hints.length];
    this.hintButton.textContent = t('Show hint {number} of {count}', { number, count });
    this.hintButton.hidden = number > count;
  }
}
