// Shows one scene of a run at a time. All words and shapes come ready-made in the page's data.

/**
 * One state of the page. Its words are indices into `Play.texts`.
 * @typedef {object} Scene
 * @property {number} title
 * @property {[text: number, isFailure: boolean][]} notes
 * @property {number | null} gap What was left out before it.
 * @property {number | null} mark Its name in the list of places to go to.
 * @property {"op" | "line" | "gc"} kind
 * @property {[method: number, op: number] | null} op
 * @property {number[]} figures For each layout, an index into `Play.figures`.
 * @property {number[]} kept The names of what to outline.
 * @property {number[]} dead The names of what to show as dead.
 * @property {number} subjects An index into `Play.subjects`.
 * @property {number} time Compares with the times in `Play.lives`.
 * @property {number} output How many pieces there are.
 * @property {number} x Its place in the chart.
 * @property {number} allocated
 * @property {number[]} levels One for each strip of the chart.
 *
 * @typedef {[offset: number | null, text: string, line: number]} Op
 * @typedef {[name: number, size: number, holder: number, life: number]} Subject
 *
 * @typedef {object} Play
 * @property {Scene[]} scenes
 * @property {string[]} texts
 * @property {string} view The one to start with.
 * @property {string[]} layouts The view of each, from the narrowest.
 * @property {number[][]} figures A width, a height, then each run of shapes' start and length.
 * @property {number[][]} shapes An index into `patterns`, then the numbers to fill in.
 * @property {string[][]} patterns An SVG element, cut where its numbers stand.
 * @property {Subject[][]} subjects The objects and groups that can be picked.
 * @property {[isError: boolean, text: string][]} output
 * @property {{name: string, lines: string[]}[]} files
 * @property {{name: string, file: number, ops: Op[]}[]} methods
 * @property {[time: number, text: number][][]} lives
 */

(() => {
  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const slider = /** @type {HTMLInputElement} */ (byId("slider"));
  const marks = /** @type {HTMLSelectElement} */ (byId("marks"));

  /** @type {Play} */
  const play = JSON.parse(byId("data").textContent ?? "");
  const { scenes, texts } = play;

  const ZOOMS = [1, 1.25, 1.5, 2, 3];
  /** A figure grows by itself to fill its pane, until it would show less than this height. */
  const ROOMY_HEIGHT = 480;
  const LARGEST_GROWTH = 1.75;
  const SCROLL_BAR = 17;
  /** To scroll this far for the widest figure is better than a phone's column on a laptop. */
  const OVERHANG = 100;
  /** What stays free around a shape that is scrolled to. */
  const MARGIN = 16;

  /** Each layout, with the room that its largest figure needs. So the scale holds through a run. */
  const layouts = play.layouts.map((view, index) => {
    const figures = scenes.map((scene) => play.figures[scene.figures[index]] ?? [1, 1]);
    const [width, height] = [0, 1].map((side) => Math.max(...figures.map((it) => it[side])));
    return { index, view, width, height };
  });

  let current = 0;
  /** @type {string | null} */
  let picked = null;
  let view = play.view;
  let zoom = 0;
  /**
   * The shapes on show.
   * @type {Set<number>}
   */
  let drawn = new Set();

  /**
   * @param {string} tag
   * @param {string} text
   * @param {string} [className]
   */
  function element(tag, text, className = "") {
    return Object.assign(document.createElement(tag), { textContent: text, className });
  }

  /**
   * Fills a pane unless it shows that listing already, and marks one row in it.
   * @param {HTMLElement} pane
   * @param {number} listing
   * @param {() => [label: number | null, text: string][]} rows
   * @param {number} marked
   */
  function showRows(pane, listing, rows, marked) {
    if (pane.dataset.listing !== String(listing)) {
      pane.dataset.listing = String(listing);
      pane.replaceChildren();
      for (const [label, text] of rows()) {
        const row = pane.appendChild(element("div", text));
        row.dataset.label = String(label ?? "");
      }
    }
    const row = pane.children[marked];
    if (row instanceof HTMLElement) {
      row.setAttribute("aria-current", "step");
      const [top, margin] = [row.offsetTop - pane.scrollTop, row.offsetHeight];
      if (top < margin || top > pane.clientHeight - 2 * margin) {
        pane.scrollTop = row.offsetTop - pane.clientHeight / 3;
      }
    }
  }

  /** A scene without an op leaves the code of the nearest one before it on show. */
  function showCode() {
    for (const row of document.querySelectorAll("[aria-current]")) {
      row.removeAttribute("aria-current");
    }
    const place = scenes[seek(-1, (scene) => scene.op !== null, current) ?? 0].op;
    if (!place) return;
    const method = play.methods[place[0]];
    const file = play.files[method.file];
    const op = scenes[current].op ? place[1] : -1;
    byId("file").textContent = file.name;
    byId("method").textContent = method.name;
    const line = (method.ops[op]?.[2] ?? 0) - 1;
    showRows(byId("source"), method.file, () => file.lines.map((it, at) => [at + 1, it]), line);
    showRows(byId("ops"), place[0], () => method.ops.map(([offset, it]) => [offset, it]), op);
  }

  /** @param {Scene} scene */
  function showStory(scene) {
    byId("title").textContent = texts[scene.title];
    byId("gap").textContent = scene.gap === null ? "" : texts[scene.gap];
    const notes = scene.notes.map(([note, fails]) =>
      element("li", texts[note], fails ? "error" : ""),
    );
    byId("notes").replaceChildren(...notes);
    byId("story").scrollTop = 0;
  }

  /** @param {Scene} scene */
  function showOutput(scene) {
    const pane = byId("output");
    if (pane.childElementCount === scene.output) return;
    while (pane.childElementCount > scene.output) pane.lastChild?.remove();
    for (const [isError, text] of play.output.slice(pane.childElementCount, scene.output)) {
      pane.append(element("span", text, isError ? "error" : ""));
    }
    pane.scrollTop = pane.scrollHeight;
  }

  /** The first shape of each object or group, which stands for it. */
  function boxes() {
    const shapes = /** @type {NodeListOf<SVGElement>} */ (
      byId("shapes").querySelectorAll("[data-object]")
    );
    /** @type {Map<string, SVGElement>} */
    const byName = new Map();
    for (const shape of shapes) {
      const name = shape.dataset.object ?? "";
      if (!byName.has(name)) byName.set(name, shape);
    }
    return byName;
  }

  /** The widest layout of the view that fits, and its scale. That is never below 1. */
  function fit() {
    // The panel and the scroll bars come and go, so they don't count.
    const pane = byId("memory-pane");
    const width = pane.offsetWidth - SCROLL_BAR;
    const height = pane.offsetHeight - byId("bar").offsetHeight - SCROLL_BAR;
    const [narrow, wide] = layouts.filter((it) => it.view === view);
    const room = Math.min(width / wide.width, height / Math.min(wide.height, ROOMY_HEIGHT));
    const scale = Math.max(1, Math.min(room, LARGEST_GROWTH)) * ZOOMS[zoom];
    const overhang = width >= 2 * narrow.width ? OVERHANG : 0;
    const fits = Math.floor(wide.width * scale) <= width + overhang;
    return { layout: (fits ? wide : narrow).index, scale };
  }

  /** @param {number} shape */
  function markup(shape) {
    const [pattern, ...numbers] = play.shapes[shape];
    return play.patterns[pattern].map((piece, at) => piece + (numbers[at] ?? "")).join("");
  }

  /**
   * Gives the shapes that are new.
   * @param {Scene} scene
   */
  function showFigure(scene) {
    const { layout, scale } = fit();
    const [width = 0, height = 0, ...runs] = play.figures[scene.figures[layout]] ?? [];
    const shapes = pairs(runs).flatMap(([start, length]) =>
      Array.from({ length }, (_, at) => start + at),
    );
    const focused = document.activeElement?.getAttribute("data-object");
    byId("shapes").innerHTML = shapes.map(markup).join("");
    byId("empty").hidden = shapes.length > 0;
    byId("figure").setAttribute("viewBox", `0 0 ${width} ${height}`);
    byId("figure").setAttribute("width", String(width * scale));
    byId("figure").setAttribute("height", String(height * scale));

    const [kept, dead] = [scene.kept, scene.dead].map((names) => names.map((it) => texts[it]));
    for (const [name, box] of boxes()) {
      box.classList.toggle("kept", kept.includes(name));
      box.classList.toggle("dead", dead.includes(name));
      box.setAttribute("tabindex", "0");
      box.setAttribute("role", "button");
      box.setAttribute("aria-label", name);
      if (name === focused) box.focus({ preventScroll: true });
    }
    const fresh = [...byId("shapes").children].filter((_, at) => !drawn.has(shapes[at]));
    drawn = new Set(shapes);
    return fresh;
  }

  /**
   * Scrolls as little as it can to show the shapes, or the first few if they don't all fit.
   * @param {Element[]} shapes
   */
  function reveal(shapes) {
    const canvas = byId("canvas");
    const { left, top } = canvas.getBoundingClientRect();
    /** @param {number} start @param {number} end @param {number} room */
    const shift = (start, end, room) => Math.min(start - MARGIN, Math.max(0, end + MARGIN - room));
    let [x, y] = [0, 0];
    // The first comes last, so that it has the last word.
    for (const box of shapes.map((it) => it.getBoundingClientRect()).reverse()) {
      x += shift(box.left - left - x, box.right - left - x, canvas.clientWidth);
      y += shift(box.top - top - y, box.bottom - top - y, canvas.clientHeight);
    }
    canvas.scrollBy(x, y);
  }

  /**
   * Shows what is picked, or else what is outlined, or else what has changed.
   * @param {Element[]} fresh
   */
  function revealNews(fresh) {
    /** @param {string} selector */
    const all = (selector) => [...byId("shapes").querySelectorAll(selector)];
    const objects = fresh.filter((it) => it.matches("[data-object]"));
    const words = fresh.filter((it) => it.matches("text"));
    const living = objects.filter((it) => it.matches(".card:not(.garbage)"));
    const choices = [all('[aria-pressed="true"]'), all(".kept, .dead"), living, objects, words];
    reveal(choices.find((shapes) => shapes.length > 0) ?? []);
  }

  /**
   * What a scene knows of the picked object or group.
   * @param {Scene} scene
   */
  function subjectIn(scene) {
    return play.subjects[scene.subjects]?.find(([name]) => texts[name] === picked);
  }

  /** @param {Scene} scene */
  function showLife(scene) {
    byId("life").hidden = picked === null;
    for (const [name, box] of boxes()) box.setAttribute("aria-pressed", String(name === picked));
    if (picked === null) return;
    const here = subjectIn(scene);
    const elsewhere = () => play.subjects.flat().find(([name]) => texts[name] === picked);
    const [, size, holder, life] = here ?? elsewhere() ?? [-1, -1, -1, -1];
    byId("object").replaceChildren(`${picked} `, element("small", here ? texts[size] : ""));
    byId("holder").textContent = here ? texts[holder] : "";
    byId("absent").hidden = here !== undefined || boxes().has(picked);
    const events = (play.lives[life] ?? []).map(([time, text]) =>
      element("li", texts[text], time > scene.time ? "later" : ""),
    );
    byId("events").replaceChildren(...events);
  }

  /** @param {Scene} scene */
  function showChart(scene) {
    for (const cursor of document.querySelectorAll(".cursor")) {
      cursor.setAttribute("d", `M${scene.x} 0v100`);
    }
    byId("allocated").textContent = scene.levels.length > 0 ? texts[scene.allocated] : "";
    document.querySelectorAll(".reading").forEach((level, strip) => {
      level.textContent = texts[scene.levels[strip]] ?? "";
    });
  }

  /** @param {number[]} list */
  function pairs(list) {
    return list.flatMap((first, at) => (at % 2 === 0 ? [[first, list[at + 1]]] : []));
  }

  /**
   * The nearest scene in one direction that passes the test.
   * @param {1 | -1} direction
   * @param {(scene: Scene) => boolean} test
   */
  function seek(direction, test, from = current + direction) {
    for (let at = from; at in scenes; at += direction) {
      if (test(scenes[at])) return at;
    }
    return undefined;
  }

  /**
   * Where each button leads, if anywhere.
   * @type {Record<string, () => number | undefined>}
   */
  const moves = {
    first: () => (current > 0 ? 0 : undefined),
    last: () => (current < scenes.length - 1 ? scenes.length - 1 : undefined),
    backLine: () => seek(-1, (scene) => scene.kind !== "op"),
    nextLine: () => seek(1, (scene) => scene.kind !== "op"),
    backOp: () => seek(-1, () => true),
    nextOp: () => seek(1, () => true),
    backGc: () => seek(-1, (scene) => scene.kind === "gc"),
    nextGc: () => seek(1, (scene) => scene.kind === "gc"),
  };

  /**
   * What each button that changes the figure's look does.
   * @type {Record<string, () => void>}
   */
  const adjustments = {
    smaller: () => {
      zoom = Math.max(zoom - 1, 0);
    },
    larger: () => {
      zoom = Math.min(zoom + 1, ZOOMS.length - 1);
    },
    enlarge: () => document.body.classList.toggle("enlarged"),
  };

  /** @type {Record<string, string>} */
  const keys = {
    Home: "#first",
    End: "#last",
    ArrowLeft: "#backLine",
    ArrowRight: "#nextLine",
    "Shift+ArrowLeft": "#backOp",
    "Shift+ArrowRight": "#nextOp",
    "[": "#backGc",
    "]": "#nextGc",
    "-": "#smaller",
    "+": "#larger",
    "=": "#larger",
    f: "#enlarge",
    v: '[data-view][aria-pressed="false"]',
    Escape: "#close",
  };

  function showControls() {
    slider.value = String(current + 1);
    marks.value = scenes[current].mark === null ? "" : String(current);
    byId("count").textContent = `${current + 1} / ${scenes.length}`;
    // A disabled button would lose the focus.
    for (const [id, move] of Object.entries(moves)) {
      byId(id).setAttribute("aria-disabled", String(move() === undefined));
    }
    byId("smaller").setAttribute("aria-disabled", String(zoom === 0));
    byId("larger").setAttribute("aria-disabled", String(zoom === ZOOMS.length - 1));
    byId("enlarge").setAttribute("aria-pressed", String(document.body.matches(".enlarged")));
    for (const button of document.querySelectorAll("[data-view]")) {
      button.setAttribute("aria-pressed", String(button.getAttribute("data-view") === view));
    }
    document.body.classList.toggle("objects", view === "objects");
  }

  function show() {
    const scene = scenes[current];
    showControls();
    showCode();
    for (const showPart of [showStory, showOutput, showChart]) showPart(scene);
    const fresh = showFigure(scene);
    showLife(scene);
    revealNews(fresh);
  }

  /** @param {number | undefined} index */
  function go(index) {
    if (index === undefined || !(index in scenes)) return;
    current = index;
    show();
    announce();
  }

  /** @param {string | null} name */
  function pick(name) {
    picked = name;
    go(current);
  }

  /** @param {Event} event */
  function objectAt(event) {
    const shape = event.target instanceof Element ? event.target.closest("[data-object]") : null;
    return shape?.getAttribute("data-object") ?? null;
  }

  let pendingAddress = 0;

  /** Tells the page around this one where the reader is, and keeps that in the address. */
  function announce() {
    const { op } = scenes[current];
    const line = op && play.methods[op[0]].ops[op[1]][2];
    const place = { step: current + 1, steps: scenes.length, line, object: picked, view };
    if (parent !== window) parent.postMessage({ jmem: "step", ...place }, "*");

    const fragment = new URLSearchParams({ step: String(place.step) });
    if (picked !== null) fragment.set("object", picked);
    if (view !== play.view) fragment.set("view", view);
    // Browsers limit how often the address may change. In a frame, only a whole one will do.
    clearTimeout(pendingAddress);
    pendingAddress = setTimeout(() => {
      history.replaceState(null, "", `${location.href.split("#")[0]}#${fragment}`);
    }, 300);
  }

  /**
   * What is left out stays as it is. A step past the end is the last one.
   * @param {{step?: unknown, object?: unknown, view?: unknown}} place
   */
  function goTo(place) {
    if (place.object !== undefined) picked = typeof place.object === "string" ? place.object : null;
    view = play.layouts.find((it) => it === place.view) ?? view;
    const step = Math.min(Number(place.step), scenes.length) - 1;
    go(step in scenes ? step : current);
  }

  function followAddress() {
    const fragment = new URLSearchParams(location.hash.slice(1));
    goTo({ step: 1, object: null, view: play.view, ...Object.fromEntries(fragment) });
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.altKey || event.metaKey || event.ctrlKey) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const selector = keys[`${event.shiftKey ? "Shift+" : ""}${key}`] ?? keys[key];
    if (selector) {
      /** @type {HTMLElement} */ (document.querySelector(selector)).click();
    } else if (["Enter", " "].includes(key) && objectAt(event) !== null) {
      pick(objectAt(event));
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {MouseEvent} event */
  function onChartClick(event) {
    const strip = event.target instanceof Element ? event.target.closest(".strip") : null;
    if (!(strip instanceof SVGSVGElement)) return;
    const { left, width } = strip.getBoundingClientRect();
    const x = ((event.clientX - left) / width) * strip.viewBox.baseVal.width;
    const distances = scenes.map((scene) => Math.abs(scene.x - x));
    go(distances.indexOf(Math.min(...distances)));
  }

  for (const [id, move] of Object.entries(moves)) {
    byId(id).addEventListener("click", () => go(move()));
  }
  for (const [id, adjust] of Object.entries(adjustments)) {
    byId(id).addEventListener("click", () => {
      adjust();
      show();
    });
  }
  for (const button of document.querySelectorAll("[data-view]")) {
    button.addEventListener("click", () => goTo({ view: button.getAttribute("data-view") }));
  }
  for (const button of document.querySelectorAll("[data-scene]")) {
    button.addEventListener("click", () => go(Number(button.getAttribute("data-scene"))));
  }
  scenes.forEach((scene, index) => {
    if (scene.mark !== null) marks.add(new Option(texts[scene.mark], String(index)));
  });
  slider.max = String(scenes.length);
  slider.addEventListener("input", () => go(slider.valueAsNumber - 1));
  marks.addEventListener("change", () => go(Number.parseInt(marks.value, 10)));
  byId("figure").addEventListener("click", (event) => pick(objectAt(event)));
  byId("close").addEventListener("click", () => pick(null));
  byId("chart").addEventListener("click", onChartClick);
  document.addEventListener("keydown", onKey);
  window.addEventListener("resize", show);
  window.addEventListener("hashchange", followAddress);
  window.addEventListener("message", ({ source, data }) => {
    if (source === parent && data?.jmem === "go") goTo(data);
  });
  followAddress();
})();
