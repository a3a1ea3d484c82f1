// Static hosts compress with gzip at best, so the core comes packed with Brotli, which saves a quarter.

import loadDecoder, { decompress } from "brotli-dec-wasm/web";

const bytesOf = async (file: string) => new Uint8Array(await (await fetch(file)).arrayBuffer());

export async function fetchCore(): Promise<WebAssembly.Module> {
  const decoder = loadDecoder({ module_or_path: bytesOf("brotli.wasm") });
  const [packed] = await Promise.all([bytesOf("core.brotli"), decoder]);
  return WebAssembly.compile(decompress(packed) as Uint8Array<ArrayBuffer>);
}
