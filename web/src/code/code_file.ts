// One generated file in CodeMirror, with the spans that tie it to blocks.
import { EditorSelection, EditorState, StateEffect, StateField } from '@codemirror/state';
import type { Extension, Range } from '@codemirror/state';
import { Decoration, EditorView, lineNumbers } from '@codemirror/view';
import type { DecorationSet } from '@codemirror/view';
import type { Diagnostic, Span } from '../api';
import { highlighting } from './highlighting';

/** Marks that are replaced as a whole. */
class Layer {
  readonly effect = StateEffect.define<Range<Decoration>[]>();
  readonly field: Extension = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (marks, { effects, changes }) => {
      const ranges = effects.find((each): each is StateEffect<Range<Decoration>[]> =>
        each.is(this.effect),
      )?.value;
      return ranges ? Decoration.set(ranges, true) : marks.map(changes);
    },
    provide: (field) => EditorView.decorations.from(field),
  });
}

/** The smallest span that holds the position. */
export function blockAt(spans: Span[], position: number): string | undefined {
  return spans.filter(({ start, end }) => start <= position && position < end).pop()?.block;
}

export class CodeFile {
  text = '';
  private spans: Span[] = [];
  private readonly lit = new Layer();
  private readonly faults = new Layer();
  private readonly view: EditorView;

  constructor(parent: HTMLElement, label: string, onPick: (block: string, byKey: boolean) => void) {
    const pick = (position: number | null, byKey = false): void => {
      const block = position === null ? undefined : blockAt(this.spans, position);
      // A drag selects text, to copy it.
      if (block !== undefined && this.view.state.selection.main.empty) onPick(block, byKey);
    };
    this.view = new EditorView({
      parent,
      extensions: [
        EditorState.readOnly.of(true),
        // Positions must agree with the server's, which counts a carriage return too.
        EditorState.lineSeparator.of('\n'),
        EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
        lineNumbers(),
        EditorView.lineWrapping,
        highlighting,
        this.faults.field,
        this.lit.field,
        EditorView.domEventHandlers({
          click: (event, view) => {
            const place = view.posAndSideAtCoords(event);
            pick(place && place.pos - Number(place.assoc < 0));
          },
          keydown: ({ key }, view) => {
            if (key === 'Enter') pick(view.state.selection.main.head, true);
          },
        }),
      ],
    });
  }

  /** Only the part that differs is replaced, so the reader keeps their place. */
  show(text: string, spans: Span[]): void {
    const old = this.text;
    const shorter = Math.min(old.length, text.length);
    let [same, sameAtEnd] = [0, 0];
    while (same < shorter && old[same] === text[same]) same++;
    while (same + sameAtEnd < shorter && old.at(-1 - sameAtEnd) === text.at(-1 - sameAtEnd))
      sameAtEnd++;
    this.text = text;
    this.spans = spans;
    const insert = text.slice(same, text.length - sameAtEnd);
    this.view.dispatch({ changes: { from: same, to: old.length - sameAtEnd, insert } });
  }

  spansOf(block: string | null): Span[] {
    let covered = 0;
    return this.spans.filter((span) => {
      const isOutermost = span.block === block && span.end > Math.max(span.start, covered);
      if (isOutermost) covered = span.end;
      return isOutermost;
    });
  }

  light(block: string | null, scrolls: boolean): void {
    const spans = this.spansOf(block);
    const effects: StateEffect<unknown>[] = [
      this.lit.effect.of(
        spans.map(({ start, end }) => Decoration.mark({ class: 'lit' }).range(start, end)),
      ),
    ];
    // Backwards, so that the start is what shows of a long one.
    const range = spans[0] && EditorSelection.range(spans[0].end, spans[0].start);
    if (scrolls && range) effects.push(EditorView.scrollIntoView(range, { yMargin: 40 }));
    this.view.dispatch({ effects });
  }

  /** Underlines the first line of each one's block. */
  underline(diagnostics: Diagnostic[]): void {
    const ranges = diagnostics.flatMap(({ block, severity, message }) =>
      this.spansOf(block).flatMap(({ start, end }) => {
        const mark = Decoration.mark({ class: `has-${severity}`, attributes: { title: message } });
        const last = Math.min(end, this.view.state.doc.lineAt(start).to);
        return last > start ? [mark.range(start, last)] : [];
      }),
    );
    this.view.dispatch({ effects: this.faults.effect.of(ranges) });
  }
}
