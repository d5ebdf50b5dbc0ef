// Why OpenCL C was refused: each error with its place and its line of source.
import type { Diagnostic } from '../api';
import { button, create, messageOf } from '../dom';
import { t } from '../i18n';

const MAX_SHOWN = 20;

export interface Place {
  file: string;
  line: number;
  column: number;
}

interface Reader {
  textOf: (file: string) => string | undefined;
  goTo: (place: Place) => void;
}

export function faultFrom(error: unknown): Diagnostic {
  return { severity: 'error', code: '', message: messageOf(error), block: null };
}

function placeOf({ file, line, column = 1 }: Diagnostic): Place | undefined {
  return file !== undefined && line ? { file, line, column } : undefined;
}

function listItem(fault: Diagnostic, { textOf, goTo }: Reader): HTMLElement {
  const place = placeOf(fault);
  if (!place) return create('li', '', create('p', '', fault.message));
  const link = button('', '', goTo.bind(null, place));
  link.append(
    create('strong', '', t('{file}, line {line}, column {column}:', { ...place })),
    ' ',
    fault.message,
  );
  const line = textOf(place.file)?.split(/\r\n?|\n/)[place.line - 1];
  if (line?.trim()) {
    const at = place.column - 1;
    const mark = create('mark', '', line[at] ?? ' ');
    link.append(create('code', '', line.slice(0, at).trimStart(), mark, line.slice(at + 1)));
  }
  return create('li', '', link);
}

/** The caret goes to the first error that has a place. */
export function showFaults(list: HTMLElement, diagnostics: Diagnostic[], reader: Reader): void {
  const errors = diagnostics.filter(({ severity }) => severity === 'error').slice(0, MAX_SHOWN);
  list.replaceChildren(...errors.map((each) => listItem(each, reader)));
  const first = errors.map(placeOf).find(Boolean);
  if (first) reader.goTo(first);
}
