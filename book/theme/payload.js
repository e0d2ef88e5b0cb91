// @ts-check
/* exported loadPayload */
"use strict";

/**
 * Loads one of the scripts in which the press wraps data.
 * @param {string} address
 * @returns {Promise<any>}
 */
function loadPayload(address) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: address });
    script.addEventListener("payload", (event) => resolve(/** @type {CustomEvent} */ (event).detail));
    script.addEventListener("error", () => reject(new Error(`${address} could not be loaded`)));
    document.head.append(script);
  });
}
