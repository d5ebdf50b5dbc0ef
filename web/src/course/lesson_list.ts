// All lessons with the student's progress, and the further reading.
import { button, byId, create } from '../dom';
import { t } from '../i18n';
import { isPassed } from './progress';
import { renderProse } from './prose';
import type { Lesson, Syllabus } from './replies';

export function showLessonList(
  { lessons, reading, diagnostics }: Syllabus,
  current: Lesson | undefined,
  open: (lesson: Lesson) => unknown,
): void {
  const passed = lessons.filter(({ id }) => isPassed(id)).length;
  byId('course-status', HTMLElement).textContent = t('Lessons passed: {passed} of {count}', {
    passed,
    count: lessons.length,
  });
  Object.assign(byId('course-progress', HTMLProgressElement), {
    max: Math.max(lessons.length, 1),
    value: passed,
  });
  const items = lessons.map((lesson, index) => {
    const choice = button('', lesson.title, () => open(lesson));
    choice.dataset.lesson = lesson.id;
    choice.prepend(create('span', 'number', String(index + 1)), ' ');
    if (lesson === current) choice.setAttribute('aria-current', 'step');
    if (isPassed(lesson.id)) {
      const tick = create('span', 'tick', '✓');
      tick.setAttribute('role', 'img');
      tick.ariaLabel = t('Passed');
      choice.append(' ', tick);
    }
    return create('li', '', choice);
  });
  byId('lessons', HTMLElement).replaceChildren(...items);
  byId('lesson-faults', HTMLElement).replaceChildren(
    ...diagnostics.map(({ message }) => create('p', '', message)),
  );
  byId('reading', HTMLElement).replaceChildren(...renderProse(reading ?? ''));
}
