// CodeMirror, set up for Java with jmem's front matter and directives.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { java } from "@codemirror/lang-java";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, type Text } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Problem } from "./protocol";

const FRONT_MATTER = Decoration.line({ class: "front-matter" });
const DIRECTIVE = Decoration.mark({ class: "directive" });

/** Java's grammar knows neither, so they are marked by their lines. */
function ownSyntax(doc: Text) {
  const marks = [];
  let isFrontMatter = doc.line(1).text.trim() === "---";
  for (let number = 1; number <= doc.lines; number++) {
    const { from, text } = doc.line(number);
    const word = /^\s*(snapshot|expect|track|ask|gc|thread|pause|resume)(?=[ ;]+[^=.\s]|;)/.exec(
      text,
    );
    if (isFrontMatter) marks.push(FRONT_MATTER.range(from));
    else if (word) marks.push(DIRECTIVE.range(from + text.search(/\S/), from + word[0].length));
    if (number > 1 && text.trim() === "---") isFrontMatter = false;
  }
  return Decoration.set(marks);
}

function replacesAll({ transactions, startState }: ViewUpdate): boolean {
  const { from, to } = startState.selection.main;
  const isPaste = transactions.some((it) => it.isUserEvent("input.paste"));
  return isPaste && !(startState.sliceDoc(0, from) + startState.sliceDoc(to)).trim();
}

export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;

  /** `edited` is told the text, and whether all of it was just pasted. */
  constructor(parent: HTMLElement, edited: (code: string, isNew: boolean) => void) {
    this.extensions = [
      lineNumbers(),
      EditorView.lineWrapping,
      lintGutter(),
      history(),
      java(),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      keymap.of([...defaultKeymap, ...historyKeymap, ...lintKeymap, indentWithTab]),
      EditorView.decorations.compute(["doc"], (state) => ownSyntax(state.doc)),
      EditorView.contentAttributes.of({
        "aria-labelledby": "code-label",
        "aria-describedby": "escape-hint",
      }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) edited(update.state.doc.toString(), replacesAll(update));
      }),
    ];
    this.view = new EditorView({ parent });
  }

  open(code: string): void {
    this.view.setState(EditorState.create({ doc: code, extensions: this.extensions }));
  }

  underline(problems: Problem[]): void {
    const { state } = this.view;
    const inside = problems.filter((it) => it.to <= state.doc.length);
    this.view.dispatch(setDiagnostics(state, inside));
  }
}
