// CodeMirror, with a history for each file, and a note under the line that a report points at.
import * as cm from "../vendor/codemirror.js";
import { say, site } from "./site.js";

// Their English is CodeMirror's own, by which it looks them up.
const PHRASES = [
  "editor-find", "editor-replace-with", "editor-next", "editor-previous", "editor-all", "editor-case", "editor-pattern",
  "editor-word", "editor-replace", "editor-replace-all", "editor-close", "editor-line", "editor-go",
];
const setMark = cm.StateEffect.define();
const language = new cm.Compartment();

// The note is drawn by the style sheet. As a node among the lines, a browser would take it into an edit.
const marks = cm.StateField.define({
  create: () => cm.Decoration.none,
  provide: (field) => cm.EditorView.decorations.from(field),
  update(current, { docChanged, effects, newDoc }) {
    const effect = effects.find((each) => each.is(setMark));
    if (!effect?.value) return effect || docChanged ? cm.Decoration.none : current;
    const line = newDoc.line(Math.min(effect.value.line, newDoc.lines));
    const marked = cm.Decoration.line({ class: "cm-marked", attributes: { "data-note": effect.value.text } });
    return cm.Decoration.set(marked.range(line.from));
  },
});

function wording() {
  const phrases = PHRASES.map((key) => [site.words.en[key], say(key)]);
  return [
    cm.EditorState.phrases.of(Object.fromEntries(phrases)),
    cm.EditorView.contentAttributes.of({ "aria-label": say("editor") }),
  ];
}

export class Editor {
  #view; #onChange; #states = new Map(); #key; #isTouched = false;

  constructor(parent, onChange) {
    this.#onChange = onChange;
    this.#view = new cm.EditorView({ parent });
    for (const name of ["focusin", "pointerdown"]) parent.addEventListener(name, () => { this.#isTouched = true; });
  }

  /** A text that differs from the one last seen under this key is a change that Ctrl-Z can take back. */
  show(key, text, { isPython, isReadOnly }) {
    const view = this.#view;
    if (key !== this.#key) {
      this.#states.set(this.#key, view.state);
      view.setState(this.#states.get(key) ?? this.#state(text, isPython, isReadOnly));
      this.#key = key;
    }
    const changes = view.state.doc.toString() === text ? [] : { from: 0, to: view.state.doc.length, insert: text };
    view.dispatch({ changes, userEvent: "shown", effects: language.reconfigure(wording()) });
  }

  /** The caret stays where it is. With no line, the mark is removed. */
  mark(line, text) {
    const scroll = line && !this.isInUse ? [cm.EditorView.scrollIntoView(this.#endOf(line), { y: "center" })] : [];
    this.#view.dispatch({ effects: [setMark.of(line ? { line, text } : null), ...scroll] });
  }

  /** With a line, the caret goes to its end. */
  focus(line) {
    if (line) this.#view.dispatch({ selection: { anchor: this.#endOf(line) }, scrollIntoView: true });
    this.#view.focus();
  }

  get hasFocus() { return this.#view.dom.contains(document.activeElement); }

  /** Whether the student is here, and has typed or moved the caret since `release`. */
  get isInUse() { return this.hasFocus && this.#isTouched; }

  release() { this.#isTouched = false; }

  #endOf(line) {
    const { doc } = this.#view.state;
    return doc.line(Math.min(line, doc.lines)).to;
  }

  #state(doc, isPython, isReadOnly) {
    const isTyped = (update) => update.docChanged && !update.transactions.some((t) => t.isUserEvent("shown"));
    const ownKeys = cm.defaultKeymap.filter(({ key }) => key !== "Mod-Enter");
    return cm.EditorState.create({
      doc,
      extensions: [
        cm.lineNumbers(), cm.history(), cm.drawSelection(), cm.highlightSpecialChars(),
        cm.highlightActiveLine(), cm.highlightActiveLineGutter(), marks, language.of([]),
        cm.indentUnit.of("    "), cm.EditorState.readOnly.of(isReadOnly),
        isPython ? [cm.pythonLanguage, cm.indentOnInput(), cm.bracketMatching(), cm.closeBrackets()] : [],
        cm.syntaxHighlighting(cm.classHighlighter),
        cm.keymap.of([
          { key: "Tab", run: cm.indentMore, shift: cm.indentLess },
          ...cm.closeBracketsKeymap, ...ownKeys, ...cm.historyKeymap, ...cm.searchKeymap,
        ]),
        // A dropped file is opened by the page, not pasted into the text.
        cm.EditorView.domEventHandlers({ drop: (event) => event.dataTransfer.files.length > 0 }),
        cm.EditorView.updateListener.of((update) => {
          if (isTyped(update) || update.selectionSet) this.#isTouched = true;
          if (isTyped(update)) this.#onChange(update.state.doc.toString());
        }),
      ],
    });
  }
}
