// Talking to the server. Addresses are relative to the page's, which holds the token.

/** The wait for an answer is long enough for the audit of a campaign of many years. */
const PATIENCE_MS = 30_000;

/** The server answered, and said no. */
export class Refused extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

let longest = { bytes: Infinity, refusal: "" };

/**
 * Has `post` refuse a longer message itself. The server might hang up on one, which would look like no answer.
 * @param {number} bytes
 * @param {string} refusal
 * @returns {void}
 */
export function limit(bytes, refusal) {
  longest = { bytes, refusal };
}

/** @type {(ms: number) => Promise<void>} */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * @param {string} address
 * @param {RequestInit} request
 * @param {number} patience
 * @returns {Promise<string>}
 */
export async function ask(address, request = {}, patience = PATIENCE_MS) {
  const response = await fetch(address, { ...request, signal: AbortSignal.timeout(patience) });
  const text = await response.text();
  if (response.ok) return text;
  const page = new DOMParser().parseFromString(text, "text/html");
  throw new Refused(response.status, (page.querySelector("#failure") ?? page.body).textContent ?? "");
}

/**
 * @param {string} address
 * @param {object} message
 * @param {number} [patience]
 * @returns {Promise<string>}
 */
export async function post(address, message, patience) {
  const [headers, body] = [{ "Content-Type": "application/json" }, JSON.stringify(message)];
  if (new Blob([body]).size > longest.bytes) throw new Refused(413, longest.refusal);
  return ask(address, { method: "POST", headers, body }, patience);
}

/**
 * Why a request failed, for a person.
 * @param {unknown} error
 * @returns {string}
 */
export function explain(error) {
  return error instanceof Refused ? error.message : "The server is not answering.";
}

/**
 * A version 7 UUID: the time, and then chance.
 * @returns {string}
 */
export function newId() {
  const chance = [...crypto.getRandomValues(new Uint8Array(9))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return `${Date.now().toString(16).padStart(12, "0")}7${chance.slice(0, 3)}8${chance.slice(3)}`;
}
