// The PDF that `cargo book pdf` has printed, as poppler reads it, and its manuscript in Chromium.
"use strict";

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { checkout, launch, visit, pages } = require("./support");

const pdf = path.join(checkout, "target/mathia.pdf");
assert.ok(fs.existsSync(pdf), `${pdf} is missing: run \`cargo book pdf\``);

/** The block of text on an A4 sheet, in points. */
const MM = 72 / 25.4;
const BLOCK = { left: 23 * MM, right: 187 * MM, top: 22 * MM, bottom: 271 * MM };

const poppler = (tool, ...args) => execFileSync(tool, args, { encoding: "utf8", maxBuffer: 2 ** 28 });
const letters = (text) => text.normalize("NFKC").replace(/&\w+;|[^\p{L}\p{N}]/gu, "");

/** Each sheet's words, those of its foot apart, and the letters of its first and last lines. */
const sheets = poppler("pdftotext", "-bbox", pdf, "-")
  .split("<page ")
  .slice(1)
  .map((sheet, index) => {
    const all = [...sheet.matchAll(/xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.*?)</g)].map(
      ([, left, top, right, bottom, text]) => ({ left: +left, right: +right, y: (+top + +bottom) / 2, text }),
    );
    const words = all.filter((word) => word.y < BLOCK.bottom);
    const line = (y) => words.filter((word) => Math.abs(word.y - y) < 6).sort((a, b) => a.left - b.left);
    const read = (some) => letters(some.map((word) => word.text).join(""));
    const [top, bottom] = [Math.min, Math.max].map((end) => end(...words.map((word) => word.y)));
    const foot = all.filter((word) => word.y >= BLOCK.bottom).map((word) => word.text);
    return { number: index + 1, words, foot, top, text: read(words), first: read(line(top)), last: read(line(bottom)), line };
  });

/** The number of the sheet that holds each id to which a link leads. */
const destinations = new Map(
  [...poppler("pdfinfo", "-dests", pdf).matchAll(/^ *(\d+) \[.*\] "(.+)"$/gm)].map(([, sheet, id]) => [id, +sheet]),
);

const manuscript = launch().then(async (browser) => {
  const { page, troubles } = await visit(browser, pathToFileURL(path.join(checkout, "target/pdf/book.html")).href);
  const found = await page.evaluate(async () => {
    await document.fonts.ready;
    dispatchEvent(new Event("beforeprint"));
    const all = (selector) => [...document.querySelectorAll(selector)];
    const texts = (selector) => all(selector).map((element) => element.textContent);
    const boxes = all(".katex-display, .table-wrapper, .output, .picture, table, .cell pre > code, main");
    return {
      contents: all(".paper-contents > a").map((a) => ({ id: a.hash.slice(1), level: a.className, title: a.textContent })),
      targets: all("a[href^='#']").filter((a) => a.checkVisibility()).map((a) => a.getAttribute("href").slice(1)),
      terms: all(".entries > li:has(> a)").map((li) => [li.firstChild.data, li.querySelector("a").hash.slice(1)]),
      headings: texts("section:not(.paper-part) :is(h1, h2, h3, h4, .box > .heading, .origin, [open] > summary)"),
      captions: texts("figure > * + figcaption"),
      folds: all(".proof, .hint, .solution").map((fold) => fold.open),
      // KaTeX ends a subscript with an empty cell of 2 px, which may hang out of a line.
      clipped: boxes.filter((box) => box.scrollWidth > box.clientWidth + 2).map((box) => box.textContent.slice(0, 80)),
      smallest: Math.min(...boxes.map((box) => Number(box.style.zoom || 1))),
    };
  });
  await page.context().close();
  return { ...found, troubles };
});

test("the title page credits the notes, and the other pages bear their numbers", async () => {
  assert.match(sheets[0].text, /ChristopheGiraud.*MathematicsforArtificialIntelligence/);
  const licence = sheets[0].words.find(({ text }) => text === "Apache");
  assert.ok(licence.y > BLOCK.bottom - 20 * MM, "the terms are not at the foot of the title page");
  const parts = (await manuscript).contents.filter(({ level }) => level === "paper-part");
  const unnumbered = sheets.filter(({ foot, number }) => foot.at(-1) !== String(number));
  assert.deepEqual(unnumbered.map(({ number }) => number), [1, ...parts.map(({ id }) => destinations.get(id))]);
  assert.deepEqual(sheets.filter(({ words }) => words.length === 0).map(({ number }) => number), []);
});

test("the contents give the page of every heading, and chapters start on a new one", async () => {
  const entries = (await manuscript).contents.filter(({ level }) => level !== "paper-part");
  assert.equal(entries.length, pages().length);
  const front = sheets.slice(1, destinations.get(entries[0].id) - 1);
  const lines = new Set(front.flatMap(({ words, line }) => words.map(({ y }) => letters(line(y).map((w) => w.text).join("")))));
  for (const { id, level, title } of entries) {
    const sheet = sheets[destinations.get(id) - 1];
    assert.ok(lines.has(letters(title) + sheet.number), `the contents do not put ${title} on page ${sheet.number}`);
    assert.ok(sheet.text.includes(letters(title)), `${title} is not on page ${sheet.number}`);
    if (level === "paper-chapter") assert.ok(letters(title).startsWith(sheet.first), `${title} starts no page`);
  }
});

test("the index gives the page of each term", async () => {
  const { terms, contents } = await manuscript;
  const index = sheets.slice(destinations.get(contents.at(-1).id) - 1).map(({ text }) => text).join("");
  assert.ok(terms.some(([name]) => name.startsWith("Davis-Kahan")));
  assert.deepEqual(terms.filter(([name, id]) => !index.includes(letters(name) + destinations.get(decodeURI(id)))), []);
});

test("the bookmarks follow the contents", async () => {
  const xml = poppler("pdftohtml", "-xml", "-stdout", "-i", "-l", "1", pdf);
  const marks = [...xml.matchAll(/<item page="(\d+)">(.*?)</g)].map(([, sheet, title]) => [+sheet, letters(title)]);
  assert.deepEqual(marks, (await manuscript).contents.map(({ id, title }) => [destinations.get(id), letters(title)]));
});

test("every link leads into the book or to the web", async () => {
  const { targets } = await manuscript;
  assert.ok(targets.includes("theorem-6.4"));
  assert.deepEqual(targets.filter((id) => !destinations.has(id)), []);
  assert.doesNotMatch(poppler("pdfinfo", "-url", pdf), /file:/);
});

test("proofs, hints and solutions are unfolded", async () => {
  const { folds, troubles } = await manuscript;
  assert.deepEqual(troubles, []);
  assert.deepEqual(new Set(folds), new Set([true]));
  assert.ok(sheets.some(({ text }) => text.includes(letters("The sum is centred because each term is"))));
});

test("nothing is clipped, or shrunk out of sight", async () => {
  const { clipped, smallest } = await manuscript;
  assert.deepEqual(clipped, []);
  assert.ok(smallest >= 0.7, `a formula or a table is shrunk to ${smallest}`);
  const isOutside = ({ left, right }) => left < BLOCK.left - 2 || right > BLOCK.right + 2;
  assert.deepEqual(sheets.flatMap(({ number, words }) => words.filter(isOutside).map(({ text }) => `${number}: ${text}`)), []);
});

test("no page ends with a heading, or starts with a caption", async () => {
  const { headings, captions } = await manuscript;
  const stranded = new Set(headings.map(letters));
  assert.deepEqual(sheets.filter(({ last }) => stranded.has(last)).map(({ number, last }) => `${number}: ${last}`), []);
  const openings = captions.map((caption) => letters(caption).slice(0, 16));
  const isParted = ({ top, first }) => top < BLOCK.top + 30 && openings.some((opening) => first.startsWith(opening));
  assert.deepEqual(sheets.filter(isParted).map(({ number, first }) => `${number}: ${first}`), []);
});
