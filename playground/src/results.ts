// Runs the work, and shows the tab that is chosen.

import { byId, download, make } from "./dom";
import type { Editor } from "./editor";
import { Engine } from "./engine";
import * as panes from "./panes";
import type { Reply, Result, Side, Subject, Want } from "./protocol";
import { type Words, wordsIn } from "./words";
import type { Work } from "./work";

/** A run that ends within this many milliseconds is never announced. */
const QUIET = 300;
/** Phones end a tab that takes much more. */
const MEMORY = matchMedia("(pointer: coarse)").matches ? 192 << 20 : 768 << 20;

const decode = (bytes: Uint8Array) => new TextDecoder().decode(bytes);

function sides({ jdk, jvm, view, input, flags, beside }: Work): Side[] {
  const chosen = Object.entries({ jdk: Number(jdk), jvm, view, input });
  const keys = Object.fromEntries(chosen.filter(([, value]) => value));
  const first = { keys, flags };
  if (!beside) return [first];
  if (beside.endsWith("GC")) return [first, { keys, flags: `${flags} -XX:+Use${beside}` }];
  const other: Side["keys"] = Number(beside) ? { jdk: Number(beside) } : { jvm: beside };
  return [first, { keys: { ...keys, ...other }, flags }];
}

const isEditing = () => byId("source").contains(document.activeElement);

function chooseTab(tab: string): void {
  for (const radio of byId("tabs").querySelectorAll("input")) radio.checked = radio.value === tab;
}

export class Results {
  private readonly pane = byId("pane");
  private readonly engine: Engine;
  /** A second worker, so that an edit doesn't cancel a download. */
  private readonly dumper: Engine;
  private subject?: Subject;
  private result?: Result;
  private frame?: HTMLIFrameElement;
  private words: Words = wordsIn("en");
  private announcement?: ReturnType<typeof setTimeout>;

  constructor(
    module: WebAssembly.Module,
    private readonly editor: Editor,
    stepped: (step: number) => void,
  ) {
    this.engine = new Engine(module);
    this.dumper = new Engine(module);
    byId("stop").onclick = () => {
      this.engine.stop();
      this.dumper.stop();
      this.say(this.words.stopped, "again");
    };
    addEventListener("message", ({ source, data }) => {
      if (source === this.frame?.contentWindow && data?.jmem === "step") stepped(data.step);
    });
  }

  say(status: string, button?: "stop" | "again"): void {
    clearTimeout(this.announcement);
    byId("status").textContent = status;
    for (const id of ["stop", "again"]) byId(id).hidden = id !== button;
  }

  /** Runs only if something has changed that a run depends on. */
  async show(work: Work, language: string): Promise<void> {
    const { name, code } = work;
    // The stepper shows the source itself, so there the editor gives way, unless it has work to do.
    const makeRoom = (isWide: boolean) => document.body.classList.toggle("wide", isWide);
    makeRoom(false);
    chooseTab(work.tab);
    const width = this.pane.clientWidth;
    const subject = { name, code, language, sides: sides(work), width, memory: MEMORY };
    this.words = wordsIn(language);
    if (!this.result || JSON.stringify(subject) !== JSON.stringify(this.subject)) {
      this.subject = subject;
      this.result = undefined;
      const bytes = await this.ask(this.engine, { want: "result" });
      if (!bytes) return;
      this.result = JSON.parse(decode(bytes)) as Result;
      this.editor.underline(this.result.problems);
      byId("diagnostics").textContent = this.result.diagnostics;
    }
    makeRoom(work.tab === "stepper" && this.result.runs.length > 0 && !isEditing());
    await this.showTab(work, this.result);
  }

  private async showTab(work: Work, result: Result): Promise<void> {
    // While the program doesn't compile, its last result stays, faded.
    this.pane.classList.toggle("stale", !result.runs.length);
    if (!result.runs.length) return;
    const tab = work.tab === "worksheet" && !result.hasQuestions ? "figures" : work.tab;
    const run = Math.min(Math.max(Math.trunc(Number(work.run)) || 0, 0), result.runs.length - 1);
    this.showChoices(result, tab, run);
    if (tab === "stepper") await this.showPage({ want: tab, run }, Number(work.step));
    else if (tab === "worksheet") await this.showPage({ want: tab }, 0);
    else if (tab === "explanation") this.pane.replaceChildren(...panes.explanation(result));
    else this.pane.replaceChildren(...panes.figures(result, this.context(work, result)));
  }

  private showChoices({ runs, hasQuestions }: Result, tab: string, run: number): void {
    chooseTab(tab);
    byId("worksheet-tab").hidden = !hasQuestions;
    byId("view-choice").hidden = tab !== "figures";
    byId("run-choice").hidden = tab !== "stepper" || runs.length < 2;
    const option = (jvm: string, index: number) =>
      make("option", { value: String(index), selected: index === run }, jvm);
    byId("run").replaceChildren(...runs.map((it, index) => option(it.jvm, index)));
  }

  private async showPage(want: Want & { want: keyof Words }, step: number): Promise<void> {
    const bytes = await this.ask(this.engine, want);
    const chosen = byId("tabs").querySelector<HTMLInputElement>(":checked")?.value;
    if (!bytes || chosen !== want.want) return;
    const frame = panes.page(decode(bytes), this.words[want.want]);
    if (step) frame.onload = () => frame.contentWindow?.postMessage({ jmem: "go", step }, "*");
    this.frame = frame;
    this.pane.replaceChildren(frame);
  }

  private context({ name }: Work, { darkStyle }: Result): panes.Context {
    const saveHeap = async (run: number, map: number, file: string) => {
      const bytes = await this.ask(this.dumper, { want: "dump", run, map });
      if (bytes) download(file, new Blob([bytes]));
    };
    return { words: this.words, stem: name.replace(/\.\w+$/, ""), darkStyle, saveHeap };
  }

  /** Tells the person why, where there is no answer. */
  private async ask(engine: Engine, want: Want): Promise<Uint8Array<ArrayBuffer> | undefined> {
    if (!this.subject) return undefined;
    this.say("");
    this.announcement = setTimeout(() => {
      this.say(this.words.running, "stop");
      if (engine === this.engine) this.pane.classList.add("stale");
    }, QUIET);
    const reply: Reply = await engine.ask({ ...this.subject, ...want });
    if (reply.kind === "stopped") return undefined;
    this.say("");
    this.pane.classList.remove("stale");
    if (reply.kind === "answer") return reply.bytes;
    const why = reply.kind === "crash" ? `${this.words.crashed}\n${reply.text}` : reply.text;
    if (engine === this.engine) this.pane.replaceChildren(panes.text(why));
    else this.say(why);
    return undefined;
  }
}
