// @ts-check
"use strict";

// Puts the whole page within reach of a keyboard, a screen reader, a phone and a printer.
{
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const SCROLLERS = ".katex-display, .table-wrapper, .output, .mathia-report > table, pre > code";
  /** A formula that would have to shrink further than this scrolls instead. */
  const SMALLEST_SCALE = 0.75;

  /** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
  const all = (selector, within = main) => [...within.querySelectorAll(selector)].filter((e) => e instanceof HTMLElement);

  /** @type {<K extends keyof HTMLElementTagNameMap>(tag: K, className: string, ...children: (Node | string)[]) => HTMLElementTagNameMap[K]} */
  const create = (tag, className, ...children) => {
    const element = Object.assign(document.createElement(tag), { className });
    element.append(...children);
    return element;
  };

  /** @type {(element: Element) => boolean} */
  const overflows = (element) => element.scrollWidth > element.clientWidth;

  /** mdBook opens the contents with a label, which no key can press. */
  const repairMenuBar = () => {
    const label = /** @type {HTMLElement} */ (document.getElementById("mdbook-sidebar-toggle"));
    const button = create("button", "icon-button", ...label.childNodes);
    button.title = "Table of contents";
    button.setAttribute("aria-controls", "mdbook-sidebar");
    button.addEventListener("click", () => label.click());
    const follow = () => (button.ariaExpanded = label.ariaExpanded);
    new MutationObserver(follow).observe(label, { attributeFilter: ["aria-expanded"] });
    follow();
    label.hidden = true;
    label.before(button);
  };

  /** Shows a copy of a figure over the page, with the point at `across` of its width in view. */
  const enlarge = (/** @type {Element} */ picture, /** @type {number} */ across) => {
    const view = create("div", "view", ...[...picture.children].map((e) => e.cloneNode(true)));
    const dialog = create("dialog", "enlarged", create("button", "", "Close"), view);
    dialog.ariaLabel = "Enlarged figure";
    view.tabIndex = 0;
    view.autofocus = true;
    dialog.addEventListener("click", () => dialog.close());
    dialog.addEventListener("keydown", (event) => event.stopPropagation());
    dialog.addEventListener("close", () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();
    view.scrollLeft = across * view.scrollWidth - view.clientWidth / 2;
  };

  const enlargeable = new WeakSet();
  const offerEnlargements = () => {
    for (const picture of all(".picture").filter((picture) => !enlargeable.has(picture))) {
      enlargeable.add(picture);
      const button = create("button", "enlarge", "Enlarge");
      button.addEventListener("click", () => enlarge(picture, 0));
      picture.addEventListener("click", (event) => {
        const { left, width } = picture.getBoundingClientRect();
        enlarge(picture, (event.clientX - left) / width);
      });
      picture.after(button);
    }
  };

  /** Cuts KaTeX's unbreakable runs of symbols after each wide space, and returns them all. */
  const runsOf = (/** @type {HTMLElement} */ formula) => {
    for (const space of all(":scope > .katex-base > .mspace", formula)) {
      const run = /** @type {HTMLElement} */ (space.parentElement);
      if (parseFloat(space.style.marginRight) < 1 || !space.nextSibling) continue;
      space.classList.add("pause");
      const symbols = [...run.childNodes];
      // The first child is a strut, which gives the run its height.
      run.after(create("span", "katex-base", symbols[0].cloneNode(), ...symbols.slice(symbols.indexOf(space) + 1)));
    }
    return all(":scope > .katex-base", formula);
  };

  /** Nests a formula so that it breaks between clauses first, then at relations, then between terms. */
  const allowBreaks = (/** @type {HTMLElement} */ formula) => {
    const ENDS = [".pause", ".pause, .mrel", ".pause, .mrel, .mbin"];
    let depth = 0;
    const runs = runsOf(formula).map((run) => {
      const count = (/** @type {string} */ kind) => all(`:scope > ${kind}:not(:has(.mfrac))`, run).length;
      depth += count(".mopen") - count(".mclose");
      const last = all(":scope > :not(.mspace), :scope > .pause", run).at(-1);
      return { run, ends: ENDS.map((end) => depth <= 0 && !!last?.matches(end)) };
    });
    /** @type {(from: typeof runs, level: number) => HTMLElement[]} */
    const nest = (from, level) => {
      if (level === ENDS.length) return from.map(({ run }) => run);
      /** @type {(typeof runs)[]} */
      const groups = [[]];
      for (const each of from) {
        groups[groups.length - 1].push(each);
        if (each.ends[level] && each !== from.at(-1)) groups.push([]);
      }
      return groups.map((group) => create("span", "phrase", ...nest(group, level + 1)));
    };
    formula.prepend(create("span", "phrases", ...nest(runs, 0)));
  };

  /** An inline formula that sticks out of the column gets a line of its own. */
  const displayWideFormulas = () => {
    const edge = main.getBoundingClientRect().right + 1;
    const wide = all(".katex").filter((formula) => formula.getBoundingClientRect().right > edge && !formula.closest(SCROLLERS));
    for (const formula of wide) {
      const display = create("span", "katex-display");
      formula.replaceWith(display);
      display.append(formula);
    }
  };

  /** Breaks each formula that is too wide, and shrinks it a little if that is not enough. */
  const fitFormulas = () => {
    const displays = all(".katex-display");
    for (const display of displays) display.style.fontSize = "";
    for (const display of displays.filter(overflows)) {
      all(":scope > .katex > .katex-html:not(:has(> .phrases))", display).forEach(allowBreaks);
    }
    const scales = displays.map((display) => (overflows(display) ? (display.clientWidth - 8) / display.scrollWidth : 1));
    scales.forEach((scale, i) => {
      if (SMALLEST_SCALE <= scale && scale < 1) displays[i].style.fontSize = `${scale}em`;
    });
  };

  /** Whatever scrolls is a stop of the Tab key, and nothing else is. */
  const markScrollers = () => {
    const scrollers = all(SCROLLERS).map((element) => ({ element, scrolls: overflows(element) }));
    for (const { element, scrolls } of scrollers) {
      if (scrolls) element.tabIndex = 0;
      else element.removeAttribute("tabindex");
    }
  };

  // Typing in a cell's editor changes nothing that needs fitting.
  const changes = new MutationObserver((records) => {
    if (records.some(({ target }) => !(target instanceof Element && target.closest(".field")))) adapt();
  });
  const adapt = () => {
    offerEnlargements();
    displayWideFormulas();
    fitFormulas();
    markScrollers();
    changes.takeRecords();
  };

  /** Paper is white, whatever the theme. */
  const printInLight = () => {
    const { classList } = document.documentElement;
    const theme = ["rust", "coal", "navy", "ayu"].find((name) => classList.replace(name, "light"));
    if (theme) addEventListener("afterprint", () => classList.replace("light", theme), { once: true });
  };

  repairMenuBar();
  addEventListener("beforeprint", printInLight);
  changes.observe(main, { childList: true, subtree: true, attributeFilter: ["open"] });
  let width = 0;
  new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width !== width) requestAnimationFrame(adapt);
    width = contentRect.width;
  }).observe(main);
  document.fonts.addEventListener("loadingdone", adapt);
  // mdBook would take the arrow keys from a lab's controls and from whatever scrolls, to turn the page.
  main.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const needsArrows = target instanceof Element && (target.closest(".lab > form") || overflows(target));
    if (needsArrows && key.startsWith("Arrow")) event.stopPropagation();
  });
}
