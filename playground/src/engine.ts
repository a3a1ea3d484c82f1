// A worker that answers the newest question, and can be stopped.

import type { Question, Reply } from "./protocol";

/** A run that is no longer wanted may take this many milliseconds, since a new worker starts cold. */
const PATIENCE = 150;

interface Job {
  question: Question;
  settle(reply: Reply): void;
}

export class Engine {
  private worker?: Worker;
  private running?: Job;
  private waiting?: Job;
  private deadline?: ReturnType<typeof setTimeout>;

  constructor(private readonly module: WebAssembly.Module) {}

  /** Earlier questions that are still open get the reply `stopped`. */
  ask(question: Question): Promise<Reply> {
    this.abandon();
    return new Promise((settle) => {
      this.waiting = { question, settle };
      if (this.running) this.deadline ??= setTimeout(() => this.restart(), PATIENCE);
      else this.next();
    });
  }

  stop(): void {
    this.abandon();
    if (this.running) this.restart();
  }

  private abandon(): void {
    for (const job of [this.running, this.waiting]) job?.settle({ kind: "stopped" });
    this.waiting = undefined;
  }

  private restart(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.next();
  }

  private next(): void {
    clearTimeout(this.deadline);
    [this.running, this.waiting, this.deadline] = [this.waiting, undefined, undefined];
    if (!this.running) return;
    this.worker ??= this.hire();
    this.worker.postMessage(this.running.question);
  }

  private hire(): Worker {
    const worker = new Worker("worker.js");
    worker.postMessage(this.module);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (worker !== this.worker) return;
      this.running?.settle(data);
      this.next();
    };
    worker.onerror = ({ message }) => {
      this.running?.settle({ kind: "crash", text: message ?? "" });
      this.restart();
    };
    return worker;
  }
}
