// OpenCL C that the user can change.
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { indentOnInput, indentUnit } from '@codemirror/language';
import { EditorState } from '@codemirror/state';
import type { Extension } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { clamp } from '../numbers';
import { highlighting } from './highlighting';

interface Options {
  label: string;
  /** The id of the element that tells of its keys. */
  describedBy: string;
  /** With it, Tab indents, and Escape and then Tab leaves. */
  tabIndents: boolean;
  onEdit: (text: string) => void;
  /** For Ctrl+Enter. */
  onSubmit: () => unknown;
}

export class SourceEditor {
  private readonly view: EditorView;
  private readonly extensions: Extension;

  constructor(parent: HTMLElement, { label, describedBy, tabIndents, onEdit, onSubmit }: Options) {
    const submit = (): boolean => {
      onSubmit();
      return true;
    };
    this.extensions = [
      EditorView.contentAttributes.of({
        'aria-label': label,
        'aria-describedby': describedBy,
        tabindex: '0',
      }),
      lineNumbers(),
      highlightActiveLine(),
      highlighting,
      history(),
      indentUnit.of('    '),
      indentOnInput(),
      keymap.of([
        { key: 'Mod-Enter', run: submit },
        ...defaultKeymap,
        ...historyKeymap,
        ...(tabIndents ? [indentWithTab] : []),
      ]),
      // A dropped file is for the page to import, and is not text to insert.
      EditorView.domEventHandlers({
        drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length),
      }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) onEdit(state.doc.toString());
      }),
    ];
    this.view = new EditorView({ parent, extensions: this.extensions });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Another text, with an Undo of its own. It does not count as an edit. */
  show(text: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
  }

  focus(): void {
    this.view.focus();
  }

  /** Both count from 1. */
  putCaret(lineNumber: number, column: number): void {
    const { doc } = this.view.state;
    const line = doc.line(clamp(lineNumber, 1, doc.lines));
    const anchor = clamp(line.from + column - 1, line.from, line.to);
    this.view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: 'center' }),
    });
    this.focus();
  }
}
