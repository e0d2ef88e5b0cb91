// The sliders, on a static host and from the disk.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { host, launch, pages, site, visit } = require("./support.js");

/** Settings under which each lab's text says that its statement fails. */
const BREAKING = {
  "lab-copies": [40, 0.5, 2],
  "lab-heavy-tails": [0.5, 20],
  "lab-step-size": [0.1, 0.6],
  "lab-seesaw": [10, 0],
  "lab-gap": [0.8, 0.01],
  "lab-rank": [1, 3, 6],
  "lab-eigengap": [0.5, 0.15, 3],
  "lab-noise-level": [0.4, 0.1],
  "lab-spectral": [200, 100, 2],
  "lab-linkage": [14, 1, false],
};
const FAILS = /Fails|challenger wins/;

const labs = pages().flatMap((file) => {
  const html = fs.readFileSync(path.join(site, file), "utf8");
  return [...html.matchAll(/<figure class="lab" id="([^"]+)"/g)].map(([, id]) => ({ file, id }));
});
const started = Promise.all([launch(), host()]);

async function open(id, options) {
  const [browser, top] = await started;
  const { page, troubles } = await visit(browser, top + labs.find((lab) => lab.id === id).file, options);
  return { page, troubles, lab: page.locator(`#${id}`) };
}

async function drawing(lab) {
  await lab.locator('.picture[aria-busy="false"]').waitFor();
  assert.doesNotMatch(await lab.getAttribute("class"), /failed/, await lab.locator("[role=status]").textContent());
  return still(lab);
}

const still = (lab) =>
  lab.locator(".picture").evaluate((picture) => ({
    alt: picture.ariaLabel,
    svg: picture.querySelector("svg").outerHTML,
  }));

/** Sets each control to a value, or to its "first" or "last" one. */
async function set(lab, values) {
  await lab.locator("form input").evaluateAll((inputs, values) => {
    inputs.forEach((input, i) => {
      if (input.type === "checkbox") return (input.checked = [true, "last"].includes(values[i]));
      const stops = JSON.parse(input.dataset.stops);
      const position = { first: 0, last: stops.length - 1 }[values[i]] ?? stops.indexOf(values[i]);
      if (position < 0) throw new Error(`no stop at ${values[i]}`);
      input.value = position;
    });
    inputs[0].dispatchEvent(new Event("input", { bubbles: true }));
  }, values);
  return drawing(lab);
}

test("every chapter has a lab", () => {
  for (let chapter = 1; chapter <= 8; chapter++) {
    assert.ok(labs.some(({ file }) => file.startsWith(`chapter-${chapter}/`)), `chapter ${chapter}`);
  }
});

for (const { id } of labs) {
  test(`${id} moves by keyboard, breaks, and returns to the static figure`, async () => {
    const { page, troubles, lab } = await open(id);
    const [address, before] = [page.url(), await still(lab)];
    assert.doesNotMatch(before.alt, FAILS);

    await lab.locator("input").first().press("ArrowRight");
    assert.notEqual((await drawing(lab)).svg, before.svg);
    assert.equal(page.url(), address);

    assert.match((await set(lab, BREAKING[id])).alt, FAILS);

    const count = await lab.locator("form input").count();
    for (let corner = 0; corner < 2 ** count; corner++) {
      const ends = Array.from({ length: count }, (_, i) => ((corner >> i) & 1 ? "last" : "first"));
      assert.doesNotMatch((await set(lab, ends)).svg, /NaN/);
    }

    // The same seed gives the same draws here as on the threads that built the book.
    await lab.locator('form [type="reset"]').click();
    await lab.getByRole("img", { name: before.alt, exact: true }).first().waitFor();
    assert.equal((await drawing(lab)).svg, before.svg);
    assert.deepEqual(troubles, []);
    await page.context().close();
  });
}

test("a finger moves a slider on a phone", async () => {
  const phone = { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true };
  const { page, lab } = await open("lab-copies", phone);
  const slider = lab.getByLabel("records of each flip");
  const { width, height } = await slider.boundingBox();
  await slider.tap({ position: { x: width - 5, y: height / 2 } });
  assert.match((await drawing(lab)).alt, FAILS);
  assert.equal(await slider.getAttribute("aria-valuetext"), "6");
  await page.context().close();
});

test("a lab and its data load from the disk", async () => {
  const [browser] = await started;
  const { file } = labs.find((lab) => lab.id === "lab-rank");
  const { page, troubles } = await visit(browser, pathToFileURL(path.join(site, file)).href);
  assert.match((await set(page.locator("#lab-rank"), [2, 5, 2])).alt, /of rank 5/);
  assert.deepEqual(troubles, []);
  await page.context().close();
});

test("nothing is fetched before a lab is in view, and a failed fetch is reported and tried again", async () => {
  const { page, lab } = await open("lab-rank");
  const fetched = () => page.evaluate(() => [...document.scripts].filter((s) => s.src.includes("/labs/")).length);
  assert.equal(await fetched(), 0);
  await page.route("**/labs/engine.js", (route) => route.abort());
  await lab.locator("input").first().press("ArrowRight");
  await lab.getByText(/No figure: .*could not be loaded/).waitFor();
  await page.unroute("**/labs/engine.js");
  assert.match((await set(lab, [1, 4, 2])).alt, /of rank 4/);
  await page.context().close();
});
