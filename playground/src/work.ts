// What a person has on the page, and how it is kept: in a link, and among this browser's drafts.

export const BLANK = {
  name: "Main.jmem",
  code: "",
  jdk: "",
  jvm: "",
  view: "",
  flags: "",
  input: "",
  /** What to compare with: a release's number, a kind of JVM, or a collector as its flag names it. */
  beside: "",
  tab: "figures",
  /** Which run the stepper shows, from 0, and its step, from 1. */
  run: "",
  step: "",
};

export type Work = typeof BLANK;

export interface Draft {
  id: string;
  savedAt: number;
  work: Work;
}

const KEYS = Object.keys(BLANK) as (keyof Work)[];
const PREFIX = "jmem-draft-";

export function toFragment(work: Work): string {
  const changed = KEYS.filter((key) => work[key] !== BLANK[key] || key === "code");
  return `#${new URLSearchParams(changed.map((key) => [key, work[key]]))}`;
}

export function fromFragment(fragment: string): Work | undefined {
  const given = new URLSearchParams(fragment.slice(1));
  if (!given.has("code")) return undefined;
  return Object.fromEntries(KEYS.map((key) => [key, given.get(key) ?? BLANK[key]])) as Work;
}

/** Storage may be forbidden or full. */
export function stored<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** Newest first. Each has an entry of its own, so that two tabs don't undo each other. */
export function drafts(): Draft[] {
  const read = (key: string): Draft[] => {
    const kept = stored((storage) => JSON.parse(storage.getItem(key) ?? ""));
    const work = fromFragment(String(kept?.fragment));
    return work ? [{ id: key.slice(PREFIX.length), savedAt: kept.savedAt, work }] : [];
  };
  const keys = stored((storage) => Object.keys(storage)) ?? [];
  const all = keys.filter((key) => key.startsWith(PREFIX)).flatMap(read);
  return all.sort((a, b) => b.savedAt - a.savedAt);
}

/** A draft that has been emptied is gone. Gives whether the browser took it. */
export function keep(id: string, work: Work): boolean {
  const entry = JSON.stringify({ savedAt: Date.now(), fragment: toFragment(work) });
  const write = (storage: Storage) => {
    if (work.code.trim()) storage.setItem(PREFIX + id, entry);
    else storage.removeItem(PREFIX + id);
    return true;
  };
  return stored(write) ?? false;
}

/** The name for text that replaces the whole listing: a class with `main` is a `.java` file. */
export function nameFor(code: string): string {
  const isSpec = /^\s*(---\s*$|(snapshot|expect|track|ask)\b)/m.test(code);
  const named = /^\s*public\s+(?:final\s+)?class\s+([\p{L}\p{N}_$]+)/mu.exec(code)?.[1];
  return !isSpec && /\bvoid\s+main\s*\(/.test(code) ? `${named ?? "Main"}.java` : BLANK.name;
}
