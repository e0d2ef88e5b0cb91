// @ts-check
// Brings the cells of a served page to life.

import { Cell } from "./cell.js";
import { asideBySlot } from "./edits.js";
import { follow } from "./notice.js";

const page = location.pathname.replace(/\/$/, "/index.html");
/** @type {Cell[]} */
const cells = [];
/** The cells that run in a row, which checks do not. @type {Cell[]} */
const chain = [];

function refresh() {
  const shelves = asideBySlot(cells.map((cell) => cell.slot));
  cells.forEach((cell, i) => cell.refresh(shelves[i]));
}

for (const root of document.querySelectorAll("main .cell")) {
  const code = /** @type {HTMLElement} */ (root.querySelector("pre > code"));
  const original = code.textContent.trimEnd();
  const slot = { page, original, twin: cells.filter((cell) => cell.slot.original === original).length };
  const isCheck = root.closest("details.check") !== null;
  const name = isCheck ? `check ${cells.length - chain.length + 1}` : `cell ${chain.length + 1}`;
  const cell = new Cell(root, code, { slot, name, earlier: isCheck ? null : [...chain], onSave: refresh });
  cells.push(cell);
  if (!isCheck) chain.push(cell);
}

refresh();
addEventListener("storage", refresh);
addEventListener("pageshow", refresh);
addEventListener("pagehide", () => cells.forEach((cell) => cell.run?.abandon()));
addEventListener("beforeunload", (event) => cells.every((cell) => cell.isSaved) || event.preventDefault());
follow(() => cells.every((cell) => cell.isSaved && !cell.run));
