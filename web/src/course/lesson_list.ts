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
  byId('course-status').textContent = t('Lessons passed: {passed} of {count}', {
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
    const tick = { className: 'tick', role: 'img', ariaLabel: t('Passed') };
    if (isPassed(lesson.id)) choice.append(' ', create('span', tick, '✓'));
    return create('li', '', choice);
  });
  byId('lessons').replaceChildren(...items);
  byId('lesson-faults').replaceChildren(
    ...diagnostics.map(({ message }) => create('p', '', message)),
  );
  byId('reading').replaceChildren(...renderProse(reading ?? ''));
}
