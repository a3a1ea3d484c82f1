// Ties the page's controls to the work, and the work to its results.

import { byId, make } from "./dom";
import { Editor } from "./editor";
import { type Lesson, Picker } from "./picker";
import { Results } from "./results";
import { fetchCore } from "./unpack";
import { label, languageFor, wordsIn } from "./words";
import { BLANK, drafts, fromFragment, keep, nameFor, stored, toFragment, type Work } from "./work";

const RELEASES = ["6", "7", "8", "11", "17", "21", "25"];
const CONTROLS = ["jdk", "jvm", "view", "beside", "flags", "name", "input", "run"] as const;
const LANGUAGE_KEY = "jmem-language";

let work: Work = BLANK;
/** Set once the person has changed what was opened. */
let draft: string | undefined;
let language = languageFor(stored((it) => it.getItem(LANGUAGE_KEY)) ?? navigator.language);
let results: Results | undefined;
let picker: Picker | undefined;

const control = (id: string) => byId<HTMLInputElement>(id);
const show = () => results?.show(work, language);
const fillPicker = () => picker?.fill(wordsIn(language), work, draft);

const editor = new Editor(byId("editor"), (code, isNew) => {
  if (isNew) {
    // Another program: the one that it replaces stays among the drafts.
    draft = undefined;
    control("name").value = nameFor(code);
  }
  change({ code, name: control("name").value, step: "" });
  show();
});

function open(opened: Work, its?: string): void {
  [work, draft] = [opened, its];
  editor.open(work.code);
  for (const id of CONTROLS) control(id).value = work[id];
  byId<HTMLDetailsElement>("more").open = Boolean(work.flags || work.input);
  fillPicker();
  remember();
  show();
}

function change(changes: Partial<Work>): void {
  const wasDraft = draft;
  work = { ...work, ...changes };
  if ("code" in changes) draft ??= `${Date.now()}-${Math.random().toString(36).slice(2)}`;
  if (draft && !keep(draft, work)) byId("escape-hint").textContent = wordsIn(language).notKept;
  if (draft !== wasDraft) fillPicker();
  remember();
}

/** A reload brings back this tab's work, whatever other tabs have done since. */
function remember(): void {
  stored(() => sessionStorage.setItem("jmem", JSON.stringify([toFragment(work), draft])));
  if (location.hash && location.hash !== toFragment(work)) {
    history.replaceState(null, "", location.pathname + location.search);
  }
}

function firstWork(lessons: Lesson[]): [Work, string?] {
  const [fragment, its] = stored(() => JSON.parse(sessionStorage.getItem("jmem") ?? "")) ?? [""];
  const [linked, reloaded, latest] = [
    fromFragment(location.hash),
    fromFragment(fragment),
    drafts()[0],
  ];
  if (linked && location.hash !== fragment) return [linked];
  if (reloaded) return [reloaded, its ?? undefined];
  if (latest) return [latest.work, latest.id];
  return [{ ...BLANK, name: lessons[0]?.name ?? BLANK.name, code: lessons[0]?.code ?? "" }];
}

async function share(): Promise<void> {
  history.replaceState(null, "", toFragment(work));
  const words = wordsIn(language);
  const copy = async () => navigator.clipboard.writeText(location.href);
  results?.say(
    await copy().then(
      () => words.copied,
      () => words.inAddressBar,
    ),
  );
}

function listen(): void {
  const choose = (changes: Partial<Work>) => {
    change(changes);
    show();
  };
  for (const id of CONTROLS) control(id).oninput = () => choose({ [id]: control(id).value });
  byId("tabs").oninput = ({ target }) => choose({ tab: (target as HTMLInputElement).value });
  byId("again").onclick = show;
  byId("share").onclick = share;
  control("language").onchange = () => {
    language = control("language").value;
    stored((it) => it.setItem(LANGUAGE_KEY, language));
    label(language);
    fillPicker();
    show();
  };
  window.onhashchange = () => {
    const linked = fromFragment(location.hash);
    if (linked) open(linked);
  };
  // A phone's keyboard changes only the height.
  let [width, settling] = [innerWidth, 0];
  window.onresize = () => {
    clearTimeout(settling);
    settling = window.setTimeout(() => {
      if (width !== innerWidth && work.tab === "figures") show();
      width = innerWidth;
    }, 200);
  };
}

async function start(): Promise<void> {
  for (const value of RELEASES) {
    byId("jdk").append(make("option", { value }, value));
    byId("beside").append(make("option", { value }, `JDK ${value}`));
  }
  control("language").value = language;
  label(language);
  listen();
  byId("status").textContent = wordsIn(language).loading;

  const core = fetchCore();
  const lessons: Lesson[] = await (await fetch("lessons.json")).json();
  picker = new Picker(byId("lesson"), lessons, (picked, its) => {
    const tab = its ? picked.tab : work.tab;
    open({ ...picked, tab }, its);
  });
  open(...firstWork(lessons));
  results = new Results(await core, editor, (step) => change({ step: String(step) }));
  show();
  // Absent without HTTPS, where the page still works, but only online.
  navigator.serviceWorker?.register("offline.js").catch(console.warn);
}

start().catch((failure) => {
  byId("status").textContent = `${wordsIn(language).notLoaded} (${failure})`;
});
