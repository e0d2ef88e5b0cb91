// @ts-check
// Follows the server: reloads the page after a good build, and says so when something is amiss.

import { element } from "./dom.js";
import { NO_SECRET, NO_SERVER, status } from "./server.js";

const OPEN_FOLDS = "mathia-open-folds";
const version = document.querySelector('meta[name="mathia-version"]')?.getAttribute("content");
const notice = element("aside", { className: "server-notice", ariaLabel: "Server", ariaLive: "polite" });
const folds = () => [...document.querySelectorAll("main details[id]")].filter((one) => one instanceof HTMLDetailsElement);

/** @param {() => boolean} mayReload */
export async function follow(mayReload) {
  document.body.append(notice);
  const open = JSON.parse(sessionStorage.getItem(OPEN_FOLDS) ?? "[]");
  sessionStorage.removeItem(OPEN_FOLDS);
  for (const fold of folds()) fold.open ||= open.includes(fold.id);

  // A request left open would use up one of the browser's six connections in each tab.
  for (;;) {
    if (!document.hidden) {
      const now = await status().catch(() => null);
      if (now && now.version !== version && mayReload()) return reload();
      show(now);
    }
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
}

function reload() {
  sessionStorage.setItem(OPEN_FOLDS, JSON.stringify(folds().flatMap((fold) => (fold.open ? [fold.id] : []))));
  location.reload();
}

let shown = "";

/** @param {import("./server.js").Status | null} now */
function show(now) {
  if (JSON.stringify(now) === shown) return;
  shown = JSON.stringify(now);
  if (!now) notice.replaceChildren(NO_SERVER);
  else if (!now.mayRun) notice.replaceChildren(NO_SECRET);
  else if (now.isBuilding) notice.replaceChildren("Building the book…");
  else if (!now.faults) notice.replaceChildren();
  else {
    const summary = element("summary", {}, "The last build failed, so this is the page from before.");
    notice.replaceChildren(element("details", { open: true }, summary, element("pre", { tabIndex: 0 }, now.faults)));
  }
}
