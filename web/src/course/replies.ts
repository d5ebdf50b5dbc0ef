// The course's routes. docs/lessons.md describes them.
import { requestJson, requestStream } from '../api';
import type { Diagnostic, RunEvent } from '../api';
import { language } from '../i18n';

export interface Lesson {
  id: string;
  title: string;
  /** In Markdown. */
  text: string;
  /** Types of block. */
  toolbox: string[] | null;
  /** In SVG. */
  picture: string | null;
  start: string;
  solution: string;
}

export interface Syllabus {
  lessons: Lesson[];
  /** In Markdown. */
  reading: string | null;
  /** Of the lessons that are left out. */
  diagnostics: Diagnostic[];
}

export interface Verdict {
  passed: boolean;
  /** It names the first wrong element, if there is one. */
  message: string;
  /** False if the lesson or the machine is at fault. */
  graded?: boolean;
  diagnostics: Diagnostic[];
}

export function getSyllabus(): Promise<Syllabus> {
  return requestJson(`lessons?lang=${language()}`);
}

export function grade(
  lesson: string,
  xml: string,
  signal: AbortSignal,
  onEvent: (event: RunEvent) => void,
): Promise<Verdict> {
  const query = new URLSearchParams({ lesson, lang: language() });
  return requestStream(`grade?${query.toString()}`, xml, signal, onEvent);
}
