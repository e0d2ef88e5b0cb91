// @ts-check
"use strict";

// A link under each figure, to that figure as it stands, in an SVG file of its own.
{
  /** @type {WeakMap<Element, HTMLAnchorElement>} */
  const links = new WeakMap();

  /** The figure's number, or else its page and its rank there. @param {Element} output */
  const nameOf = (output) => {
    const page = location.pathname.replace(/\.html$/, "").split("/").slice(-2).filter(Boolean).join("-");
    const drawn = [...document.querySelectorAll("main .output:has(svg)")];
    return `mathia-${output.closest("figure[id]")?.id ?? `${page}-${drawn.indexOf(output) + 1}`}.svg`;
  };

  /** @param {Element} output */
  const offer = (output) => {
    const link = links.get(output) ?? document.createElement("a");
    links.set(output, link);
    URL.revokeObjectURL(link.href);
    const figure = output.querySelector("svg");
    if (!figure) return link.remove();
    const file = new Blob([new XMLSerializer().serializeToString(figure)], { type: "image/svg+xml" });
    link.href = URL.createObjectURL(file);
    link.download = nameOf(output);
    link.className = "figure-download";
    link.textContent = "Download SVG";
    link.ariaLabel = `Download SVG: ${link.download}`;
    // Outside the output, whose content others replace. Moving it would take its focus away.
    if (!link.isConnected) output.after(link);
  };

  if (!location.pathname.endsWith("/print.html")) {
    document.querySelectorAll("main .output:has(svg)").forEach(offer);
    document.addEventListener("mathia:output", ({ target }) => offer(/** @type {Element} */ (target)));
  }
}
