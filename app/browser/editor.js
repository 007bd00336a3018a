// The code editor.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import { EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, EditorView, MatchDecorator, ViewPlugin, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const markLine = StateEffect.define();
const errorLine = StateField.define({
  create: () => Decoration.none,
  update(marks, transaction) {
    const effect = transaction.effects.find((each) => each.is(markLine));
    if (!effect) return transaction.docChanged ? Decoration.none : marks;
    if (effect.value === null) return Decoration.none;
    return Decoration.set(Decoration.line({ class: "cm-error-line" }).range(effect.value));
  },
  provide: (field) => EditorView.decorations.from(field),
});

// The rest of a wrapped line stays to the right of its start, or it would read as a dedent.
const indents = new MatchDecorator({
  regexp: /^ *\S/g,
  decorate: (add, from, to) => add(from, from, Decoration.line({ class: "cm-hanging", attributes: { style: `--hang: ${to - from + 1}ch` } })),
});
const hangingIndent = ViewPlugin.define((view) => ({
  marks: indents.createDeco(view),
  update(update) {
    if (update.docChanged || update.viewportChanged) this.marks = indents.createDeco(update.view);
  },
}), { decorations: (plugin) => plugin.marks });

// Typing over coloured text makes Chromium write inline styles, which our policy forbids.
const typingOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const { from, to } = view.state.selection.main;
    if (inputType !== "insertText" || !data || from === to) return false;
    const insert = () => view.state.update(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    const handlers = view.state.facet(EditorView.inputHandler);
    if (!handlers.some((handle) => handle(view, from, to, data, insert))) view.dispatch(insert());
    return true;
  },
});

/**
 * Puts an editor in `parent`. `keys` maps CodeMirror key names to functions, and `language` is a
 * CodeMirror extension. Tab indents; Escape and then Tab leaves.
 */
export function createEditor(parent, { label, text, onChange = () => {}, keys = {}, language = [python(), hangingIndent] }) {
  const shortcuts = Object.entries(keys).map(([key, action]) => ({ key, run: () => (action(), true) }));
  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      keymap.of([...shortcuts, ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
      [lineNumbers(), highlightActiveLine(), highlightSpecialChars(), errorLine, EditorView.lineWrapping],
      [history(), closeBrackets(), bracketMatching(), indentOnInput(), typingOverSelection],
      [language, syntaxHighlighting(classHighlighter), indentUnit.of("    "), EditorState.tabSize.of(4)],
      EditorView.cspNonce.of(document.querySelector("meta[name=style-nonce]").content),
      EditorView.contentAttributes.of({ "aria-label": `${label}. Press Escape and then Tab to leave.`, tabindex: "0" }),
      EditorView.updateListener.of((update) => update.docChanged && onChange()),
    ],
  });
  let isNew = text === undefined;
  return {
    read: () => view.state.doc.toString(),
    /** Can be undone, unless it gives the editor its first text. */
    write(insert) {
      const annotations = Transaction.addToHistory.of(!isNew);
      isNew = false;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, annotations });
    },
    /** Marks a line, counted from 1, until the next edit. */
    mark(number) {
      const start = number >= 1 && number <= view.state.doc.lines ? view.state.doc.line(number).from : null;
      view.dispatch({ effects: [markLine.of(start), ...(start === null ? [] : [EditorView.scrollIntoView(start)])] });
    },
    focus: () => view.focus(),
  };
}
