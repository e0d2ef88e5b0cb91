// @ts-check
"use strict";

// What only a browser can do to the manuscript: colour the code, and shrink what is too wide.
{
  const { hljs } = /** @type {Window & { hljs?: { highlightBlock(code: Element): void } }} */ (window);
  for (const code of document.querySelectorAll("code")) {
    if (code.matches(".language-rust, .language-python")) hljs?.highlightBlock(code);
    code.classList.add("hljs");
  }

  // The column has the same width on the screen as on paper, so it can be measured before printing.
  addEventListener("beforeprint", () => {
    const boxes = [...document.querySelectorAll(".katex-display, .table-wrapper, .output, .mathia-report > table")];
    const scales = boxes.map((box) => (box.scrollWidth > box.clientWidth ? (0.97 * box.clientWidth) / box.scrollWidth : 1));
    boxes.forEach((box, i) => {
      if (scales[i] < 1 && box instanceof HTMLElement) box.style.zoom = String(scales[i]);
    });
  });

  // Laying the page out now makes it wait for its fonts before it counts as loaded.
  document.body.getBoundingClientRect();
}
