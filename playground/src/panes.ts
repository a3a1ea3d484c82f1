// A result on the page: a column for each run.

import { download, make } from "./dom";
import type { Picture, Result, Run } from "./protocol";
import type { Words } from "./words";

/** A PNG has this many pixels for each of the figure's, which is enough for a slide. */
const PNG_SCALE = 2;

export interface Context {
  words: Words;
  /** The start of a saved file's name. */
  stem: string;
  darkStyle: string;
  saveHeap(run: number, map: number, name: string): void;
}

/** As an image, a figure can run no script and share no id with another. */
function imageOf({ svg, caption }: Picture, darkStyle = ""): HTMLImageElement {
  const style = `<style>@media (prefers-color-scheme:dark){${darkStyle}}</style>`;
  const styled = svg.replace(/<\/svg>\s*$/, (end) => style + end);
  return make("img", { src: `data:image/svg+xml,${encodeURIComponent(styled)}`, alt: caption });
}

async function savePng(image: HTMLImageElement, name: string): Promise<void> {
  await image.decode();
  const [width, height] = [image.naturalWidth * PNG_SCALE, image.naturalHeight * PNG_SCALE];
  const canvas = make("canvas", { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  canvas.toBlob((png) => png && download(name, png));
}

function figure(picture: Picture, run: number, map: number, context: Context): HTMLElement {
  const [image, name] = [imageOf(picture, context.darkStyle), `${context.stem}-${map + 1}`];
  const saver = (format: string, onclick: () => void) => make("button", { onclick }, format);
  const savers = [
    saver("SVG", () => download(`${name}.svg`, new Blob([picture.svg], { type: "image/svg+xml" }))),
    saver("PNG", () => savePng(imageOf(picture), `${name}.png`)),
    saver("HPROF", () => context.saveHeap(run, map, `${name}.hprof`)),
  ];
  return make(
    "figure",
    {},
    make("div", { className: "scrolls", tabIndex: 0 }, image),
    make("figcaption", {}, context.words.saveAs, ...savers),
  );
}

function columns(result: Result, column: (run: Run, index: number) => HTMLElement): HTMLElement {
  const grid = make("div", { className: "columns" }, ...result.runs.map(column));
  grid.style.gridTemplateColumns = `repeat(${result.columns}, minmax(0, 1fr))`;
  return grid;
}

export function text(contents: string): HTMLElement {
  return make("pre", { className: "scrolls", tabIndex: 0 }, contents);
}

function output(run: Run): HTMLElement[] {
  const parts = run.output.map((it) =>
    make("span", { className: it.isError ? "error" : "" }, it.text),
  );
  return parts.length ? [make("pre", { className: "output scrolls", tabIndex: 0 }, ...parts)] : [];
}

export function figures(result: Result, context: Context): HTMLElement[] {
  const column = (run: Run, index: number) => {
    const drawn = run.figures.map((picture, map) => figure(picture, index, map, context));
    return make("section", {}, make("h2", {}, run.jvm), ...output(run), ...drawn);
  };
  return [columns(result, column)];
}

export function explanation(result: Result): HTMLElement[] {
  const differences = result.comparison ? [text(result.comparison)] : [];
  return [...differences, columns(result, (run) => text(run.explanation))];
}

/** One of the core's own pages, shut off from this one and its storage. */
export function page(html: string, title: string): HTMLIFrameElement {
  const frame = make("iframe", { title });
  frame.sandbox.add("allow-scripts", "allow-forms");
  frame.srcdoc = html;
  return frame;
}
