// @ts-check
"use strict";

// Under `cargo book serve`, loads the editor. On a static copy, points each cell to the notebook.
{
  /** @param {HTMLAnchorElement} notebook */
  const offerNotebook = (notebook) => {
    const first = document.querySelector("main .cell:not(details .cell)");
    for (const cell of document.querySelectorAll("main .cell")) {
      const [line, link] = [document.createElement("p"), document.createElement("a")];
      line.className = "cell-elsewhere";
      link.href = notebook.href;
      link.download = "";
      link.textContent = "Run in the notebook";
      line.append(link);
      if (cell === first) {
        const command = Object.assign(document.createElement("code"), { textContent: "cargo book serve" });
        line.append(", or on this page with ", command);
      } else {
        link.title = "Or edit and run it on this page, with cargo book serve";
      }
      cell.querySelector("pre")?.after(line);
    }
  };

  const notebook = document.querySelector("a.notebook-link");
  if (location.pathname.endsWith("/print.html")) {
    // The whole book on one page is for paper.
  } else if (document.querySelector('meta[name="mathia-version"]')) {
    document.head.append(Object.assign(document.createElement("script"), { type: "module", src: "/-/live.js" }));
  } else if (notebook instanceof HTMLAnchorElement) {
    offerNotebook(notebook);
  }
}
