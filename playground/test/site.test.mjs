// The site, driven as a student would drive it, in Chromium and in Firefox.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { launch, serve } from "./support.mjs";

const link = (work) => `#${new URLSearchParams(work)}`;

for (const name of ["chromium", "firefox"]) {
  describe(name, () => {
    let browser;
    before(async () => {
      browser = await launch(name);
    });
    after(() => browser.close());

    /** Opens the site at an origin of its own, so with nothing stored. */
    async function visit(t, fragment = "", width = 1280) {
      const [site, page] = [await serve(), await browser.newPage()];
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      t.after(async () => {
        await page.close();
        site.close();
        assert.deepEqual(faults, []);
      });
      await page.setViewport({ width, height: 720 });
      await page.goto(site.address + fragment);
      const has = (selector, text) =>
        [...document.querySelectorAll(selector)].some((it) => it.textContent.includes(text));
      const shows = (selector, text = "") =>
        page.waitForFunction(has, { polling: 20 }, selector, text);
      const type = async (text) => {
        await page.click(".cm-content");
        await page.keyboard.down("Control");
        await page.keyboard.press("a");
        await page.keyboard.up("Control");
        await page.keyboard.type(text);
      };
      return { site, page, shows, type };
    }

    test("a first visit shows a lesson's figure, and asks no other host for anything", async (t) => {
      const { site, page, shows } = await visit(t);
      await shows("figure img");
      const asked = await page.evaluate(() =>
        performance.getEntriesByType("resource").map((it) => it.name),
      );
      assert(asked.length > 3 && asked.every((it) => it.startsWith(site.address)), String(asked));
      await page.select("#language", "zh-CN");
      await page.click("#tabs label:nth-child(2)");
      await shows("#pane pre", "堆");
    });

    test("an error is underlined while typing, and work survives a reload without a server", async (t) => {
      const { site, page, shows, type } = await visit(t);
      await shows("figure img");
      await type("System.out.println(six);");
      await shows(".cm-lintRange-error", "six");
      await shows("#diagnostics", "cannot find");
      await type("System.out.println(6 * 7);");
      await shows(".output", "42");
      await page.waitForFunction(() => navigator.serviceWorker.controller, { polling: 50 });
      site.close();
      await page.reload();
      await shows(".output", "42");
      await page.select(
        "#lesson",
        await page.$eval("#lesson optgroup:last-child option", (it) => it.value),
      );
      await shows("#lesson optgroup[label='Your work'] option", ".jmem");
    });

    test("an endless loop leaves the page alive, and can be stopped or edited away", async (t) => {
      const { page, shows, type } = await visit(t, link({ code: "while (true) {}" }));
      await shows("#status", "Running");
      await page.click("#stop");
      await shows("#status", "Stopped");
      await page.click("#again");
      await shows("#status", "Running");
      await type("System.out.println(5 + 6);");
      await shows(".output", "11");
    });

    test("two releases stand side by side", async (t) => {
      const code =
        'String s = new StringBuilder("a").append(1).toString(); System.out.println(s.intern() == s);';
      const { page, shows } = await visit(t, link({ code, jdk: "6", beside: "8" }));
      await shows(".columns > :nth-child(1) .output", "false");
      await shows(".columns > :nth-child(2) .output", "true");
      const tops = await page.$$eval(".columns > *", (all) => all.map((it) => it.offsetTop));
      assert.equal(tops[0], tops[1]);
    });

    test("a link holds the lesson and its step", async (t) => {
      const code = "int a = 1;\nint b = 2;\nint c = a + b;\nint d = c;";
      const { page, shows } = await visit(t, link({ code, tab: "stepper", step: "3" }));
      await shows("iframe");
      const isAt = (step) => sessionStorage.jmem.includes(`step=${step}`);
      const frame = await (await page.$("iframe")).contentFrame();
      await frame.waitForSelector("svg");
      await page.evaluate(() =>
        document.querySelector("iframe").contentWindow.postMessage({ jmem: "go", step: 4 }, "*"),
      );
      await page.waitForFunction(isAt, { polling: 20 }, 4);
      await page.click("#share");
      const shared = new URLSearchParams(await page.evaluate(() => location.hash.slice(1)));
      assert.deepEqual(Object.fromEntries(shared), { code, tab: "stepper", step: "4" });
    });

    test("a link's text is only ever text", async (t) => {
      const markup = "</script></svg><img src=x onerror=parent.postMessage(1,'*')><b id=made>";
      const code = `---\ntitle: "${markup}"\n---\nString s = "${markup}"; System.out.println(s); snapshot "${markup}"; ask "${markup}" s;`;
      const { page, shows } = await visit(t, link({ code, name: `${markup}.jmem`, tab: markup }));
      await shows("figure img");
      assert.equal(await page.$eval("figure img", (it) => it.decode().then(() => it.alt)), markup);
      await shows(".output", markup);
      assert.equal(await page.$("#made"), null);
      for (const [tab, title] of [
        [3, "Step through"],
        [4, "Questions"],
      ]) {
        await page.click(`#tabs label:nth-child(${tab})`);
        await shows(`iframe[title='${title}']`);
        const makes = (frame) =>
          new DOMParser().parseFromString(frame.srcdoc, "text/html").querySelector("#made");
        assert.equal(await page.$eval("iframe", makes), null);
      }
    });

    test("a figure saves as SVG and PNG, and its heap as HPROF", async (t) => {
      const { page, shows } = await visit(t, link({ code: "int[] a = {1};", name: "A.jmem" }));
      await shows("figure img");
      await page.evaluate(() => {
        const [blobs, address] = [[], URL.createObjectURL];
        URL.createObjectURL = (blob) => address(blobs[blobs.push(blob) - 1]);
        window.saved = {};
        HTMLAnchorElement.prototype.click = async function () {
          window.saved[this.download] = await blobs.at(-1).slice(0, 12).text();
        };
      });
      for (const button of await page.$$("figure button")) await button.click();
      await page.waitForFunction(() => Object.keys(window.saved).length === 3, { polling: 20 });
      const saved = await page.evaluate(() => window.saved);
      assert.match(saved["A-1.svg"], /^<svg/);
      assert.match(saved["A-1.png"], /^.PNG/);
      assert.equal(saved["A-1.hprof"], "JAVA PROFILE");
    });

    test("on a phone nothing is wider than the screen, and the keyboard reaches the tabs", async (t) => {
      const { page, shows } = await visit(t, link({ code: 'ask "Sum?" 1 + 2;' }), 390);
      await shows("figure img");
      assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      await page.focus(".cm-content");
      await page.keyboard.press("Escape");
      for (let presses = 0; presses < 4 && !(await page.$("#tabs :focus")); presses++) {
        await page.keyboard.press("Tab");
      }
      await page.keyboard.press("ArrowRight");
      await shows("#pane pre", "heap");
    });
  });
}
