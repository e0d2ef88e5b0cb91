// Previews, search, the index, downloads, the list of checks and the links of a page.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { site, launch, host, visit } = require("./support.js");

const ready = Promise.all([launch(), host()]);
const PHONE = { viewport: { width: 375, height: 600 } };

/** Opens a page for the length of a test, which fails if the page has had any trouble. */
async function open(t, file, { isLocal = false, ...options } = {}) {
  const [browser, top] = await ready;
  const { page, troubles } = await visit(browser, (isLocal ? `${pathToFileURL(site)}/` : top) + file, options);
  t.after(async () => {
    await page.context().close();
    assert.deepEqual(troubles, []);
  });
  return page;
}

const linkTo = (page, id) => page.locator(`main a[data-preview][href$="#${id}"]:visible`).first();
const contentOf = async (download) => fs.readFileSync(await download.path(), "utf8");
async function download(page, link) {
  const [file] = await Promise.all([page.waitForEvent("download"), link.click()]);
  return { name: file.suggestedFilename(), text: await contentOf(file) };
}

for (const isLocal of [false, true]) {
  test(`hovering previews a result of another page, ${isLocal ? "from the disk" : "on a host"}`, async (t) => {
    const page = await open(t, "chapter-1/tails.html", { isLocal });
    const preview = page.getByRole("note");
    await linkTo(page, "lemma-1.2").hover();
    assert.match(await preview.innerText(), /^Lemma 1\.2 \(Independent sums\)/);
    assert.ok(await preview.locator(".katex-display").isVisible());
    assert.equal(await preview.locator("[id]").count(), 0);

    // With the clock in hand, every delay can be run out at once.
    await page.clock.install();
    await preview.hover();
    await page.clock.runFor(5000);
    assert.ok(await preview.isVisible());
    await page.mouse.move(0, 0);
    await preview.waitFor({ state: "detached" });
  });
}

test("focus previews an equation, and Escape dismisses it without moving the focus", async (t) => {
  const page = await open(t, "chapter-1/tails.html");
  const [link, preview] = [linkTo(page, "equation-1.1"), page.getByRole("note")];
  await link.focus();
  assert.match(await preview.locator(".katex-tag").innerText(), /1\.1/);
  assert.equal(await link.getAttribute("aria-describedby"), await preview.getAttribute("id"));
  await page.keyboard.press("Escape");
  assert.equal(await preview.count(), 0);
  assert.ok(await link.evaluate((it) => it === document.activeElement && !it.hasAttribute("aria-describedby")));
});

test("a figure's preview has its picture and caption, and no code", async (t) => {
  const page = await open(t, "chapter-7/interpreting.html");
  await page.locator('main a[data-preview*="-figure-"]:visible').first().focus();
  const preview = page.getByRole("note");
  assert.match(await preview.locator("figcaption").innerText(), /^Figure 7\.\d/);
  assert.deepEqual([await preview.locator(".picture").count(), await preview.locator("pre").count()], [1, 0]);
});

test("on a phone, every preview of a page stays on screen and clear of its link", async (t) => {
  const page = await open(t, "chapter-8/recovery.html", PHONE);
  const links = await page.locator("main a[data-preview]:visible").all();
  assert.ok(links.length > 10);
  for (const link of links) {
    await link.focus();
    await link.and(page.locator("[aria-describedby]")).waitFor();
    await page.evaluate(() => document.fonts.ready.then(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))));
    const [box, own] = [await page.getByRole("note").boundingBox(), await link.boundingBox()];
    assert.ok(box.x >= 0 && box.y >= 0 && box.x + box.width <= 375 && box.y + box.height <= 600, JSON.stringify(box));
    assert.ok(box.y >= own.y + own.height || box.y + box.height <= own.y);
  }
});

test("a tap follows the link, and loads no preview", async (t) => {
  const page = await open(t, "chapter-1/tails.html", { ...PHONE, hasTouch: true, isMobile: true });
  await page.clock.install();
  await linkTo(page, "equation-1.1").tap();
  await page.waitForURL(/#equation-1\.1$/);
  await page.clock.runFor(5000);
  assert.equal(await page.locator('script[src*="previews/"]').count(), 0);
});

/** What a student types, and the id to which the first result must lead. */
const QUERIES = {
  "Davis-Kahan": "theorem-6.4",
  "Davis–Kahan": "theorem-6.4",
  "davis kahan theorem": "theorem-6.4",
  "davis kah": "theorem-6.4",
  "theorem 6.4": "theorem-6.4",
  "Thm 6.4": "theorem-6.4",
  "lemma 6.4": "theorem-6.4",
  "proof of theorem 6.4": "theorem-6.4-proof",
  "section 1.2": "section-1.2.1",
  "section 6.4": "section-6.4",
  "Lemma 1.3": "lemma-1.3",
  "lemma 4.1": "lemma-4.1",
  "lemma b.2": "lemma-b.2",
  "(3.13)": "equation-3.13",
  "eq. 3.13": "equation-3.13",
  "figure 7.2": "figure-7.2",
  "Figure 3.B": "figure-3.b",
  "chapter 4": "chapter-4",
  "appendix a": "appendix-a",
  hoeffding: "corollary-1.5",
  "Hoeffding’s lemma": "lemma-1.1",
  "hoeffdings inequality": "corollary-1.5",
  holder: "term-beta-l-holder",
  Hölder: "term-beta-l-holder",
  subgaussian: "topic-1.2.1-sub-gaussian",
  "what is a sub-Gaussian variable?": "topic-1.2.1-sub-gaussian",
  "median of means": "alg-median-of-means",
  "markov inequality": "term-markov-inequality",
  "kullback leibler": "alg-kl-divergence",
  "KL divergence": "alg-kl-divergence",
  SVD: "theorem-5.2",
  UCB: "alg-ucb-fixed-horizon",
  "eckart young": "theorem-5.9",
  pseudoinverse: "alg-pseudo-inverse",
  kmeans: "term-k-means",
  KKT: "lemma-c.1",
  "generalized weyl": "theorem-6.2",
  "least squares": "term-least-squares",
  heptathlon: "section-7.2",
};

async function search(page, query) {
  await page.locator("#mdbook-searchbar").fill(query);
  await page.getByText(`for '${query}'`).waitFor();
  return page.locator("#mdbook-searchresults a");
}

test("a search puts the thing itself first", async (t) => {
  const page = await open(t, "preface/index.html");
  await page.keyboard.press("/");
  const found = {};
  for (const query of Object.keys(QUERIES)) {
    found[query] = await (await search(page, query)).evaluateAll((links) => links[0]?.hash.slice(1));
  }
  assert.deepEqual(found, QUERIES);
  for (const query of ["zzzz", "<img src=x>", "(", "constructor __proto__"]) {
    assert.equal(await (await search(page, query)).count(), 0, query);
  }
});

test("a result opens its fold, also from the disk and for a query in the address", async (t) => {
  const page = await open(t, "chapter-3/index.html?search=proof+of+lemma+1.3", { isLocal: true });
  await page.getByRole("link", { name: "Proof of Lemma 1.3" }).waitFor();
  await page.keyboard.press("Enter");
  await page.waitForURL(/tails\.html#lemma-1\.3-proof$/);
  assert.ok(await page.getByText("The exponent is a parabola").isVisible());
});

test("words that only a fold holds are found, marked and unfolded", async (t) => {
  const page = await open(t, "preface/index.html");
  await page.keyboard.press("/");
  await (await search(page, "exponent is a parabola")).and(page.locator('[href*="tails.html"]')).first().click();
  await page.waitForURL(/highlight=exponent%20parabola#/);
  assert.ok(await page.locator('[id="lemma-1.3-proof"] mark', { hasText: "parabola" }).isVisible());
  assert.equal(await page.locator('[id="corollary-1.4-proof"]').getAttribute("open"), null);
});

test("the index is alphabetical, and leads to the very words of a definition", async (t) => {
  const page = await open(t, "reference/terms.html");
  const entries = await page.locator(".entries > li").evaluateAll((items) => items.map((it) => it.firstChild.data.replace(/, $/, "")));
  const some = ["Hoeffding’s inequality", "Hölder function", "Horizon", "K-means", "Kernel predictor", "Wald’s identity"];
  assert.deepEqual(entries.filter((entry) => some.includes(entry)), some);
  await page.locator(".entries > li", { hasText: /^Union bound/ }).getByRole("link").click();
  await page.waitForURL(/chapter-1\/tails\.html#/);
  assert.equal(await page.locator(":target + strong:visible").innerText(), "union bound");
});

test("a figure downloads as it stands, in a file that opens by itself", async (t) => {
  const page = await open(t, "chapter-7/interpreting.html", { colorScheme: "dark" });
  assert.equal(await page.locator(".figure-download").count(), await page.locator(".output:has(svg)").count());
  const figure = page.locator('[id="figure-7.3"]');
  const [link, output] = [figure.getByRole("link", { name: "Download SVG" }), figure.locator(".output:has(svg)")];
  const { name, text } = await download(page, link);
  assert.equal(name, "mathia-figure-7.3.svg");
  const width = await page.evaluate(async (svg) => {
    const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
    await image.decode();
    return String(image.naturalWidth);
  }, text);
  assert.equal(width, await output.locator("svg").first().getAttribute("width"));

  const element = await output.elementHandle();
  const replace = (html) =>
    element.evaluate((it, html) => {
      it.innerHTML = html;
      it.dispatchEvent(new Event("mathia:output", { bubbles: true }));
    }, html);
  await replace("<pre>An error</pre>");
  assert.equal(await link.count(), 0);
  await replace('<div class="picture"><svg><text>a &lt; b</text></svg></div>');
  assert.equal((await download(page, link)).text, '<svg xmlns="http://www.w3.org/2000/svg"><text>a &lt; b</text></svg>');
});

test("the list of checks agrees with the run, and fits a phone", async (t) => {
  const page = await open(t, "reference/checks.html", PHONE);
  const records = JSON.parse(fs.readFileSync(path.join(site, "checks.json"), "utf8"));
  const rows = await page.locator(".checks > li").evaluateAll((items) =>
    items.map((it) => [it.querySelector("a").hash.slice(1), it.textContent]),
  );
  assert.deepEqual(rows.map(([id]) => id).sort(), records.map(({ id }) => id).sort());
  const texts = new Map(rows);
  for (const { id, title, method, control, tightness } of records) {
    const ratio = tightness > 0.001 && tightness < 0.999 ? tightness.toFixed(3) : "";
    for (const part of [title, method, control, "Holds", ratio]) assert.ok(texts.get(id).includes(part), `${id}: ${part}`);
  }
  assert.match(texts.get("claim-1.1-gaussian-mgf"), /an identity/);
  assert.ok(await page.locator("main").evaluate((it) => it.scrollWidth <= it.clientWidth));
});

test("a page leads to its notebook, its module and the items that it names", async (t) => {
  const page = await open(t, "chapter-2/risk.html");
  const { name, text } = await download(page, page.locator("a.notebook-link").first());
  assert.equal(name, "chapter-2.ipynb");
  assert.match(JSON.parse(text).cells[0].source.join(""), /Statistical learning/);
  assert.match(await page.getByRole("link", { name: "HingeLoss" }).getAttribute("href"), /descent\/struct\.HingeLoss\.html$/);
  assert.equal(await page.getByRole("link", { name: "slope", exact: true }).count(), 0);
  await page.locator("a.api-link").click();
  await page.waitForURL(/api\/mathia\/descent\/index\.html$/);
  assert.match(await page.locator("h1").first().innerText(), /Module descent/);
  // A method of nalgebra, which shares its name with a function of the library.
  assert.match(fs.readFileSync(path.join(site, "chapter-7/practice.html"), "utf8"), /methods <code>mean\(\)/);
});
