// Times each lab of the built book, from a move of a slider to the painted figure.
"use strict";

const { test } = require("node:test");
const { host, launch, pages, visit } = require("../book/tests/support.js");

/** Runs in the page: the first move, which loads the engine, then every stop of every slider. */
async function sweep(lab) {
  const times = [];
  for (const input of lab.querySelectorAll("input[type=range]")) {
    for (const position of [...JSON.parse(input.dataset.stops).keys(), input.defaultValue]) {
      const start = performance.now();
      const drawn = new Promise((resolve) => lab.addEventListener("mathia:output", resolve, { once: true }));
      input.value = position;
      input.dispatchEvent(new Event("input", { bubbles: true }));
      lab.scrollIntoView();
      await drawn;
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      times.push(Math.round(performance.now() - start));
    }
  }
  const first = times.shift();
  times.sort((a, b) => a - b);
  return [lab.id, first, times[times.length >> 1], times.at(-1)].join("\t");
}

test("milliseconds: first move, median, worst", async () => {
  const [browser, top] = await Promise.all([launch(), host()]);
  for (const file of pages()) {
    const { page } = await visit(browser, top + file);
    for (const lab of await page.locator("figure.lab").all()) console.log(await lab.evaluate(sweep));
    await page.context().close();
  }
});
