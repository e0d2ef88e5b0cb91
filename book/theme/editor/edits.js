// @ts-check
// The reader's edits, in localStorage. Each has a key of its own, so that two tabs never clash over a list.

/** @typedef {{page: string, original: string, twin: number}} Slot A cell, by the book's code. `twin` counts its copies above. */
/** @typedef {Slot & {code: string, time: number}} Saved */
/** @typedef {Saved & {key: string}} Edit */

const PREFIX = "mathia-edit:";

/** @param {Slot} slot */
export const keyOf = ({ page, twin, original }) => PREFIX + JSON.stringify([page, twin, original]);

/** @param {string} key @returns {Saved | null} */
const read = (key) => JSON.parse(localStorage.getItem(key) ?? "null");

/** @param {string} key @param {Slot} slot @param {string} code */
const write = (key, slot, code) => localStorage.setItem(key, JSON.stringify({ ...slot, code, time: Date.now() }));

/** Every edit, in use or set aside, the latest first. @returns {Edit[]} */
export function all() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const edits = keys.flatMap((key) => [read(key) ?? []].flat().map((saved) => ({ ...saved, key })));
  return edits.sort((a, b) => b.time - a.time);
}

/** @param {Slot} slot */
export const current = (slot) => read(keyOf(slot))?.code ?? slot.original;

/** Replaces the code `seen` by `code`. Anything else found there is another tab's, and is set aside.
 * @param {Slot} slot @param {string} code @param {string} seen */
export function save(slot, code, seen) {
  if (current(slot) !== seen) setAside(slot, current(slot));
  if (code === slot.original) localStorage.removeItem(keyOf(slot));
  else write(keyOf(slot), slot, code);
}

/** @param {Slot} slot @param {string} code */
export function setAside(slot, code) {
  if (code !== slot.original) write(keyOf(slot) + code, slot, code);
}

/** @param {Edit} edit */
export const discard = (edit) => localStorage.removeItem(edit.key);

/** For each cell of a page, the edits that are not in use and belong nearest to it. @param {Slot[]} slots */
export function asideBySlot(slots) {
  const [keys, shelves] = [slots.map(keyOf), slots.map(() => /** @type {Edit[]} */ ([]))];
  for (const edit of all().filter(({ key }) => !keys.includes(key))) {
    const likeness = slots.map((slot, i) => {
      if (slot.original === edit.original) return keys[i] === keyOf(edit) ? 3 : 2;
      return slot.page === edit.page ? shareOfWords(slot.original, edit.original) : -1;
    });
    const best = Math.max(0, ...likeness);
    shelves[likeness.indexOf(best)]?.push(edit);
  }
  return shelves;
}

/** @param {string} a @param {string} b */
function shareOfWords(a, b) {
  const [first, second] = [a, b].map((code) => new Set(code.split(/\W+/)));
  return [...first].filter((word) => second.has(word)).length / new Set([...first, ...second]).size;
}
