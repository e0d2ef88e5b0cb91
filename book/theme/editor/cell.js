// @ts-check
// A cell that can be edited and run.

import { button, element } from "./dom.js";
import * as edits from "./edits.js";
import { Field } from "./field.js";
import { harmless } from "./harmless.js";
import { Run } from "./server.js";
import { Shelf } from "./shelf.js";

const PRELUDE = "use mathia::prelude::*;";
const KEYS = "Ctrl+Enter runs · Esc, then Tab, leaves";

export class Cell {
  /** @type {Run | null} */
  run = null;
  #root;
  #earlier;
  #output;
  /** Taken when it is first replaced, with what other scripts have added. @type {Node[] | undefined} */
  #booksOutput;
  #onSave;
  /** The code last read from storage or written to it, and the code that gave the output. */
  #saved;
  #ran;
  /** @type {edits.Edit | undefined} */
  #undo;
  /** @type {Cell[]} */
  #marked = [];
  #status = element("span", { className: "status", role: "status" });
  #runButton = button("Run", () => this.#start());
  #stopButton = button("Stop", () => this.run?.stop());
  #resetButton = button("Reset", () => (this.#undo ? this.#use(this.#undo) : this.#reset()));
  #shelf = new Shelf({ use: (edit) => this.#use(edit), discard: (edit) => this.#discard(edit) });

  /**
   * @param {Element} root
   * @param {HTMLElement} code
   * @param {{slot: edits.Slot, name: string, earlier: Cell[] | null, onSave(): void}} place
   *   A check has no `earlier` cells, and runs after the prelude alone.
   */
  constructor(root, code, { slot, name, earlier, onSave }) {
    this.slot = slot;
    this.name = name;
    this.#root = root;
    this.#earlier = earlier;
    this.#onSave = onSave;
    this.#output = /** @type {Element} */ (root.querySelector(".output"));
    this.#ran = slot.original;
    this.field = new Field(code, { edited: () => this.#save(), run: () => this.#start() });
    this.field.value = this.#saved = edits.current(slot);

    const keys = element("span", { className: "keys", id: `keys-of-${name.replace(" ", "-")}` }, KEYS);
    this.field.input.ariaLabel = `Rust code of ${name}`;
    this.field.input.setAttribute("aria-describedby", keys.id);
    this.#runButton.className = "run";
    const controls = [this.#runButton, this.#stopButton, this.#resetButton, this.#status, keys];
    const bar = element("div", { className: "cell-bar", role: "group", ariaLabel: name }, ...controls);
    this.#output.before(bar, this.#shelf.fold);
    this.#sayIfStale();
  }

  get isSaved() {
    return this.field.value === this.#saved;
  }

  /** Takes in what this tab or another has stored. @param {edits.Edit[]} aside */
  refresh(aside) {
    const stored = edits.current(this.slot);
    if (this.isSaved && stored !== this.#saved) {
      this.field.value = this.#saved = stored;
      this.#sayIfStale();
    }
    const others = aside.filter(({ code }) => code !== this.field.value && code !== this.slot.original);
    this.#shelf.show(others, this.slot.original);
    this.#undo = this.#isEdited() ? undefined : others.find((edit) => edits.keyOf(edit) === edits.keyOf(this.slot));
    this.#showButtons();
  }

  #isEdited() {
    return this.field.value !== this.slot.original;
  }

  /** Stores the field's code, or puts `code` in its place and sets it aside. @param {string} [code] */
  #save(code) {
    try {
      if (code !== undefined) edits.setAside(this.slot, this.field.value);
      edits.save(this.slot, code ?? this.field.value, this.#saved);
    } catch {
      this.#say("This browser’s storage is full, so your edit is not saved. Copy it elsewhere.");
      return false;
    }
    if (code !== undefined) this.field.value = code;
    this.#saved = this.field.value;
    this.#sayIfStale();
    this.#onSave();
    return true;
  }

  #reset() {
    this.run?.abandon();
    this.run = null;
    if (!this.#save(this.slot.original)) return;
    if (this.#booksOutput) this.#show(this.#booksOutput, this.slot.original, false);
    this.#say("");
  }

  /** @param {edits.Edit} edit */
  #use(edit) {
    // An edit from another page may still be in use there.
    if (this.#save(edit.code) && edit.page === this.slot.page) edits.discard(edit);
    this.#onSave();
    this.field.input.focus();
  }

  /** @param {edits.Edit} edit */
  #discard(edit) {
    if (!confirm("Delete this version for good?")) return;
    edits.discard(edit);
    this.#onSave();
    this.#runButton.focus();
  }

  async #start() {
    const [code, clock] = [this.field.value, performance.now()];
    this.run?.abandon();
    const run = (this.run = new Run(this.#earlier?.map((cell) => cell.field.value) ?? [PRELUDE], code));
    this.#say("Running…");
    const result = await run.result().catch((/** @type {Error} */ error) => error);
    if (this.run !== run) return;
    this.run = null;
    if (result instanceof Error) return this.#say(result.message);

    const { html, stderr, problems, used } = result;
    const cellAt = (/** @type {number} */ index) => this.#earlier?.[index] ?? this;
    const printed = stderr ? [element("pre", { className: "stderr" }, element("samp", {}, stderr.trimEnd()))] : [];
    const reports = problems.map((problem) => this.#report(problem, cellAt(problem.cell)));
    this.#show([harmless(html), ...printed, ...reports], code, true);
    this.#marked = problems.map(({ cell }) => cellAt(cell));
    for (const cell of this.#marked) {
      cell.field.mark(problems.filter((problem) => cellAt(problem.cell) === cell).map(({ line }) => line ?? 0));
    }
    const edited = used.map(cellAt).filter((cell) => cell !== this && cell.#isEdited());
    const withEdits = edited.length ? `, with your edits to ${edited.map(({ name }) => name).join(", ")}` : "";
    const seconds = ((performance.now() - clock) / 1000).toFixed(1);
    this.#say(`${problems.length ? "Did not finish" : `Ran in ${seconds} s`}${withEdits}.`);
  }

  /** @param {import("./server.js").Problem} problem @param {Cell} cell */
  #report({ line, message }, cell) {
    const where = [cell === this ? "" : `${cell.name} above`, line ? `line ${line}` : ""].filter(Boolean).join(", ");
    const link = where ? [button(sentence(where), () => cell.field.goTo(line ?? 1))] : [];
    const text = element("pre", { tabIndex: 0 }, element("samp", {}, message.replace(/^the /, "The ")));
    return element("div", { className: "problem" }, ...link, text);
  }

  /** @param {Node[]} nodes @param {string} code @param {boolean} isReaders */
  #show(nodes, code, isReaders) {
    this.#marked.splice(0).forEach((cell) => cell.field.mark([]));
    this.#ran = code;
    this.#booksOutput ??= [...this.#output.childNodes];
    this.#output.replaceChildren(...nodes);
    this.#root.classList.toggle("rerun", isReaders);
    this.#output.dispatchEvent(new Event("mathia:output", { bubbles: true }));
  }

  #sayIfStale() {
    if (!this.run) this.#say(this.field.value === this.#ran ? "" : "Edited. Run it to see the new output.");
  }

  /** @param {string} words */
  #say(words) {
    if (this.#status.textContent !== words) this.#status.textContent = words;
    this.#showButtons();
  }

  #showButtons() {
    const focused = document.activeElement;
    this.#root.classList.toggle("edited", this.#isEdited());
    this.#stopButton.hidden = !this.run;
    this.#resetButton.hidden = !this.#isEdited() && !this.#undo && !this.#root.matches(".rerun");
    this.#resetButton.textContent = this.#undo ? "Undo reset" : "Reset";
    if ([this.#stopButton, this.#resetButton].some((one) => one === focused && one.hidden)) this.#runButton.focus();
  }
}

/** @param {string} words */
function sentence(words) {
  return words.charAt(0).toUpperCase() + words.slice(1);
}
