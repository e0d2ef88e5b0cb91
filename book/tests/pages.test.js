// Every page of the built site: nothing fails, nothing leaves it, and every link leads somewhere.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { site, launch, host, visit, pages } = require("./support.js");

const ready = Promise.all([launch(), host()]);
const files = new Set(fs.readdirSync(site, { recursive: true }));
const read = (file) => fs.readFileSync(path.join(site, file), "utf8");

const idsByFile = new Map();
function idsOf(file) {
  if (!idsByFile.has(file)) {
    idsByFile.set(file, new Set([...read(file).matchAll(/ id="?([^" >]+)/g)].map((found) => found[1])));
  }
  return idsByFile.get(file);
}

/** The addresses, written in the file `from`, that lead to no file of the site or to no id of that file. */
function broken(from, addresses) {
  const top = "http://site/top/";
  return [...new Set(addresses)].flatMap((address) => {
    const url = new URL(address, top + from);
    if (url.host !== "site") return [];
    const file = decodeURIComponent(url.pathname).replace(/^\/top\//, "");
    // Rustdoc's script turns a range of lines into its first line.
    const id = url.hash.slice(1).replace(/^(\d+)-\d+$/, "$1");
    const exists = files.has(file) && (!id || [id, decodeURIComponent(id)].some((it) => idsOf(file).has(it)));
    return exists ? [] : [`${from}: broken link: ${address}`];
  });
}

const written = (file) => [...read(file).matchAll(/<\w+ [^<>]*?\b(?:href|src)="([^"$]*)"/g)].map((found) => found[1]);

test("every page of the book is sound on a static host", async () => {
  const [browser, top] = await ready;
  const { page, troubles } = await visit(browser, top + pages()[0]);
  for (const file of pages()) {
    await page.goto(top + file);
    const { ids, links, previews } = await page.evaluate(() => ({
      ids: [...document.querySelectorAll("[id]")].map((element) => element.id),
      links: [...document.querySelectorAll("a[href]")].map((link) => link.getAttribute("href")),
      previews: [...document.querySelectorAll("[data-preview]")].map((link) => link.dataset.preview),
    }));
    assert.ok(links.length > pages().length, `${file} has no table of contents`);
    troubles.push(...ids.filter((id, i) => ids.indexOf(id) < i).map((id) => `${file}: duplicate id: ${id}`));
    troubles.push(...broken(file, links), ...broken("", previews.map((name) => `previews/${name}.js`)));
    if (read(file).includes("data-insert")) troubles.push(`${file}: a formula or an output was left out`);
  }
  assert.deepEqual(troubles, []);
});

test("the first page of each part, and of the API, is sound when opened from the disk", async () => {
  const [browser] = await ready;
  const address = (file) => pathToFileURL(path.join(site, file)).href;
  const { page, troubles } = await visit(browser, address("index.html"));
  await page.waitForURL(address(pages()[0]));
  const api = ["index.html", "pca/struct.Pca.html", "descent/trait.Loss.html"].map((file) => `api/mathia/${file}`);
  for (const file of [...pages().filter((file) => /index\.html|^reference/.test(file)), ...api]) {
    await page.goto(address(file));
  }
  assert.deepEqual(troubles, []);
});

test("the links of the page for printing lead somewhere", () => {
  assert.deepEqual(broken("print.html", written("print.html")), []);
});

test("the API has no broken link, and loads nothing from outside", () => {
  const api = [...files].filter((file) => /^api\/.*\.html$/.test(file));
  assert.ok(api.includes("api/mathia/concentration/fn.median_of_means.html"));
  assert.deepEqual(api.flatMap((file) => broken(file, written(file))), []);
  assert.deepEqual(api.filter((file) => /<(?:link|script|img|iframe) [^>]*="(?:https?:)?\/\//.test(read(file))), []);
});

test("a broken link would be noticed", () => {
  const links = ["gone.html", "#gone", "../../index.html", "tails.html#lemma-1.3"];
  assert.equal(broken("chapter-1/index.html", links).length, 3);
});
