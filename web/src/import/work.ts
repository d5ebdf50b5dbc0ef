// What the user has done to an imported project, and how much of it another import can keep.
import type { Generated } from '../api';
import { formatXml, parseXml } from '../project/xml_text';

const PARAMETERS = '[type="parameter_declare"], [type="size_declare"]';
const LOOKS = ['id', 'x', 'y', 'w', 'h', 'pinned', 'collapsed', 'inline'];

/** A project in its parts. Each is a text that moving or folding blocks does not change. */
export interface Parts {
  kernel: string;
  /** The blocks behind that text. */
  kernelBlocks: string;
  /** The value of each parameter, by its name. */
  values: Record<string, string>;
  rest: string;
}

function valueSockets(dom: Element): [name: string, socket: Element][] {
  return [...dom.querySelectorAll(PARAMETERS)].flatMap((block) => {
    const name = block.querySelector(':scope > [name="NAME"]')?.textContent;
    const socket = block.querySelector(':scope > [name="VALUE"]');
    return name && socket ? [[name, socket]] : [];
  });
}

/** Takes the stacks apart. */
function topStatements(dom: Element): Element[] {
  const statements: Element[] = [];
  for (const top of dom.children)
    for (let each: Element | null | undefined = top; each;) {
      statements.push(each);
      const next: Element | null = each.querySelector(':scope > next');
      next?.remove();
      each = next?.lastElementChild;
    }
  return statements;
}

export function partsOf(xml: string, code: Generated): Parts {
  const dom = parseXml(xml);
  const sockets = valueSockets(dom);
  const statements = topStatements(dom);
  const ids = new Set(code.map.kernel.map(({ block }) => block));
  const inKernel = new Set(statements.filter(({ id }) => ids.has(id)));
  for (const element of statements.flatMap((each) => [each, ...each.querySelectorAll('*')]))
    for (const name of LOOKS) element.removeAttribute(name);
  for (const [, socket] of sockets) socket.remove();
  const textOf = (elements: Element[]): string => elements.map(formatXml).join('');
  return {
    kernel: code.kernel,
    kernelBlocks: textOf([...inKernel]),
    values: Object.fromEntries(sockets.map(([name, socket]) => [name, formatXml(socket)])),
    rest: textOf(statements.filter((each) => !inKernel.has(each))),
  };
}

export function changedValues(imported: Parts | undefined, now: Parts): Map<string, string> {
  return new Map(
    Object.entries(now.values).filter(([name, value]) => value !== imported?.values[name]),
  );
}

export function withValues(xml: string, values: Map<string, string>): string {
  if (values.size === 0) return xml;
  const dom = parseXml(xml);
  for (const [name, socket] of valueSockets(dom)) {
    const value = values.get(name);
    if (value !== undefined) socket.replaceWith(parseXml(value));
  }
  return formatXml(dom);
}

/** Text cannot hold every block: not a disabled one, nor the choices of a tuned number. */
function lacksBlocks(before: string, after: string): boolean {
  const counts = new Map<string, number>();
  const count = (xml: string, step: number): void => {
    for (const [, type = ''] of xml.matchAll(/<block [^>]*?\btype="([^"]*)"/g))
      if (type !== 'math_number') counts.set(type, (counts.get(type) ?? 0) + step);
  };
  count(before, 1);
  count(after, -1);
  return [...counts.values()].some((surplus) => surplus > 0);
}

/** `startText` is the kernel.cl that the source of `next` stands for. */
export function losesWork(imported: Parts, now: Parts, next: Parts, startText: string): boolean {
  return (
    now.rest !== imported.rest ||
    now.kernel !== startText ||
    [...changedValues(imported, now).keys()].some((name) => !(name in next.values)) ||
    (now.kernelBlocks !== imported.kernelBlocks && lacksBlocks(now.kernelBlocks, next.kernelBlocks))
  );
}
