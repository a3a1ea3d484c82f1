// What the tests share: the built site, its module in Node, and a server on this machine.

import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliDecompressSync } from "node:zlib";
import { buildSync } from "esbuild";
import puppeteer from "puppeteer-core";

export const here = (path) => fileURLToPath(new URL(path, import.meta.url));
export const DIST = here("../dist");

/** A function that asks a fresh instance of the module, through the page's own glue. */
export async function core() {
  const built = buildSync({ entryPoints: [here("../src/module.ts")], format: "esm", write: false });
  const glue = await import(
    `data:text/javascript,${encodeURIComponent(built.outputFiles[0].text)}`
  );
  const module = await WebAssembly.compile(
    brotliDecompressSync(readFileSync(join(DIST, "core.brotli"))),
  );
  const usual = { name: "Main.jmem", language: "en", sides: [{}], width: 1280, memory: 1 << 30 };
  return async (question) => {
    const reply = glue.ask(await glue.instantiate(module), { ...usual, ...question });
    return { kind: reply.kind, text: reply.text ?? new TextDecoder().decode(reply.bytes) };
  };
}

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** Serves the site from a subfolder, as GitHub Pages does. */
export async function serve() {
  const server = createServer((request, response) => {
    const file = join(DIST, request.url.replace(/^\/jmem\//, "") || "index.html");
    if (!existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" });
    response.end(readFileSync(file));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const close = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}/jmem/`, close };
}

export function launch(name) {
  const programs = name === "firefox" ? ["firefox-esr", "firefox"] : ["chromium"];
  const folders = process.env.PATH.split(delimiter);
  const executablePath = programs
    .flatMap((it) => folders.map((folder) => join(folder, it)))
    .find(existsSync);
  if (!executablePath) throw new Error(`${name} is not on the PATH`);
  if (name === "firefox") return puppeteer.launch({ browser: "firefox", executablePath });
  const args = ["--disable-quic", "--disable-component-update"];
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  return puppeteer.launch({ executablePath, args });
}
