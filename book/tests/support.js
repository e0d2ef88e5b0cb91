// What the browser tests share: Chromium, and the built site on a plain static host.
"use strict";

const { execFileSync } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { after } = require("node:test");
const { chromium } = require("playwright-core");

const checkout = path.resolve(__dirname, "../..");
const site = process.env.MATHIA_SITE ?? path.join(checkout, "target/book");
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** Starts Chromium, until the tests of the calling file end. */
async function launch() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  after(() => browser.close());
  return browser;
}

/** Serves the files of the site under a sub-path, and returns the address of its top. */
async function host() {
  const files = new Set(fs.readdirSync(site, { recursive: true }));
  const server = http.createServer((request, response) => {
    const file = decodeURIComponent(request.url.split("?")[0]).replace(/^\/course\/mathia\//, "");
    if (!files.has(file) || !path.extname(file)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[path.extname(file)] ?? "application/octet-stream" });
    fs.createReadStream(path.join(site, file)).pipe(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/course/mathia/`;
}

/** Opens a tab whose `troubles` list its console errors, missing files and outside requests. */
async function visit(browser, address, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1200, height: 900 }, ...options });
  const page = await context.newPage();
  const troubles = [];
  const top = address.match(/^(file:|http:\/\/[^/]+\/)/)[0];
  await context.route(
    (url) => !url.href.startsWith(top),
    (route) => {
      troubles.push(`outside request: ${route.request().url()}`);
      return route.abort();
    },
  );
  page.on("pageerror", (error) => troubles.push(`exception: ${error.message}`));
  page.on("console", (message) => {
    if (message.type() === "error") troubles.push(`console: ${message.text()} ${message.location().url}`);
  });
  await page.goto(address);
  return { page, troubles };
}

/** The pages of the book in reading order, as paths from the top of the site. */
function pages() {
  const summary = fs.readFileSync(path.join(checkout, "book/src/SUMMARY.md"), "utf8");
  return [...summary.matchAll(/\]\((.+)\.md\)/g)].map((found) => `${found[1]}.html`);
}

module.exports = { checkout, site, launch, host, visit, pages };
