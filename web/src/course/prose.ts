// A lesson's Markdown as elements. Teachers write it, so its HTML stays text and it loads nothing.
import MarkdownIt from 'markdown-it';
import type { Token } from 'markdown-it';
import { create } from '../dom';

const markdown = new MarkdownIt({ html: false }).disable('image');
markdown.validateLink = (address): boolean => /^(https?:\/\/|mailto:)/i.test(address);

interface LessonProse {
  goal: Element[];
  explanation: Element[];
  hints: Element[][];
}

function render(tokens: Token[]): Element[] {
  // The panel's own title is a heading of the second rank.
  for (const token of tokens)
    if (token.type.startsWith('heading_')) token.tag = token.tag <= 'h2' ? 'h3' : 'h4';
  const holder = create('div');
  holder.innerHTML = markdown.renderer.render(tokens, markdown.options, {});
  for (const link of holder.querySelectorAll('a'))
    Object.assign(link, { target: '_blank', rel: 'noopener noreferrer' });
  // They scroll sideways, which the keyboard must be able to do.
  for (const wide of holder.querySelectorAll<HTMLElement>('pre, table')) wide.tabIndex = 0;
  return [...holder.children];
}

export function renderProse(text: string): Element[] {
  return render(markdown.parse(text, {}));
}

/** The goal is the first paragraph. Each `## ?` starts a hint, which ends at the next `##`. */
export function renderLesson(text: string): LessonProse {
  const tokens = markdown.parse(text, {});
  const told: Token[] = [];
  const hints: Token[][] = [];
  const isHeading = (token: Token | undefined, tag: string): boolean =>
    token?.type === 'heading_open' && token.tag === tag && token.level === 0;
  const title = tokens.findIndex((token) => isHeading(token, 'h1'));
  // A heading is three tokens: its start, its text and its end.
  if (title >= 0) tokens.splice(title, 3);
  let part = told;
  for (const [index, token] of tokens.entries()) {
    if (isHeading(token, 'h2')) {
      part = tokens[index + 1]?.content === '?' ? [] : told;
      if (part !== told) hints.push(part);
    }
    part.push(token);
  }
  const elements = render(told);
  const afterGoal = elements.findIndex(({ localName }) => localName === 'p') + 1;
  return {
    goal: elements.slice(0, afterGoal),
    explanation: elements.slice(afterGoal),
    hints: hints.map((hint) => render(hint.slice(3))),
  };
}
