import hljs from 'highlight.js/lib/core';
import cpp from 'highlight.js/lib/languages/cpp';
import { byId } from '../dom';

const OPENCL_KEYWORDS = ['__kernel', '__global', '__local', '__constant'];
const OPENCL_TYPES = ['uchar', 'ushort', 'uint', 'ulong'];

hljs.registerLanguage('cpp', (engine) => {
  const language = cpp(engine);
  const { keyword, type } = language.keywords as { keyword: string[]; type: string[] };
  keyword.push(...OPENCL_KEYWORDS);
  type.push(...OPENCL_TYPES);
  return language;
});

export function showCode(side: 'host' | 'kernel', source: string): void {
  const code = byId(`${side}-code`, HTMLPreElement);
  if (code.textContent === source) return;
  // highlight.js escapes the source, so users' text stays text.
  code.innerHTML = hljs.highlight(source, { language: 'cpp' }).value;
  const lines = source.trimEnd().split('\n');
  code.previousElementSibling?.replaceChildren(lines.map((_, index) => index + 1).join('\n'));
}
