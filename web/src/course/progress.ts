// Which lessons are passed, and how many hints of each are open. The same in every language.
import { recall, remember } from '../preferences';

export function isPassed(lesson: string): boolean {
  return recall(`passed.${lesson}`) !== null;
}

export function notePassed(lesson: string): void {
  remember(`passed.${lesson}`, 'yes');
}

export function openHints(lesson: string): number {
  return Number(recall(`hints.${lesson}`)) || 0;
}

export function noteOpenHints(lesson: string, count: number): void {
  remember(`hints.${lesson}`, String(count));
}
