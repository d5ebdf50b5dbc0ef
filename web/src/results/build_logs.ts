// The two compilers' logs. A line that names a place in the code leads to its block.
import type { Diagnostic, Generated, Side } from '../api';
import { FILE_NAMES } from '../api';
import { textBefore } from '../bytes';
import { blockAt } from '../code/code_file';
import { button, byId } from '../dom';
import { t } from '../i18n';

/** Drivers give kernel.cl names of their own, and PoCL puts the severity first. */
const PLACES: Record<Side, RegExp> = {
  host: /^host\.cpp:(\d+):(\d+): (.*)/,
  kernel: /:(\d+):(\d+)(?: <[^>]*>)?: (.*)/,
};

function locate(side: Side, line: string, code: Generated): Diagnostic | null {
  const [, row, column, text] = PLACES[side].exec(line) ?? [];
  const severity = /\b(error|warning):/.exec(line)?.[1];
  if (text === undefined || severity === undefined) return null;
  const lines = code[side].split('\n', Number(row));
  const start = lines.slice(0, -1).reduce((sum, each) => sum + each.length + 1, 0);
  const before = textBefore(lines.at(-1) ?? '', Number(column));
  const block =
    blockAt(code.map[side], start + before.length) ??
    blockAt(code.map[side], start + (lines.at(-1)?.search(/\S/) ?? 0));
  const message = `${FILE_NAMES[side]}:${row ?? ''}: ${text.replace(/^(error|warning): /, '')}`;
  return block === undefined
    ? null
    : { severity: severity === 'error' ? 'error' : 'warning', code: 'build-log', message, block };
}

/** `log` is null if the file was not built. Returns the lines that have a block. */
export function showLog(
  side: Side,
  log: string | null,
  code: Generated | null,
  selectBlock: (id: string) => void,
): Diagnostic[] {
  const element = byId(`${side}-log`, HTMLPreElement);
  if (!log?.trim()) {
    element.textContent =
      log === null ? t('This was not built.') : t('The compiler had nothing to say.');
    return [];
  }
  const found: Diagnostic[] = [];
  element.replaceChildren();
  for (const line of log.split('\n')) {
    const diagnostic = code && locate(side, line, code);
    const block = diagnostic?.block;
    if (diagnostic) found.push(diagnostic);
    element.append(block ? button('link', line, selectBlock.bind(null, block)) : `${line}\n`);
  }
  return found;
}
