// @ts-check
// The requests that a page makes of `cargo book serve`.

/** @typedef {{version: string, isBuilding: boolean, mayRun: boolean, faults: string | null}} Status */
/** @typedef {{cell: number, line: number | null, message: string}} Problem */
/** @typedef {{html: string, stderr: string, problems: Problem[], used: number[]}} Result */

const SECRET = "mathia-secret";
export const NO_SECRET = "To run cells, open the address that “cargo book serve” printed in your terminal.";
export const NO_SERVER = "The server does not answer. Start it again with “cargo book serve”; your edits are kept.";

const storedSecret = () => localStorage.getItem(SECRET) ?? "";

/** @returns {Promise<Status>} */
export async function status(secret = storedSecret()) {
  return (await fetch("/-/status", { headers: { "Mathia-Secret": secret } })).json();
}

/** Keeps a secret only if it is right, so that no link can spoil the one in use. @param {string} secret */
export async function unlock(secret) {
  if ((await status(encodeURIComponent(secret))).mayRun) localStorage.setItem(SECRET, secret);
  return (await status()).mayRun;
}

/** @param {string} path @param {unknown} body @param {AbortSignal} signal */
async function post(path, body, signal) {
  const headers = { "Mathia-Secret": storedSecret() };
  const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body), signal });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** One run of a cell. Its result rejects with a sentence for the reader. */
export class Run {
  #id = crypto.randomUUID();
  #connection = new AbortController();
  #accepted;

  /** @param {string[]} earlier @param {string} code */
  constructor(earlier, code) {
    this.#accepted = status().then(({ mayRun }) => {
      if (!mayRun) throw new Error(NO_SECRET);
      return post("/-/run", { id: this.#id, earlier, code }, this.#connection.signal);
    });
  }

  /** @returns {Promise<Result>} */
  async result() {
    try {
      return await (await this.#accepted).json();
    } catch (error) {
      throw error instanceof TypeError ? new Error(NO_SERVER) : error;
    }
  }

  /** The result still comes, with what was printed so far. */
  stop() {
    this.#accepted.then(() => post("/-/stop", this.#id, this.#connection.signal)).catch(() => this.abandon());
  }

  /** The server ends a program that nobody waits for. */
  abandon() {
    this.#connection.abort();
  }
}
