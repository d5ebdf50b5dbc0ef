// Colours for C++ and OpenCL C in CodeMirror.
import { cppLanguage } from '@codemirror/lang-cpp';
import { syntaxHighlighting } from '@codemirror/language';
import { Decoration, MatchDecorator, ViewPlugin } from '@codemirror/view';
import type { ViewUpdate } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';

/** C++ does not know these. */
const openclWords = new MatchDecorator({
  regexp: /\b__(kernel|global|local|constant|private|read_only|write_only)\b/g,
  decoration: Decoration.mark({ class: 'opencl-word' }),
});

const markOpenclWords = ViewPlugin.define(
  (view) => ({
    marks: openclWords.createDeco(view),
    update(change: ViewUpdate) {
      this.marks = openclWords.updateDeco(change, this.marks);
    },
  }),
  { decorations: ({ marks }) => marks },
);

export const highlighting = [cppLanguage, syntaxHighlighting(classHighlighter), markOpenclWords];
