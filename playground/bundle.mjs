// Puts the page, the lessons and the core (whose path is the argument) together in dist/.

import { createHash } from "node:crypto";
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { brotliCompressSync, constants } from "node:zlib";
import { buildSync } from "esbuild";

/** @param {string} path */
function lesson(path) {
  const code = readFileSync(`../specs/${path}`, "utf8");
  const [folder = "", name = ""] = path.split(/[\\/]/);
  const title = /^title: *(["']?)(.*)\1$/m.exec(code)?.[2] ?? name;
  const chapter = folder.replace(/^\d+-/, "").replaceAll("-", " ");
  return { chapter, name, title: title.replaceAll("`", "").replaceAll('\\"', '"'), code };
}

/** @param {string[]} entryPoints @param {Record<string, string>} define */
function bundle(entryPoints, define = {}) {
  const how = { bundle: true, minify: true, target: "es2022", outdir: "dist" };
  buildSync({ entryPoints, define, format: "esm", ...how });
}

rmSync("dist", { recursive: true, force: true });
bundle(["src/main.ts", "src/worker.ts", "src/style.css"]);
copyFileSync("src/index.html", "dist/index.html");
const params = { [constants.BROTLI_PARAM_QUALITY]: 11, [constants.BROTLI_PARAM_LGWIN]: 24 };
const core = readFileSync(process.argv[2] ?? "");
writeFileSync("dist/core.brotli", brotliCompressSync(core, { params }));
copyFileSync(new URL(import.meta.resolve("brotli-dec-wasm/web/bg.wasm")), "dist/brotli.wasm");
const specs = readdirSync("../specs", { recursive: true, encoding: "utf8" });
const lessons = specs.filter((path) => path.endsWith(".jmem")).sort();
writeFileSync("dist/lessons.json", JSON.stringify(lessons.map(lesson)));

const files = readdirSync("dist");
const hash = createHash("sha256");
for (const file of files) hash.update(readFileSync(`dist/${file}`));
bundle(["src/offline.ts"], {
  FILES: JSON.stringify(["./", ...files]),
  VERSION: JSON.stringify(hash.digest("hex")),
});
