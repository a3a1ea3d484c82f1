// Shows one scene of a run at a time. All words and shapes come ready-made in the page's data.

/**
 * One state of the page. Its words are indices into `Play.texts`.
 * @typedef {object} Scene
 * @property {number} title
 * @property {number[]} notes
 * @property {number | null} gap What was left out before it.
 * @property {number | null} mark Its name in the list of places to go to.
 * @property {"op" | "line" | "gc"} kind
 * @property {[method: number, op: number] | null} op
 * @property {[width: number, height: number]} size
 * @property {number[]} figure Runs of shapes, each as its start and its length.
 * @property {number[]} kept The objects to outline.
 * @property {number} holders
 * @property {number} collections How many have begun.
 * @property {number} output How many pieces there are.
 * @property {number} column
 * @property {number[]} levels
 *
 * @typedef {[offset: number | null, text: string, line: number]} Op
 *
 * @typedef {object} Play
 * @property {Scene[]} scenes
 * @property {string[]} texts
 * @property {string[]} shapes SVG elements.
 * @property {number[][]} holders An object's name and what holds it, then the next object's.
 * @property {[isError: boolean, text: string][]} output
 * @property {{name: string, lines: string[]}[]} files
 * @property {{name: string, file: number, ops: Op[]}[]} methods
 * @property {{name: string, size: string, events: [collections: number, text: string][]}[]} lives
 * @property {number} columns
 */

(() => {
  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  const slider = /** @type {HTMLInputElement} */ (byId("slider"));
  const marks = /** @type {HTMLSelectElement} */ (byId("marks"));

  /** @type {Play} */
  const play = JSON.parse(byId("data").textContent ?? "");
  const { scenes, texts } = play;

  let current = 0;
  /** @type {string | null} */
  let picked = null;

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
    byId("notes").replaceChildren(...scene.notes.map((note) => element("li", texts[note])));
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

  function objectShapes() {
    return /** @type {SVGElement[]} */ ([...byId("shapes").querySelectorAll("[data-object]")]);
  }

  /** @param {Scene} scene */
  function showFigure(scene) {
    const [figure, [width, height]] = [byId("figure"), scene.size];
    const focused = document.activeElement?.getAttribute("data-object");
    const runs = pairs(scene.figure).map(([start, length]) =>
      play.shapes.slice(start, start + length),
    );
    byId("shapes").innerHTML = runs.flat().join("");
    figure.setAttribute("viewBox", `0 0 ${width} ${height}`);
    figure.style.setProperty("--width", `${width}px`);
    figure.style.setProperty("--height", `${height}px`);

    const kept = new Set(scene.kept.map((name) => texts[name]));
    const reachable = new Set();
    for (const shape of objectShapes()) {
      const name = shape.dataset.object ?? "";
      if (reachable.has(name)) continue;
      reachable.add(name);
      shape.classList.toggle("kept", kept.has(name));
      shape.setAttribute("tabindex", "0");
      shape.setAttribute("role", "button");
      shape.setAttribute("aria-label", name);
      if (name === focused) shape.focus({ preventScroll: true });
    }
  }

  /** @param {Scene} scene */
  function showLife(scene) {
    byId("life").hidden = picked === null;
    for (const shape of objectShapes().filter((it) => it.hasAttribute("role"))) {
      shape.setAttribute("aria-pressed", String(shape.dataset.object === picked));
    }
    const life = play.lives.find((it) => it.name === picked);
    const holder = pairs(play.holders[scene.holders] ?? []).find(
      ([name]) => texts[name] === picked,
    );
    byId("object").replaceChildren(`${picked ?? ""} `, element("small", life?.size ?? ""));
    byId("holder").textContent = holder ? texts[holder[1]] : "";
    byId("absent").hidden = holder !== undefined;
    const events = (life?.events ?? []).map(([collections, text]) =>
      element("li", text, collections > scene.collections ? "later" : ""),
    );
    byId("events").replaceChildren(...events);
  }

  /** @param {Scene} scene */
  function showChart(scene) {
    for (const cursor of document.querySelectorAll(".cursor")) {
      cursor.setAttribute("d", `M${scene.column + 0.5} 0v100`);
    }
    document.querySelectorAll(".reading").forEach((level, space) => {
      level.textContent = scene.size[0] > 0 ? texts[scene.levels[space]] : "";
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

  /** @type {Record<string, string>} */
  const keys = {
    Home: "first",
    End: "last",
    ArrowLeft: "backLine",
    ArrowRight: "nextLine",
    "Shift+ArrowLeft": "backOp",
    "Shift+ArrowRight": "nextOp",
    "[": "backGc",
    "]": "nextGc",
  };

  /** @param {number | undefined} index */
  function go(index) {
    if (index === undefined || !(index in scenes)) return;
    current = index;
    const scene = scenes[current];
    showCode();
    for (const show of [showStory, showOutput, showFigure, showLife, showChart]) show(scene);
    slider.value = String(current + 1);
    marks.value = scene.mark === null ? "" : String(current);
    byId("count").textContent = `${current + 1} / ${scenes.length}`;
    // A disabled button would lose the focus.
    for (const [id, move] of Object.entries(moves)) {
      byId(id).setAttribute("aria-disabled", String(move() === undefined));
    }
    remember();
  }

  /** @param {string | null} name */
  function pick(name) {
    picked = name;
    showLife(scenes[current]);
    remember();
  }

  /** @param {Event} event */
  function objectAt(event) {
    const shape = event.target instanceof Element ? event.target.closest("[data-object]") : null;
    return shape?.getAttribute("data-object") ?? null;
  }

  let pendingAddress = 0;

  /** Keeps the place in the address. Browsers limit how often that may change. */
  function remember() {
    clearTimeout(pendingAddress);
    pendingAddress = setTimeout(() => {
      const place = new URLSearchParams({ step: String(current + 1) });
      if (picked !== null) place.set("object", picked);
      history.replaceState(null, "", `#${place}`);
    }, 300);
  }

  function followAddress() {
    const place = new URLSearchParams(location.hash.slice(1));
    const step = Number(place.get("step")) - 1;
    picked = place.get("object");
    go(step in scenes ? step : 0);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.altKey || event.metaKey || event.ctrlKey || event.target === marks) return;
    const move = keys[`${event.shiftKey ? "Shift+" : ""}${event.key}`] ?? keys[event.key];
    if (move) {
      go(moves[move]());
    } else if (event.key === "Escape") {
      pick(null);
    } else if (["Enter", " "].includes(event.key) && objectAt(event) !== null) {
      pick(objectAt(event));
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {MouseEvent} event */
  function onChartClick(event) {
    const strip = event.target instanceof Element ? event.target.closest(".strip") : null;
    if (!strip) return;
    const { left, width } = strip.getBoundingClientRect();
    const column = Math.floor(((event.clientX - left) / width) * play.columns);
    go(seek(1, (scene) => scene.column >= column, 0));
  }

  for (const [id, move] of Object.entries(moves)) {
    byId(id).addEventListener("click", () => go(move()));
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
  window.addEventListener("hashchange", followAddress);
  followAddress();
})();
