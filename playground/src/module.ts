// Calls the WebAssembly module, whose side is `playground/core.rs`.

import type { Question, Reply } from "./protocol";

export interface Exports {
  memory: WebAssembly.Memory;
  jmem_reserve(length: number): number;
  jmem_ask(): number;
  jmem_bytes(): number;
  jmem_length(): number;
}

export async function instantiate(module: WebAssembly.Module): Promise<Exports> {
  return (await WebAssembly.instantiate(module)).exports as unknown as Exports;
}

export function ask(core: Exports, question: Question): Reply {
  // Addresses come back signed, and may lie above 2 GiB.
  const at = (address: number, length: number) =>
    new Uint8Array(core.memory.buffer, address >>> 0, length);
  try {
    const asked = new TextEncoder().encode(JSON.stringify(question));
    at(core.jmem_reserve(asked.length), asked.length).set(asked);
    const isAnswered = core.jmem_ask();
    const bytes = at(core.jmem_bytes(), core.jmem_length()).slice();
    if (isAnswered) return { kind: "answer", bytes };
    return { kind: "refusal", text: new TextDecoder().decode(bytes) };
  } catch (trap) {
    return { kind: "crash", text: String(trap) };
  }
}
