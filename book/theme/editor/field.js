// @ts-check
// The code of a cell, made editable: a transparent textarea lies over the highlighted code and its numbered lines.

import { element } from "./dom.js";

/** @type {{highlight(language: string, code: string, ignoreIllegals: boolean): {value: string}}} */
const highlighter = Reflect.get(window, "hljs");
const INDENT = "    ";

export class Field {
  input = element("textarea", { spellcheck: false, autocapitalize: "off", autocomplete: "off" });
  #lines = element("div", { className: "lines", ariaHidden: "true" });
  #code;
  /** Tab moves on through the page, unless the reader has clicked or typed here. */
  #doesTabIndent = false;

  /** @param {HTMLElement} code @param {{edited(): void, run(): void}} on */
  constructor(code, on) {
    const field = element("div", { className: "field" });
    code.replaceWith(field);
    code.inert = true;
    field.append(element("div", {}, this.#lines, code, this.input));
    this.#code = code;
    this.input.addEventListener("input", () => {
      this.#doesTabIndent = true;
      this.#draw();
      on.edited();
    });
    this.input.addEventListener("click", () => (this.#doesTabIndent = true));
    this.input.addEventListener("blur", () => (this.#doesTabIndent = false));
    this.input.addEventListener("keydown", (event) => this.#press(event, on.run));
  }

  get value() {
    return this.input.value;
  }

  set value(code) {
    this.input.value = code;
    this.#draw();
  }

  /** @param {number[]} faulty Line numbers, from 1. */
  mark(faulty) {
    [...this.#lines.children].forEach((line, i) => line.classList.toggle("faulty", faulty.includes(i + 1)));
  }

  /** @param {number} line */
  goTo(line) {
    for (let fold = this.input.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) {
      fold.open = true;
    }
    const end = this.value.split("\n").slice(0, line).join("\n").length;
    this.input.focus({ preventScroll: true });
    this.input.setSelectionRange(end, end);
    this.#lines.children[line - 1]?.scrollIntoView({ block: "center" });
  }

  #draw() {
    this.#code.innerHTML = highlighter.highlight("rust", this.value, true).value;
    const lines = this.value.split("\n").map((text) => {
      const line = element("div", {});
      line.dataset.text = text;
      return line;
    });
    this.#lines.replaceChildren(...lines);
  }

  /** @param {KeyboardEvent} event @param {() => void} run */
  #press(event, run) {
    if (event.isComposing || event.altKey) return;
    if (event.key === "Escape") this.#doesTabIndent = false;
    const hasModifier = event.ctrlKey || event.metaKey;
    if (event.key === "Enter" && (hasModifier || event.shiftKey)) run();
    else if (event.key === "Enter") this.#breakLine();
    else if (event.key === "Tab" && this.#doesTabIndent && !hasModifier) this.#indent(event.shiftKey);
    else return;
    event.preventDefault();
  }

  #lineStart() {
    return this.value.slice(0, this.input.selectionStart).lastIndexOf("\n") + 1;
  }

  #breakLine() {
    const before = this.value.slice(this.#lineStart(), this.input.selectionStart);
    type(`\n${before.match(/^ */)?.[0]}${/[{([]\s*$/.test(before) ? INDENT : ""}`);
  }

  /** @param {boolean} isOutward */
  #indent(isOutward) {
    const { selectionStart: start, selectionEnd: end } = this.input;
    if (start === end && !isOutward) return type(INDENT);
    const from = this.#lineStart();
    const to = `${this.value}\n`.indexOf("\n", Math.max(start, end - 1));
    const lines = this.value.slice(from, to);
    const moved = isOutward ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^/gm, INDENT);
    if (moved === lines) return;
    this.input.setSelectionRange(from, to);
    type(moved);
    const caret = Math.max(from, start + moved.length - lines.length);
    if (start === end) this.input.setSelectionRange(caret, caret);
    else this.input.setSelectionRange(from, from + moved.length);
  }
}

/** No other way of changing a textarea keeps its history for Ctrl+Z. @param {string} text */
function type(text) {
  document.execCommand("insertText", false, text);
}
