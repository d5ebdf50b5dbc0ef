// XML to and from text. Blockly's own functions are not used: when parsing fails they retry as
// HTML and silently lose blocks, and their pretty printer changes the text of fields.
import { t } from '../i18n';

/* eslint-disable no-control-regex -- Blockly saves control characters, which XML forbids. */
const NEEDS_ESCAPE = /[&<>"\x01-\x09\x0b-\x1f]/g;
const FORBIDDEN =
  /<!\[CDATA\[[^]*?\]\]>|&#(x[0-9a-fA-F]+|\d+);|&nbsp;|[\x01-\x08\x0b\x0c\x0e-\x1f\ufdd0]/g;
/* eslint-enable no-control-regex */

// As on the server: U+FDD0, then the control character plus 0x40, or plus nothing for itself.
const ESCAPE = 0xfdd0;
const ESCAPE_OFFSET = 0x40;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

function escape(text: string): string {
  return text.replace(NEEDS_ESCAPE, (letter) => ENTITIES[letter] ?? `&#${letter.charCodeAt(0)};`);
}

function escapeForbidden(match: string, digits: string | undefined): string {
  if (match === '&nbsp;') return '\u00a0';
  if (match.startsWith('<')) return match;
  const code = digits === undefined ? match.charCodeAt(0) : Number(digits.replace('x', '0x'));
  if (code === ESCAPE) return String.fromCharCode(ESCAPE, ESCAPE_OFFSET);
  const isForbidden = code > 0 && code < 0x20 && !'\t\n\r'.includes(String.fromCharCode(code));
  return isForbidden ? String.fromCharCode(ESCAPE, ESCAPE_OFFSET + code) : match;
}

function restore(node: Node): void {
  if (!node.nodeValue?.includes('\ufdd0')) return;
  node.nodeValue = node.nodeValue.replace(/\ufdd0(.)/g, (_, letter: string) =>
    String.fromCharCode(letter.charCodeAt(0) - ESCAPE_OFFSET || ESCAPE),
  );
}

export function parseXml(text: string): Element {
  const body = text
    .trimStart()
    .replace(/^<\?xml[^]*?\?>/i, '')
    .replace(FORBIDDEN, escapeForbidden);
  const parsed = new DOMParser().parseFromString(body, 'text/xml');
  const error = parsed.querySelector('parsererror');
  if (error) {
    const reason = (error.querySelector('div') ?? error).textContent.trim();
    throw new Error(t('This browser cannot read the XML: {reason}', { reason }));
  }
  const walker = parsed.createTreeWalker(parsed);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    restore(node);
    if (node instanceof Element) [...node.attributes].forEach(restore);
  }
  return parsed.documentElement;
}

function writeElement(element: Element, indent: string, lines: string[]): void {
  const name = element.localName;
  const attributes = [...element.attributes].filter((attribute) => attribute.name !== 'xmlns');
  let tag = name + attributes.map((each) => ` ${each.name}="${escape(each.value)}"`).join('');
  if (lines.length === 0) tag += ' xmlns="https://developers.google.com/blockly/xml"';
  if (element.childElementCount === 0) {
    lines.push(`${indent}<${tag}>${escape(element.textContent)}</${name}>`);
    return;
  }
  lines.push(`${indent}<${tag}>`);
  // The blocks of a stack line up, or a long stack would drift off the page.
  const inner = name === 'next' ? indent.slice(2) : `${indent}  `;
  for (const child of element.children) writeElement(child, inner, lines);
  lines.push(`${indent}</${name}>`);
}

export function formatXml(root: Element): string {
  const lines: string[] = [];
  writeElement(root, '', lines);
  return `${lines.join('\n')}\n`;
}
