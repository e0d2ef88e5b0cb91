// @ts-check
// The versions of a cell that are set aside: by Reset, by another tab, or because the book's cell has changed.

import { button, element } from "./dom.js";

/** @typedef {import("./edits.js").Edit} Edit */

/** @param {Edit} edit @param {(Node | string)[]} actions */
export function version(edit, ...actions) {
  const when = new Date(edit.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const heading = element("p", {}, element("span", {}, when), ...actions);
  return element("div", { className: "version" }, heading, element("pre", {}, edit.code));
}

export class Shelf {
  fold = element("details", { className: "shelf", hidden: true });
  #shown = "";
  #on;

  /** @param {{use(edit: Edit): void, discard(edit: Edit): void}} on */
  constructor(on) {
    this.#on = on;
  }

  /** @param {Edit[]} edits @param {string} original The book's code today. */
  show(edits, original) {
    if (JSON.stringify(edits) === this.#shown) return;
    this.#shown = JSON.stringify(edits);
    const hasChanged = edits.some((edit) => edit.original !== original);
    const count = edits.length === 1 ? "1 version of yours is" : `${edits.length} versions of yours are`;
    const summary = `${hasChanged ? "The book’s code has changed since your edit. " : ""}${count} set aside.`;
    const versions = edits.map((edit) => {
      const actions = [button("Use", () => this.#on.use(edit)), button("Delete", () => this.#on.discard(edit))];
      return version(edit, ...actions);
    });
    const everything = element("p", {}, element("a", { href: "/-/list.html" }, "All your edits"));
    this.fold.replaceChildren(element("summary", {}, summary), ...versions, everything);
    this.fold.classList.toggle("changed", hasChanged);
    this.fold.hidden = edits.length === 0;
  }
}
