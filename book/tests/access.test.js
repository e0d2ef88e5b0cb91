// Every page, with its folds open, under axe-core's audit and on a phone.
"use strict";

const assert = require("node:assert/strict");
const { test } = require("node:test");
const axe = require("axe-core");
const { launch, host, visit, pages } = require("./support");

const PHONE = { width: 375, height: 740 };
const DESK = { width: 1200, height: 900 };
const TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "best-practice"];
const SAMPLE = "chapter-1/tails.html";

const ready = Promise.all([launch(), host()]);

/** Waits for the fonts, and for the frames in which the page adapts to them. */
const settle = (page) =>
  page.evaluate(async () => {
    const frame = () => new Promise(requestAnimationFrame);
    await frame();
    await document.fonts.ready;
    await frame();
    await frame();
  });

async function unfold(page) {
  await page.evaluate(() => document.querySelectorAll("details").forEach((fold) => (fold.open = true)));
  await settle(page);
}

async function open(path, options) {
  const [browser, top] = await ready;
  const { page } = await visit(browser, top + path, { reducedMotion: "reduce", ...options });
  await unfold(page);
  return page;
}

/** What axe-core finds, one line for each element at fault. */
async function audit(page) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  return page.evaluate(async (runOnly) => {
    // A colour is judged once it has stopped changing.
    document.getAnimations().filter((each) => each instanceof CSSTransition).forEach((each) => each.finish());
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html.slice(0, 120)} ${node.failureSummary.replace(/\s+/g, " ")}`),
    );
  }, TAGS);
}

/** What sticks out of the screen with no way to scroll to it, and the figures that are not whole. */
const overflows = (page) =>
  page.evaluate(() => {
    const screen = document.documentElement.clientWidth;
    const faults = [];
    const look = (element) => {
      const { left, right, width } = element.getBoundingClientRect();
      const { overflowX, clipPath } = getComputedStyle(element);
      if (clipPath !== "none") return;
      if (width > 0 && (left < 0 || right > screen)) return faults.push(`sticks out: ${element.textContent.slice(0, 80)}`);
      if (overflowX !== "auto" && !element.matches("svg, .katex-base")) [...element.children].forEach(look);
    };
    look(document.querySelector("main"));
    for (const figure of document.querySelectorAll("main .mathia-figure")) {
      const { left, right } = figure.getBoundingClientRect();
      if (left < 0 || right > screen) faults.push(`not whole: ${figure.ariaLabel}`);
    }
    for (const frame of [document.documentElement, document.querySelector(".content")]) {
      if (frame.scrollWidth > frame.clientWidth) faults.push(`the page is ${frame.scrollWidth} px wide`);
    }
    return faults;
  });

/** Calls `examine` on every page, in two tabs, and gathers what it returns. */
async function survey(options, examine) {
  const [, top] = await ready;
  const waiting = pages();
  const faults = [];
  const work = async () => {
    const page = await open(SAMPLE, options);
    for (let path; (path = waiting.shift()); ) {
      await page.goto(top + path);
      await unfold(page);
      faults.push(...(await examine(page)).map((fault) => `${path}: ${fault}`));
    }
    await page.context().close();
  };
  await Promise.all([work(), work()]);
  return faults;
}

test("every page passes the audit on a desk, in the light theme", async () => {
  assert.deepEqual(await survey({ viewport: DESK, colorScheme: "light" }, audit), []);
});

test("every page fits 375 px, and passes the audit there in the dark theme", async () => {
  const examine = async (page) => [...(await overflows(page)), ...(await audit(page))];
  assert.deepEqual(await survey({ viewport: PHONE, colorScheme: "dark" }, examine), []);
});

test("the other themes, the menus and the search pass the audit", async () => {
  const page = await open(SAMPLE, { viewport: DESK });
  await page.keyboard.press("/");
  await page.keyboard.type("proxy");
  await page.locator("#mdbook-searchresults a").first().waitFor();
  for (const theme of ["light", "rust", "coal", "navy", "ayu"]) {
    await page.getByRole("button", { name: "Change theme" }).click();
    await page.locator(`#mdbook-theme-${theme}`).click();
    assert.deepEqual(await audit(page), [], theme);
    await page.keyboard.press("Escape");
  }
  await page.context().close();
});

test("the audit and the measure of overflow can fail", async () => {
  const page = await open("appendix-b/index.html", { viewport: PHONE });
  await page.evaluate(() =>
    document.querySelector("main").insertAdjacentHTML("beforeend", '<p style="width: 400px; color: #ccc">faint</p>'),
  );
  assert.match((await audit(page)).join("\n"), /^color-contrast: .*faint/m);
  assert.ok((await overflows(page)).includes("sticks out: faint"));
  await page.context().close();
});

test("a tap or a key enlarges a figure, and puts it back", async () => {
  const page = await open(SAMPLE, { viewport: PHONE, hasTouch: true });
  const dialog = page.getByRole("dialog", { name: "Enlarged figure" });
  await page.locator(".picture").first().tap();
  assert.equal((await dialog.locator("svg.mathia-figure").boundingBox()).width, 720);
  assert.deepEqual(await audit(page), []);
  await dialog.getByRole("button", { name: "Close" }).tap();
  await dialog.waitFor({ state: "detached" });

  const button = page.getByRole("button", { name: "Enlarge" }).first();
  await button.press("Enter");
  await page.keyboard.press("ArrowRight");
  await page.waitForFunction(() => document.querySelector(".enlarged .view").scrollLeft > 0);
  await page.keyboard.press("Escape");
  await dialog.waitFor({ state: "detached" });
  assert.ok(await button.evaluate((element) => element === document.activeElement));
  await page.context().close();
});

test("a long formula breaks between its clauses, and loses nothing", async () => {
  const page = await open(SAMPLE, { viewport: DESK });
  const formula = page.locator("#lemma-1\\.6 .katex-display");
  const measure = () =>
    formula.evaluate((e) => ({ text: e.textContent, height: e.clientHeight, scrolls: e.scrollWidth > e.clientWidth }));
  const wide = await measure();
  await page.setViewportSize(PHONE);
  await page.reload();
  await settle(page);
  const narrow = await measure();
  assert.equal(narrow.text, wide.text);
  assert.ok(narrow.height > wide.height && !narrow.scrolls);
  assert.equal(await formula.locator(".phrases > .phrase").count(), 3);
  await page.context().close();
});

test("the keyboard opens the contents, and scrolls code without turning the page", async () => {
  const page = await open(SAMPLE, { viewport: PHONE });
  const code = page.locator("pre > code[tabindex]").first();
  await code.press("ArrowRight");
  await page.waitForFunction(() => document.activeElement.scrollLeft > 0);
  assert.ok(page.url().endsWith(SAMPLE));
  await page.getByRole("button", { name: "Table of contents", expanded: false }).press("Enter");
  await page.getByRole("button", { name: "Table of contents", expanded: true }).waitFor();
  await page.getByRole("navigation", { name: "Table of contents" }).getByRole("link", { name: "Preface" }).waitFor();
  await page.context().close();
});

test("a page prints dark on white with its proofs open, and is then as it was", async () => {
  const [browser, top] = await ready;
  const { page } = await visit(browser, top + SAMPLE, { colorScheme: "dark" });
  const stateAfter = (event) =>
    page.evaluate((name) => {
      dispatchEvent(new Event(name));
      const [proof, check] = [".proof", ".check"].map((kind) => document.querySelector(kind).open);
      return { isDark: document.documentElement.matches(".navy"), proof, check };
    }, event);
  assert.deepEqual(await stateAfter("beforeprint"), { isDark: false, proof: true, check: false });
  assert.deepEqual(await stateAfter("afterprint"), { isDark: true, proof: false, check: false });
  await page.context().close();
});
