// Runs the core away from the page. The first message is the module, and each later one a question.

import { ask, type Exports, instantiate } from "./module";
import type { Question } from "./protocol";

/** A module's memory never shrinks, so one that has grown past this is replaced. */
const MOST_KEPT = 128 << 20;

let module: WebAssembly.Module;
let core: Promise<Exports>;

self.onmessage = async ({ data }: MessageEvent<WebAssembly.Module | Question>) => {
  if (data instanceof WebAssembly.Module) {
    module = data;
    core = instantiate(module);
    return;
  }
  try {
    const exports = await core;
    const reply = ask(exports, data);
    postMessage(reply);
    if (reply.kind === "crash" || exports.memory.buffer.byteLength > MOST_KEPT) {
      core = instantiate(module);
    }
  } catch (failure) {
    postMessage({ kind: "crash", text: String(failure) });
  }
};
