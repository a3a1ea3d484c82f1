// What the page asks of the core, and what it gets. `src/playground/` has the same types in Rust.

/** What the controls add to the lesson, as a command line would. */
export interface Side {
  keys: Record<string, string | number>;
  flags: string;
}

export interface Subject {
  name: string;
  code: string;
  language: string;
  sides: Side[];
  /** The pixels that the runs share, in a column each. */
  width: number;
  /** The bytes of this tab's memory that a run's objects may take. */
  memory: number;
}

export type Want =
  | { want: "result" }
  | { want: "report" }
  | { want: "stepper"; run: number }
  | { want: "worksheet" }
  | { want: "dump"; run: number; map: number };

export type Question = Subject & Want;

export interface Problem {
  from: number;
  to: number;
  severity: "error" | "warning";
  message: string;
}

export interface Picture {
  caption: string;
  svg: string;
}

export interface Run {
  jvm: string;
  output: { isError: boolean; text: string }[];
  figures: Picture[];
  explanation: string;
}

export interface Result {
  problems: Problem[];
  diagnostics: string;
  runs: Run[];
  /** How many of them fit side by side. */
  columns: number;
  comparison: string | null;
  /** Turns a figure dark. */
  darkStyle: string;
  hasQuestions: boolean;
}

export type Reply =
  | { kind: "answer"; bytes: Uint8Array<ArrayBuffer> }
  | { kind: "refusal"; text: string }
  /** The module trapped, and can't be used again. */
  | { kind: "crash"; text: string }
  | { kind: "stopped" };
