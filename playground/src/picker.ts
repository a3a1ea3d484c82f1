// The list of things to open: an empty page, this browser's drafts, and the lessons.

import { make } from "./dom";
import type { Words } from "./words";
import { BLANK, drafts, type Work } from "./work";

export interface Lesson {
  chapter: string;
  name: string;
  title: string;
  code: string;
}

export class Picker {
  private readonly opens = new Map<string, { work: Work; draft?: string }>();

  constructor(
    private readonly select: HTMLSelectElement,
    private readonly lessons: Lesson[],
    open: (work: Work, draft?: string) => void,
  ) {
    select.onchange = () => {
      const picked = this.opens.get(select.value);
      if (picked) open(picked.work, picked.draft);
    };
  }

  /** Selects the entry that `work` is, if there is one. */
  fill(words: Words, work: Work, draft: string | undefined): void {
    this.opens.clear();
    const entry = (title: string, its: Work, id?: string) => {
      const value = id ?? String(this.opens.size);
      this.opens.set(value, { work: its, draft: id });
      const selected = draft ? id === draft : !id && its.code === work.code;
      return make("option", { value, selected }, title);
    };
    const own = drafts().map(({ id, savedAt, work }) => {
      const when = new Date(savedAt).toLocaleString(document.documentElement.lang);
      return entry(`${work.name}, ${when}`, work, id);
    });
    const chapter = (label: string) => {
      const inside = this.lessons.filter((it) => it.chapter === label);
      const entries = inside.map(({ title, name, code }) => entry(title, { ...BLANK, name, code }));
      return make("optgroup", { label }, ...entries);
    };
    this.select.replaceChildren(
      make("option", { value: "", disabled: true, selected: true }, words.pick),
      entry(words.empty, BLANK),
      ...(own.length ? [make("optgroup", { label: words.drafts }, ...own)] : []),
      ...[...new Set(this.lessons.map((it) => it.chapter))].map(chapter),
    );
  }
}
