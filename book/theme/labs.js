// @ts-check
// Redraws a lab's figure when one of its controls moves.
"use strict";

{
  /** @typedef {{rows: number, entries: Float64Array}} Matrix */
  /** @typedef {{svg: string, alt: string} | {error: string}} Drawing */

  /** @param {string} address */
  const startWorker = async (address) => {
    const { worker: code, module } = await loadPayload(address);
    const worker = new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
    worker.postMessage({ module });
    /** @type {Promise<Drawing>} */
    const failure = new Promise((resolve) => {
      worker.addEventListener("error", () => resolve({ error: "this browser cannot run the lab" }));
    });
    return { worker, failure };
  };

  /**
   * @param {string | undefined} address
   * @returns {Promise<Matrix>}
   */
  const loadMatrix = async (address) => {
    const { rows, entries } = address ? await loadPayload(address) : { rows: 0, entries: [] };
    return { rows, entries: Float64Array.from(entries) };
  };

  /** @type {ReturnType<typeof startWorker> | undefined} One for all the labs of the page. */
  let engine;

  /**
   * @param {HTMLInputElement} input
   * @returns {number}
   */
  const valueOf = (input) =>
    input.dataset.stops ? JSON.parse(input.dataset.stops)[input.valueAsNumber] : Number(input.checked);

  class Lab {
    /** @type {Promise<Matrix> | undefined} */
    matrix;
    isDrawing = false;
    isOutdated = false;

    /** @param {HTMLFormElement} form */
    constructor(form) {
      this.form = form;
      this.figure = /** @type {HTMLElement} */ (form.closest(".lab"));
      this.picture = /** @type {HTMLElement} */ (this.figure.querySelector(".picture"));
      this.status = /** @type {HTMLElement} */ (form.querySelector("[role=status]"));
      this.inputs = [...form.querySelectorAll("input")];
    }

    listen() {
      this.form.addEventListener("input", () => this.update());
      // The controls still hold their old values during this event.
      this.form.addEventListener("reset", () => setTimeout(() => this.update()));
      this.form.addEventListener("submit", (event) => event.preventDefault());
      // A failure to load is reported when a control moves.
      new IntersectionObserver((entries) => {
        if (entries.some((entry) => entry.isIntersecting)) this.prepare().catch(() => {});
      }).observe(this.figure);
    }

    async prepare() {
      engine ??= startWorker(this.form.dataset.engine ?? "");
      this.matrix ??= loadMatrix(this.form.dataset.matrix);
      try {
        return await Promise.all([engine, this.matrix]);
      } catch (error) {
        engine = this.matrix = undefined;
        throw error;
      }
    }

    /** Draws the latest settings, skipping those that passed while a figure was under way. */
    async update() {
      for (const input of this.inputs.filter((input) => input.dataset.stops)) {
        input.ariaValueText = String(valueOf(input));
        input.nextElementSibling?.replaceChildren(input.ariaValueText);
      }
      this.isOutdated = true;
      if (this.isDrawing) return;
      this.isDrawing = true;
      this.picture.ariaBusy = "true";
      while (this.isOutdated) {
        this.isOutdated = false;
        this.show(await this.draw().catch((error) => ({ error: error.message })));
      }
      this.isDrawing = false;
      this.picture.ariaBusy = "false";
    }

    /** @returns {Promise<Drawing>} */
    async draw() {
      const [{ worker, failure }, matrix] = await this.prepare();
      const { port1, port2 } = new MessageChannel();
      worker.postMessage({ id: this.figure.id, settings: this.inputs.map(valueOf), ...matrix }, [port2]);
      const reply = new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
      return Promise.race([reply, failure]).finally(() => port1.close());
    }

    /** @param {Drawing} drawing */
    show(drawing) {
      this.figure.classList.toggle("failed", "error" in drawing);
      if ("error" in drawing) {
        this.status.textContent = `No figure: ${drawing.error}.`;
        return;
      }
      this.picture.innerHTML = drawing.svg;
      this.picture.ariaLabel = this.status.textContent = drawing.alt;
      this.picture.parentElement?.dispatchEvent(new Event("mathia:output", { bubbles: true }));
    }
  }

  for (const form of document.querySelectorAll(".lab > form")) {
    new Lab(/** @type {HTMLFormElement} */ (form)).listen();
  }
}
