// The WebAssembly module against the native binary, which JMEM_BINARY names.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { core, DIST, here } from "./support.mjs";

const ask = await core();
const binary = process.env.JMEM_BINARY ?? here("../../target/release/jmem");
const result = async (code, more) =>
  JSON.parse((await ask({ code, want: "result", ...more })).text);
const printed = ({ runs }) => runs[0].output.map((it) => it.text).join("");

function files(folder, ending) {
  const all = readdirSync(here(folder), { recursive: true }).filter((it) => it.endsWith(ending));
  assert(all.length > 0);
  return all.map((it) => join(here(folder), it));
}

function natively(path, ...options) {
  const how = { cwd: dirname(path), encoding: "utf8", maxBuffer: 1 << 28 };
  const ran = spawnSync(binary, ["run", basename(path), ...options], how);
  assert.ifError(ran.error);
  return ran;
}

test("every spec gives the same report as natively", async () => {
  for (const path of files("../../specs", ".jmem")) {
    const [name, code] = [basename(path), readFileSync(path, "utf8")];
    const isAboutAnError = code.includes("compiles: false");
    const ours = isAboutAnError
      ? printed(await result(code, { name }))
      : (await ask({ name, code, want: "report" })).text;
    const native = natively(path, "--format", isAboutAnError ? "text" : "json");
    assert.equal(native.status, 0, native.stderr);
    assert.equal(ours, native.stdout, path);
  }
});

test("the site takes at most 3 MB to fetch", () => {
  const sizes = readdirSync(DIST).map((it) => gzipSync(readFileSync(join(DIST, it))).length);
  const total = sizes.reduce((sum, size) => sum + size);
  assert(total <= 3_000_000, `${total} bytes`);
});

test("an array of more than 4 GiB works with 32-bit addresses", async () => {
  const answer = await result(`---\nflags: -Xmx20g\n---
    long[] all = new long[1 << 29];
    all[7] = 5;
    System.out.println(all.length + " " + all[7] + " " + all[1 << 28]);`);
  assert.equal(printed(answer), "536870912 5 0\n");
});

test("a run that outgrows the tab is refused in jmem's words", async () => {
  const hungry = [
    "var all = new ArrayList<int[]>(); while (true) all.add(new int[] {1, 2, 3, 4, 5, 6, 7, 8});",
    "long[] all = new long[1 << 29]; all[(1 << 29) - 1] = 1; Arrays.fill(all, 1);",
    'String text = "ab".repeat(1 << 29);',
    "int down(int n) { return down(n + 1) + 1; } down(0);",
  ];
  for (const code of hungry) {
    const answer = await result(`---\nflags: -Xmx20g -Xss1g\n---\n${code}`, { memory: 64 << 20 });
    assert.match(answer.diagnostics, /real memory/, code);
  }
});

test("long and deep code is run or refused, and never overflows the engine's stack", async () => {
  const shapes = [
    (n) => `int a = 1; int b = a${" + a".repeat(n)};`,
    (n) => `new StringBuilder()${".append(1)".repeat(n)};`,
    (n) => `int a = 1; ${"if (a == 2) a++; else ".repeat(n)} a--;`,
    (n) => `int a = 1; int b = ${"a == 2 ? 3 : ".repeat(n)} 4;`,
    (n) => `int a = ${"(".repeat(n)}1${")".repeat(n)};`,
    (n) => `int a = ${"Math.abs(".repeat(n)}1${")".repeat(n)};`,
    (n) => `${"{".repeat(n)}${"}".repeat(n)}`,
    (n) => `Runnable r = () -> {${"new Thread(() -> {".repeat(n)}${"});".repeat(n)}};`,
    (n) =>
      `class C {${Array.from({ length: n }, (_, i) => `static final int A${i} = C.A${i + 1};`).join("")} static final int A${n} = 1; } int a = C.A0;`,
  ];
  for (const shape of shapes) {
    for (const links of [60, 120, 195, 245, 395, 995, 4990]) {
      const { kind, text } = await ask({ code: shape(links), want: "result" });
      assert.equal(kind, "answer", `${links} of ${shape(1)}: ${text.slice(0, 200)}`);
    }
  }
});
