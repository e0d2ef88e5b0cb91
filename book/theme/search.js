// @ts-check
"use strict";

// mdBook's search, with two changes. Results, equations and terms come before the sections that
// mention them, and words match whatever their accents, dashes and possessives.
{
  /**
   * @typedef {{ title: string, body: string, breadcrumbs: string }} Section
   * @typedef {{ ref: string | number, doc: Section }} Hit
   * @typedef {{ url: string, heading: string, where: string, text: string, names: string[], rank: number }} Landmark
   * @typedef {{ doc_urls: string[], landmarks: Landmark[], index?: { documentStore: { docs: Record<string, Section> } } }} Data
   */
  const { elasticlunr, search: data } = /** @type {{ elasticlunr: any, search: Data }} */ (/** @type {unknown} */ (window));
  const bar = /** @type {HTMLInputElement} */ (document.getElementById("mdbook-searchbar"));

  const MOST_LANDMARKS = 10;
  const FILLER = new Set("an and are by do does for how in is of on the to what why with".split(" "));
  /** These pages list or repeat the others, and would match any query. */
  const LISTS = /^reference\/(terms|checks)\.html|\/revision\.html/;

  /** @type {Map<string, string>} */
  const stems = new Map([["thm", "theorem"], ["eqn", "equat"]]);
  /** @param {string} word @returns {string} */
  const stem = (word) => {
    if (!stems.has(word)) stems.set(word, elasticlunr.stemmer(word.replace(/is(?=e|ation|ing)/, "iz").replace(/(?<=...)our/, "or")));
    return stems.get(word) ?? word;
  };
  /** @param {string} text */
  const fold = (text) => text.normalize("NFKD").toLowerCase().replace(/\p{M}|['’]s\b/gu, "");
  /** A number such as 6.4 or A.1 is one word. @param {string} text */
  const words = (text) =>
    (fold(text).match(/\b(?:\d+|[a-c])(?:\.\d+)+|\b\d\.[a-z]\b|[\p{L}\d]+/gu) ?? []).filter((word) => !FILLER.has(word)).map(stem);
  /** "Sub-Gaussian" is also written as one word. @param {string} text */
  const compounds = (text) => (fold(text).match(/\p{L}+-\p{L}+/gu) ?? []).map((pair) => stem(pair.replace("-", "")));

  /** A reader may add these to a name, leave them out or mistake one for another. */
  const LOOSE = new Set(words("a theorem lemma corollary proposition inequality bound algorithm definition method formula variable"));

  /**
   * How well a name answers a query, from 0 (not at all) to about 1 (they say the same).
   * @param {string[]} query @param {{ own: string[], joined: string[] }} name
   */
  const likeness = (query, { own, joined }) => {
    let shared = 0;
    for (const word of query) {
      const weight = LOOSE.has(word) ? 0.1 : 1;
      if (own.includes(word)) shared += weight;
      else if (joined.includes(word)) shared += 2;
      else if (LOOSE.has(word)) continue;
      else if (own.some((whole) => whole.startsWith(/\d/.test(word) ? `${word}.` : word))) shared += 0.5;
      else return 0;
    }
    // "Hoeffding" alone means the inequality, and not the lemma.
    return shared / own.reduce((sum, word) => sum + (LOOSE.has(word) ? (word === "lemma" ? 0.11 : 0.1) : 1), 0.01);
  };

  /** @param {string} text */
  const escaped = (text) => Object.assign(document.createElement("p"), { textContent: text }).innerHTML;

  /** @type {(heading: string, where: string) => string} */
  const label = (heading, where) => `<b>${escaped(heading)}</b> <small>${escaped(where)}</small>`;

  const prepare = () => {
    const sections = data.index?.documentStore.docs ?? {};
    const prose = new elasticlunr.Index().addField("title").addField("body").saveDocument(false);
    for (const [id, section] of Object.entries(sections)) {
      const { title, body } = section;
      const page = section.breadcrumbs.split(" » ").at(-2) ?? "";
      section.breadcrumbs = label(title, fold(page) === fold(title) ? "" : page);
      const text = LISTS.test(data.doc_urls[Number(id)]) ? title : `${title} ${body}`;
      prose.addDoc({ id, title: words(title).join(" "), body: [...words(text), ...compounds(text)].join(" ") });
    }
    const landmarks = data.landmarks.map(({ url, heading, where, text, names, rank }) => ({
      ref: data.doc_urls.push(url) - 1,
      doc: { title: heading, body: text, breadcrumbs: label(heading, where) },
      names: names.map((name) => ({ own: words(name), joined: compounds(name) })),
      isProof: url.endsWith("-proof"),
      rank,
    }));
    return { sections, prose, landmarks };
  };
  /** @type {ReturnType<typeof prepare> | undefined} */
  let prepared;

  /**
   * mdBook marks each word typed on the page that a result leads to, down to the "of" in "proof".
   * A landmark needs no marks, and a section only those of the words that count.
   * @param {string} typed @param {number} landmarks
   */
  const trimMarks = (typed, landmarks) => {
    const marks = typed.split(/[^\p{L}\d._]+/u).filter((word) => word.length > 2 && !FILLER.has(word.toLowerCase()));
    document.getElementById("mdbook-searchresults")?.querySelectorAll("a").forEach((link, rank) => {
      link.search = rank < landmarks || !marks.length ? "" : `highlight=${encodeURIComponent(marks.join(" "))}`;
    });
  };

  const searchProse = elasticlunr.Index.prototype.search;
  /** @param {string} typed @returns {Hit[]} */
  elasticlunr.Index.prototype.search = (typed) => {
    const { sections, prose, landmarks } = (prepared ??= prepare());
    const query = words(typed.replace(/^\((?=(\d+|[a-c])\.\d)/i, "equation "));
    const named = landmarks
      .filter(({ isProof }) => !isProof || query.includes("proof"))
      .map((hit) => ({ ...hit, score: Math.max(...hit.names.map((name) => likeness(query, name))) }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => Math.round(1000 * (b.score - a.score)) || a.rank - b.rank)
      .slice(0, MOST_LANDMARKS);
    const options = { bool: "AND", expand: true, fields: { title: { boost: 2 }, body: { boost: 1 } } };
    /** @type {Hit[]} */
    const mentions = searchProse.call(prose, query.filter((word) => word !== "a").join(" "), options);
    const taken = new Set(named.map(({ ref }) => data.doc_urls[ref]));
    queueMicrotask(() => trimMarks(typed, named.length));
    const rest = mentions.filter(({ ref }) => !taken.has(data.doc_urls[Number(ref)]));
    return [...named, ...rest.map(({ ref }) => ({ ref, doc: sections[ref] }))];
  };

  // mdBook listens for keys, and so misses pasted and dictated text.
  const searchAgain = () => bar.dispatchEvent(new KeyboardEvent("keyup"));
  bar.addEventListener("input", searchAgain);
  // A query in the address may have been answered before this script ran, and mdBook repeats none.
  if (data.index) {
    for (const value of [`${bar.value}?`, bar.value]) {
      bar.value = value;
      searchAgain();
    }
  }

  // Open the folds that hold all the words that the reader came for.
  const marked = fold(new URLSearchParams(location.search).get("highlight") ?? "").split(" ").filter(Boolean);
  if (marked.length) {
    for (const details of document.querySelectorAll("details")) {
      const text = fold(details.textContent ?? "");
      details.open ||= marked.every((word) => text.includes(word));
    }
    document.querySelector(":target")?.scrollIntoView();
  }
}
