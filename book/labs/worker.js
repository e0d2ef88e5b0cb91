// @ts-check
// Draws off the main thread, so that a slider never sticks. The press puts the bindings above this.
"use strict";

{
  /**
   * @type {{
   *   initSync(options: {module: Uint8Array}): void,
   *   draw(id: string, settings: number[], rows: number, entries: Float64Array): string[],
   * }}
   */
  // @ts-expect-error: the bindings declare it.
  const engine = wasm_bindgen;

  addEventListener("message", ({ data, ports: [reply] }) => {
    if (data.module) {
      return engine.initSync({ module: Uint8Array.from(atob(data.module), (c) => c.charCodeAt(0)) });
    }
    try {
      const [svg, alt] = engine.draw(data.id, data.settings, data.rows, data.entries);
      reply.postMessage({ svg, alt });
    } catch (error) {
      reply.postMessage({ error: error instanceof Error ? error.message : String(error) });
    }
  });
}
