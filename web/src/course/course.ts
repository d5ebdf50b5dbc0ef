// The course's side panel. The work on a lesson is a project like any other, marked with its lesson.
import { get, set } from 'idb-keyval';
import type { Diagnostic } from '../api';
import { byId, messageOf, onClick } from '../dom';
import { t } from '../i18n';
import type { Preview } from '../preview';
import { findDraft, workOnLesson } from '../project/drafts';
import type { Draft } from '../project/drafts';
import type { Project } from '../project/project';
import { EMPTY_XML } from '../project/session';
import type { Session } from '../project/session';
import { scrollToStart } from '../project/workspace';
import { confirm } from '../views/ask';
import type { HeldProblems } from '../views/held_problems';
import { attempt } from '../views/toast';
import { Grader } from './grader';
import { showLessonList } from './lesson_list';
import { LessonPage } from './lesson_page';
import { isPassed } from './progress';
import { getSyllabus } from './replies';
import type { Lesson, Syllabus } from './replies';

const OWN_PROJECT_KEY = 'project before the course';

export interface Parts {
  project: Project;
  session: Session;
  preview: Preview;
  held: HeldProblems;
  currentXml: () => Promise<string>;
  selectBlock: (id: string) => void;
  traceFinding: (finding: Diagnostic) => Promise<void>;
}

export class Course {
  private readonly panel = byId('course');
  private readonly page = new LessonPage();
  private readonly grader: Grader;
  private syllabus: Syllabus | null = null;

  constructor(private readonly parts: Parts) {
    this.grader = new Grader(parts, this.showProgress.bind(this));
    const onAsk = (id: string, action: () => Promise<void>): void => {
      onClick(id, () => attempt(action));
    };
    onAsk('course-button', async () => {
      if (this.panel.hidden) await this.enter();
      else this.show(null);
    });
    onAsk('gallery-course', this.carryOn.bind(this));
    onAsk('all-lessons', this.showList.bind(this));
    onAsk('leave-course', this.leave.bind(this));
    onAsk('show-solution', this.showSolution.bind(this));
    onAsk('hide-solution', () => this.openLesson(this.lesson));
    onAsk('start-again', this.startAgain.bind(this));
    onAsk('next-lesson', this.goOn.bind(this));
    parts.session.onOpen(() => void attempt(this.followProject.bind(this)));
  }

  private get lessons(): Lesson[] {
    return this.syllabus?.lessons ?? [];
  }

  /** That of the open project. */
  private get lesson(): Lesson | undefined {
    return this.lessons.find(({ id }) => id === this.parts.session.current.lesson?.id);
  }

  private get nextLesson(): Lesson | undefined {
    return this.lesson && this.lessons[this.lessons.indexOf(this.lesson) + 1];
  }

  private show(view: 'list' | 'lesson' | null): void {
    this.panel.hidden = view === null;
    this.panel.dataset.view = view ?? '';
    byId('course-button').ariaExpanded = String(view !== null);
  }

  private async enter(): Promise<void> {
    if (!this.lesson) return this.showList();
    this.show('lesson');
    byId('lesson-title').focus();
  }

  private async showList(): Promise<void> {
    // Asked anew, since a teacher may have added a lesson.
    this.syllabus = await getSyllabus().catch((error: unknown) => {
      if (!this.syllabus) throw error;
      return this.syllabus;
    });
    this.showProgress();
    this.show('list');
    byId('course-title').focus();
  }

  /** Goes to the open lesson, or else to the first that is not passed. */
  private async carryOn(): Promise<void> {
    byId('gallery', HTMLDialogElement).close();
    this.syllabus ??= await getSyllabus();
    const lesson = this.lesson ?? this.lessons.find(({ id }) => !isPassed(id));
    await (lesson ? this.openLesson(lesson) : this.showList());
  }

  private async goOn(): Promise<void> {
    if (this.nextLesson) return this.openLesson(this.nextLesson);
    await this.showList();
    const reading = byId('reading');
    reading.focus();
    reading.scrollIntoView();
  }

  private async openLesson(lesson: Lesson | undefined): Promise<void> {
    if (!lesson) return;
    const { session, currentXml } = this.parts;
    const { id, start } = lesson;
    const open = session.current.lesson;
    if (open?.id !== id || open.isSolution) {
      const own = { ...session.current, xml: await currentXml() };
      // Unsaved work stays among the drafts even if this fails.
      if (!open) await set(OWN_PROJECT_KEY, own).catch(() => undefined);
      const work = await workOnLesson(id);
      if (work) await session.resume(work);
      else await session.open(id, start, { lesson: { id, isSolution: false } });
    }
    this.showLesson();
    byId('lesson-title').focus();
  }

  private async showSolution(): Promise<void> {
    if (!this.lesson) return;
    const { id, solution } = this.lesson;
    await this.parts.currentXml();
    const name = t('{name} solution', { name: id });
    await this.parts.session.open(name, solution, { lesson: { id, isSolution: true } });
    byId('hide-solution').focus();
  }

  private async startAgain(): Promise<void> {
    const { lesson } = this;
    const isConfirmed = await confirm(
      t('Start this lesson again?'),
      t('Its starting project replaces your blocks. Undo takes that back.'),
      t('Start again'),
    );
    if (!isConfirmed || !lesson) return;
    await this.parts.project.load(lesson.start);
    scrollToStart(this.parts.project.workspace);
    this.grader.reset();
  }

  private async leave(): Promise<void> {
    const { session, currentXml } = this.parts;
    if (session.current.lesson) {
      await currentXml();
      const own = await get<Draft>(OWN_PROJECT_KEY).catch(() => undefined);
      // Another tab may have gone on with it.
      if (own) await session.resume((await findDraft(own.id)) ?? own);
      else await session.open('', EMPTY_XML);
    }
    this.show(null);
    byId('course-button').focus();
  }

  private async followProject(): Promise<void> {
    this.grader.reset();
    if (this.parts.session.current.lesson && !this.syllabus) {
      try {
        this.syllabus = await getSyllabus();
      } catch (cause) {
        const reason = messageOf(cause);
        throw new Error(t('The lesson cannot be shown. {reason}', { reason }), { cause });
      }
    }
    this.showLesson();
  }

  private showLesson(): void {
    const { lesson } = this;
    const { project, session } = this.parts;
    const isSolution = session.current.lesson?.isSolution ?? false;
    project.offerOnly(lesson?.toolbox ?? []);
    this.show(lesson ? 'lesson' : null);
    this.panel.classList.toggle('solution', isSolution);
    if (!lesson) return;
    this.page.show(lesson);
    this.showProgress();
    if (isSolution) this.grader.say('', t('This is a solution. Your own blocks are kept.'));
  }

  private showProgress(): void {
    const { syllabus, lesson } = this;
    if (!syllabus) return;
    showLessonList(syllabus, lesson, (chosen) => attempt(() => this.openLesson(chosen)));
    if (!lesson) return;
    const place = t('Lesson {number} of {count}', {
      number: this.lessons.indexOf(lesson) + 1,
      count: this.lessons.length,
    });
    const hasPassed = isPassed(lesson.id);
    byId('lesson-place').textContent = hasPassed ? `${place} · ${t('Passed')}` : place;
    const next = byId('next-lesson');
    next.textContent = this.nextLesson ? t('Next lesson') : t('Further reading');
    next.classList.toggle('primary', hasPassed);
    byId('grade').classList.toggle('primary', !hasPassed);
  }
}
