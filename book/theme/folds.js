// @ts-check
"use strict";

// Folds open when a link leads into them, and on paper.
{
  /** Opens the fold that the address points at, and the folds around it. */
  const openTarget = () => {
    const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
    for (let fold = target?.closest("details"); fold; fold = fold.parentElement?.closest("details")) {
      fold.open = true;
    }
    target?.scrollIntoView();
  };

  /** A check prints as its verdict, unless the reader has opened it. */
  const openWhilePrinting = () => {
    const closed = [...document.querySelectorAll("details")].filter((fold) => !fold.matches("[open], .check"));
    for (const fold of closed) fold.open = true;
    addEventListener("afterprint", () => closed.forEach((fold) => (fold.open = false)), { once: true });
  };

  addEventListener("hashchange", openTarget);
  addEventListener("beforeprint", openWhilePrinting);
  openTarget();
}
