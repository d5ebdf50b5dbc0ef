// Why OpenCL C was refused: each error with its place and its line of source.
import type { Diagnostic } from '../api';
import { textBefore } from '../bytes';
import { button, create, messageOf } from '../dom';
import { t } from '../i18n';

const MAX_SHOWN = 20;
/** So that the mark on a long line stays in view. */
const MAX_BEFORE = 40;

interface Place {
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

function lineAt({ file, line }: Omit<Place, 'column'>, { textOf }: Reader): string | undefined {
  return textOf(file)?.split(/\r\n?|\n/)[line - 1];
}

function placeOf({ file, line, column = 1 }: Diagnostic, reader: Reader): Place | undefined {
  if (file === undefined || !line) return undefined;
  const text = lineAt({ file, line }, reader);
  return { file, line, column: text === undefined ? column : textBefore(text, column).length + 1 };
}

function listItem(fault: Diagnostic, reader: Reader): HTMLElement {
  const place = placeOf(fault, reader);
  if (!place) return create('li', '', create('p', '', fault.message));
  const link = button('', '', reader.goTo.bind(null, place));
  link.append(
    create('strong', '', t('{file}, line {line}, column {column}:', { ...place })),
    ' ',
    // The message starts with its place too, for a terminal.
    fault.message.replace(/^.*?:\d+(:\d+)?: /, ''),
  );
  const line = lineAt(place, reader);
  if (line?.trim()) {
    const at = place.column - 1;
    const [culprit = ' ', ...rest] = line.slice(at);
    const before = line.slice(0, at).trimStart();
    const start = before.length > MAX_BEFORE ? `…${before.slice(-MAX_BEFORE)}` : before;
    link.append(create('code', '', start, create('mark', '', culprit), rest.join('')));
  }
  return create('li', '', link);
}

/** The caret goes to the first error that has a place. */
export function showFaults(list: HTMLElement, diagnostics: Diagnostic[], reader: Reader): void {
  const errors = diagnostics.filter(({ severity }) => severity === 'error').slice(0, MAX_SHOWN);
  list.replaceChildren(...errors.map((each) => listItem(each, reader)));
  const first = errors.map((each) => placeOf(each, reader)).find(Boolean);
  if (first) reader.goTo(first);
}
