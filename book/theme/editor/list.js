// @ts-check
// Every edit on one page, so that none is out of reach.

import { element } from "./dom.js";
import { all } from "./edits.js";
import { version } from "./shelf.js";

const versions = all().map((edit) => version(edit, element("a", { href: edit.page }, edit.page)));
document.querySelector("main")?.append(...versions);
