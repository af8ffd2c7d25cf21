// Talking to the server. Addresses are relative to the page's, which holds the token.

import { find } from "./page.js";

/** @typedef {{ words?: string[], line?: string, confirmed?: boolean, preview?: boolean, previewed_at?: string }} Order */
/** @typedef {{ kind: string, message: string, hint: string | null }} Refusal */
/** @typedef {{ text: string, seal: string, error?: undefined } | { error: Refusal }} Answer */

const POLL_MS = 300;
const TRIES = 10;

/** @type {(ms: number) => Promise<void>} */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * @param {string} address
 * @returns {Promise<string>}
 */
export async function get(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error((await refusal(response)).message);
  return response.text();
}

/**
 * Calls `changed` whenever the ledger has a new seal. Asking again and again needs no
 * reconnecting, and sees entries made by any process.
 * @param {() => Promise<void>} changed
 * @returns {Promise<never>}
 */
export async function watch(changed) {
  const notice = find("#offline", HTMLElement);
  let seen = document.body.dataset.seal;
  for (;;) {
    await pause(POLL_MS);
    try {
      const seal = await get("seal");
      if (seal !== seen) await changed();
      seen = seal;
      notice.hidden = true;
    } catch {
      notice.hidden = false;
    }
  }
}

/**
 * Every try carries the same id, so the server records the order once however many arrive.
 * @param {Order} order
 * @returns {Promise<Answer>}
 */
export async function send(order) {
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ id: newId(), ...order }),
  };
  for (let tries = 0; tries < TRIES; tries++) {
    try {
      const response = await fetch("command", request);
      return response.ok ? await response.json() : { error: await refusal(response) };
    } catch {
      await pause(POLL_MS);
    }
  }
  const hint = "when it is back, look at the entries before repeating this";
  return { error: { kind: "file", message: "the server did not answer", hint } };
}

/**
 * @param {Response} response
 * @returns {Promise<Refusal>}
 */
async function refusal(response) {
  if (response.headers.get("Content-Type") === "application/json") return (await response.json()).error;
  return { kind: "refused", message: await response.text(), hint: null };
}

/**
 * A version 7 UUID: the time, and then chance.
 * @returns {string}
 */
function newId() {
  const chance = [...crypto.getRandomValues(new Uint8Array(9))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return `${Date.now().toString(16).padStart(12, "0")}7${chance.slice(0, 3)}8${chance.slice(3)}`;
}
