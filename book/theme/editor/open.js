// @ts-check
// The address that the server prints: takes the secret out of it, and goes on to the book.

import { unlock } from "./server.js";

async function enter() {
  if (await unlock(location.hash.slice(1))) location.replace("/");
  else document.querySelector("main")?.removeAttribute("hidden");
}

addEventListener("hashchange", enter);
enter();
