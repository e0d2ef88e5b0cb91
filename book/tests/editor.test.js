// Editing and running cells under `cargo book serve`, and the link that replaces this on a static copy.
"use strict";

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const readline = require("node:readline");
const { after, test } = require("node:test");
const { setTimeout: pause } = require("node:timers/promises");
const { pathToFileURL } = require("node:url");
const { checkout, host, launch, site, visit } = require("./support");

const PAGE = "chapter-1/tails.html";
const PRELUDE = "use mathia::prelude::*;\n";
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "mathia-editor-"));
after(() => fs.rmSync(scratch, { recursive: true }));

/** Starts the server on the whole book, so that target/book stays complete. */
async function serve(port) {
  const child = spawn("cargo", ["book", "serve", "--port", port], { cwd: checkout, stdio: ["ignore", "pipe", "inherit"] });
  for await (const line of readline.createInterface(child.stdout)) return { child, entrance: new URL(line) };
  throw new Error("the server ended without printing its address");
}

function partsOf(page, cell = page.locator("main .cell:not(details .cell)").first()) {
  const button = (name) => cell.getByRole("button", { name, exact: true });
  const code = cell.getByRole("textbox");
  const says = (words) => cell.getByRole("status").filter({ hasText: words }).waitFor();
  const run = async (text, outcome = "Ran in") => {
    await code.fill(text);
    await code.press("Control+Enter");
    await says(outcome);
  };
  return { cell, button, code, says, run, output: cell.locator(".output") };
}

/** Starts a cell that never ends, and returns a function that waits until its process has gone. */
async function runForEver(page) {
  const file = path.join(fs.mkdtempSync(`${scratch}/`), "pid");
  const code = `println!("begun");\nstd::fs::write(${JSON.stringify(file)}, std::process::id().to_string())?;\nloop {};`;
  await partsOf(page).run(code, "Running");
  const pid = () => fs.readFileSync(file, { encoding: "utf8", flag: "a+" });
  while (!pid()) await pause(20);
  const state = () => fs.promises.readFile(`/proc/${pid()}/stat`, "utf8").catch(() => ") Z");
  const isAlive = async () => !(await state()).includes(") Z");
  assert.ok(await isAlive());
  return async () => {
    while (await isAlive()) await pause(20);
  };
}

test("a served book", async (t) => {
  let server = await serve("0");
  t.after(() => server.child.kill());
  const browser = await launch();
  const address = `${server.entrance.origin}/${PAGE}`;

  /** A test in a browser that has opened the printed address, and then the page. */
  const reading = (name, body) =>
    t.test(name, { timeout: 150_000 }, async (t) => {
      const { page, troubles } = await visit(browser, server.entrance.href);
      t.after(() => page.context().close());
      page.context().setDefaultTimeout(120_000);
      await page.locator("main h1").waitFor();
      assert.equal(new URL(page.url()).hash, "");
      await page.goto(address);
      await body({ page, troubles, ...partsOf(page) });
      assert.deepEqual(troubles, []);
    });

  await reading("edit, run, reload, reset and undo", async ({ page, code, button, says, run, output }) => {
    const picture = () => output.locator(".picture").innerHTML();
    const [original, figure] = [await code.inputValue(), await picture()];
    await button("Run").click();
    await says("Ran in");
    assert.equal(await picture(), figure);

    const told = page.evaluate(() => new Promise((resolve) => addEventListener("mathia:output", (e) => resolve(e.target.className))));
    await run(`${PRELUDE}6 * 7`);
    assert.equal(await output.innerText(), "42");
    assert.equal(await told, "output");

    await page.reload();
    assert.equal(await code.inputValue(), `${PRELUDE}6 * 7`);
    await says("Edited");
    await button("Run").click();
    await says("Ran in");
    await button("Reset").click();
    assert.deepEqual([await code.inputValue(), await picture()], [original, figure]);
    await page.reload();
    await button("Undo reset").click();
    assert.equal(await code.inputValue(), `${PRELUDE}6 * 7`);
  });

  await reading("an error marks its line, also in an earlier cell", async ({ page, cell, code, run, output }) => {
    await run(`${PRELUDE}\nlet wrong: f64 = "text";\nwrong`, "Did not finish");
    assert.match(await output.innerText(), /^Line 3\s+error\[E0308\]: mismatched types/);
    assert.equal(await cell.locator(".faulty").getAttribute("data-text"), 'let wrong: f64 = "text";');

    const later = partsOf(page, page.locator("main .cell:not(details .cell)").nth(1));
    await later.run("wrong", "Did not finish");
    await later.button("Cell 1 above, line 3").click();
    await page.keyboard.type(" // here");
    assert.match(await code.inputValue(), /"text"; \/\/ here\n/);

    await code.fill(`${PRELUDE}let wrong: f64 = 2.5;`);
    await later.run("wrong", "with your edits to cell 1");
    assert.equal(await later.output.innerText(), "2.5");
  });

  await reading("a lab's sliders work under the server, and its cell runs", async ({ page }) => {
    const lab = page.locator("#lab-copies");
    await lab.getByLabel("records of each flip").press("End");
    await lab.getByRole("img", { name: /Fails/ }).first().waitFor();
    await lab.getByText("The code of this lab").click();
    const { code, run, output } = partsOf(page, lab.locator(".cell"));
    await run((await code.inputValue()).replace("(40, 0.5, 1)", "(7, 0.5, 3)"));
    assert.match(await output.innerHTML(), /n = 21/);
  });

  await reading("a check runs alone", async ({ page, code }) => {
    await code.fill("not Rust (");
    await page.locator("details.check > summary:visible").first().click();
    const check = partsOf(page, page.locator("details.check[open] .cell"));
    await check.run(await check.code.inputValue());
    assert.match(await check.output.innerText(), /Holds/);
  });

  await reading("Stop, or closing the tab, ends an endless loop", async ({ page, button, says, output }) => {
    const stopped = await runForEver(page);
    await button("Stop").click();
    await says("Did not finish");
    assert.match(await output.innerText(), /^begun\s+The cell was stopped$/);
    await stopped();
    const closed = await runForEver(page);
    await page.close();
    await closed();
  });

  await reading("what a program prints runs no script", async ({ page, run, output }) => {
    const script = "window.ran = 1";
    const markup = `<b onmouseover="${script}">kept</b><script>${script}</script><img src="data:image/png," onerror="${script}">
      <iframe srcdoc="<script>parent.ran = 1</script>"></iframe><a href="javascript:${script}">a</a><img src="/none">
      <form><input name="localName"><input name="remove"></form><meta http-equiv="refresh" content="0">
      <svg onload="${script}"><animate onbegin="${script}" dur="1s"/><foreignObject><p>b</p></foreignObject></svg>`;
    await run(`println!("<i>text</i>\\nEVCXR_BEGIN_CONTENT text/html\\n{}\\nEVCXR_END_CONTENT", r#"${markup}"#);`);
    const inert = '<pre><samp>&lt;i&gt;text&lt;/i&gt;</samp></pre><b>kept</b><img src="data:image/png,"><img><svg></svg>';
    assert.equal((await output.innerHTML()).replace(/\n */g, ""), inert);
    assert.equal(await page.evaluate(() => window.ran), undefined);
  });

  await reading("the keyboard indents, and can leave", async ({ page, cell, code, run }) => {
    const leave = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
      assert.equal(await page.evaluate(() => document.activeElement.textContent), "Run");
    };
    await code.focus();
    await leave("Tab");
    await code.fill("if s {");
    await page.keyboard.type("\ns\n");
    await page.keyboard.press("Shift+Tab");
    await page.keyboard.type("}");
    await page.keyboard.press("Tab");
    assert.equal(await code.inputValue(), "if s {\n    s\n}    ");
    assert.equal(await cell.locator(".hljs-keyword").textContent(), "if");
    await leave("Escape", "Tab");

    await run("dbg!(1);\nlet a: u8 = None.unwrap();", "Did not finish");
    await page.addScriptTag({ path: require.resolve("axe-core") });
    const { violations } = await cell.evaluate((element) => window.axe.run(element));
    assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
  });

  await reading("two tabs lose nothing", async ({ page, cell, code }) => {
    const tab = await page.context().newPage();
    await tab.goto(address);
    await partsOf(tab).code.fill("// from the second tab");
    await cell.locator("code", { hasText: "from the second tab" }).waitFor();
    // A tab is not told of its own writes, so this is what it finds if it has slept through another's.
    await page.evaluate(() => {
      const key = Object.keys(localStorage).find((key) => key.startsWith("mathia-edit:"));
      localStorage[key] = localStorage[key].replace("from the second tab", "unseen");
    });
    await code.fill("// from the first tab");
    assert.equal(await cell.locator(".version pre").textContent(), "// unseen");
  });

  await reading("an edit outlives changes to the book", async ({ page, cell, code, button }) => {
    const [original, html] = [await code.inputValue(), await (await page.request.get(address)).text()];
    const change = async (from, to) => {
      await page.route(address, (route) => route.fulfill({ contentType: "text/html", body: html.replace(from, to) }), { times: 1 });
      await page.reload();
    };
    await code.fill("// mine");
    await change("<main>", '<main><details><div class="cell"><pre><code>1</code></pre><div class="output"></div></div></details>');
    assert.equal(await code.inputValue(), "// mine");

    await change(PRELUDE, `${PRELUDE}// new\n`);
    assert.equal(await code.inputValue(), original.replace(PRELUDE, `${PRELUDE}// new\n`));
    await cell.getByText("The book’s code has changed since your edit").click();
    await button("Use").click();
    assert.equal(await code.inputValue(), "// mine");
    await page.goto(`${server.entrance.origin}/-/list.html`);
    assert.equal(await page.locator(".version pre").textContent(), "// mine");
  });

  await reading("the page shows a build's faults, and reloads after a good one", async ({ page }) => {
    const next = (change, times) =>
      page.route("**/-/status", async (route) => route.fulfill({ json: { ...(await (await route.fetch()).json()), ...change } }), { times });
    await next({ faults: "page.md:3: <bad> maths" }, 1);
    await page.getByText("page.md:3: <bad> maths").waitFor();
    await page.locator("details.proof > summary").first().click();
    await Promise.all([page.waitForEvent("load"), next({ version: "newer" }, 1)]);
    await page.locator("details.proof[open]").waitFor();
  });

  await t.test("without the secret, the page says what to do", async () => {
    const { page, troubles } = await visit(browser, `${server.entrance.origin}/open#wrong`);
    await page.getByText("comes from an earlier launch").waitFor();
    await page.goto(address);
    await page.locator(".server-notice", { hasText: "open the address that" }).waitFor();
    await partsOf(page).run("1", "open the address that");
    assert.deepEqual(troubles, []);
    await page.context().close();
  });

  await reading("killing the server ends its programs, and edits wait for the next", async ({ page, troubles, code, says, run }) => {
    const [ended, earlier] = [await runForEver(page), server];
    earlier.child.kill("SIGKILL");
    await Promise.all([once(earlier.child, "exit"), ended(), says("The server does not answer")]);
    await page.goto("about:blank");
    troubles.length = 0;

    server = await serve(earlier.entrance.port);
    assert.notEqual(server.entrance.hash, earlier.entrance.hash);
    await page.goto(server.entrance.href);
    await page.locator("main h1").waitFor();
    await page.goto(address);
    assert.match(await code.inputValue(), /loop \{\}/);
    await run("1");
  });
});

test("a static copy links each cell to the notebook", async () => {
  const browser = await launch();
  for (const top of [await host(), `${pathToFileURL(site)}/`]) {
    const { page, troubles } = await visit(browser, top + PAGE);
    const notebook = await page.locator("a.notebook-link").evaluate((link) => link.href);
    const links = await page.locator(".cell-elsewhere a").evaluateAll((all) => all.map((link) => link.href));
    assert.deepEqual(links, Array(await page.locator(".cell").count()).fill(notebook));
    assert.match(await partsOf(page).cell.innerText(), /cargo book serve/);
    assert.equal(await page.locator(".cell textarea, .cell-bar").count(), 0);
    assert.deepEqual(troubles, []);
  }
});
