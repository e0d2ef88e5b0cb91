// @ts-check
"use strict";

/** Opens the fold that the address points at, and the folds around it. */
function openTarget() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  for (let fold = target?.closest("details"); fold; fold = fold.parentElement?.closest("details")) {
    fold.open = true;
  }
  target?.scrollIntoView();
}

function openAll() {
  for (const fold of document.querySelectorAll("details")) {
    fold.open = true;
  }
}

addEventListener("hashchange", openTarget);
addEventListener("beforeprint", openAll);
openTarget();
