// @ts-check
"use strict";

// What a reference leads to, shown beside it. Each preview is a script of its own, since a page
// opened from a file may fetch nothing else.
{
  const [OPEN_DELAY, CLOSE_DELAY] = [250, 200];
  /** The pixels kept clear around the panel. */
  const GAP = 8;
  const folder = new URL("../previews/", /** @type {HTMLScriptElement} */ (document.currentScript).src);

  const panel = Object.assign(document.createElement("div"), {
    id: "reference-preview",
    className: "preview",
    popover: "manual",
    role: "note",
    tabIndex: 0,
  });

  /** @type {Map<string, Promise<string | undefined>>} */
  const loaded = new Map();
  /** The link whose preview is open or on its way. @type {HTMLAnchorElement | undefined} */
  let current;
  let timer = 0;

  /** @param {string} name */
  const load = (name) => {
    const html = loaded.get(name) ?? loadPayload(new URL(`${name}.js`, folder).href).catch(() => void loaded.delete(name));
    loaded.set(name, html);
    return html;
  };

  const close = () => {
    clearTimeout(timer);
    current?.removeAttribute("aria-describedby");
    current = undefined;
    panel.remove();
  };

  /** Puts the panel under its link, or above it if there is more room there. */
  const place = () => {
    if (!current || !panel.isConnected) return;
    const link = current.getBoundingClientRect();
    const { clientWidth: width, clientHeight: height } = document.documentElement;
    if (link.bottom < 0 || link.top > height) return close();
    const [above, below] = [link.top - 2 * GAP, height - link.bottom - 2 * GAP];
    panel.style.maxWidth = `${width - 2 * GAP}px`;
    panel.style.setProperty("--room", `${Math.max(above, below)}px`);
    const isBelow = panel.offsetHeight < below || below > above;
    panel.style.setProperty("--room", `${isBelow ? below : above}px`);
    const left = Math.min(link.left - panel.offsetWidth / 4, width - panel.offsetWidth - GAP);
    panel.style.left = `${Math.max(GAP, left)}px`;
    panel.style.top = `${isBelow ? link.bottom + GAP : link.top - GAP - panel.offsetHeight}px`;
  };

  /** @param {HTMLAnchorElement} link */
  const open = async (link) => {
    close();
    current = link;
    const html = await load(link.dataset.preview ?? "");
    if (current !== link || !html) return;
    panel.innerHTML = html;
    // Its links were written for the page that it comes from.
    for (const inner of panel.querySelectorAll("a")) {
      inner.href = new URL(inner.getAttribute("href") ?? "", link.href).href;
    }
    document.querySelector("main")?.append(panel);
    panel.showPopover();
    link.setAttribute("aria-describedby", panel.id);
    place();
  };

  /** @param {() => void} action @param {number} delay */
  const later = (action, delay) => {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  };

  /** @param {EventTarget | null} target @returns {HTMLAnchorElement | null} */
  const linkAt = (target) => (target instanceof Element ? target.closest("a[data-preview]") : null);
  /** @param {EventTarget | null} target */
  const isWithin = (target) => target instanceof Node && (panel.contains(target) || linkAt(target) === current);

  document.addEventListener("pointerover", ({ target, pointerType }) => {
    const link = linkAt(target);
    if (isWithin(target)) clearTimeout(timer);
    else if (link && pointerType !== "touch") later(() => open(link), OPEN_DELAY);
  });
  document.addEventListener("pointerout", ({ target }) => {
    if (!isWithin(target) && !linkAt(target)) return;
    if (current?.matches(":focus-visible")) clearTimeout(timer);
    else later(close, CLOSE_DELAY);
  });
  document.addEventListener("focusin", ({ target }) => {
    const link = linkAt(target);
    if (link?.matches(":focus-visible") && link !== current) open(link);
  });
  document.addEventListener("focusout", ({ target, relatedTarget }) => {
    if (isWithin(target) && !isWithin(relatedTarget)) close();
  });
  document.addEventListener("click", ({ target }) => {
    if (!isWithin(target) || (target instanceof Element && target.closest("a"))) close();
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") close();
  });
  addEventListener("scroll", place, { passive: true });
  addEventListener("resize", place);
  // Fonts arrive, and formulas are broken to fit, after the panel has opened.
  new ResizeObserver(() => requestAnimationFrame(place)).observe(panel);
}
