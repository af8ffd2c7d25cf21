// A roster, pasted or picked, goes to the server as bytes: first to be looked at, and then to be recorded.

import { refresh } from "./live.js";
import { find } from "./page.js";
import * as panel from "./panel.js";
import * as preview from "./preview.js";
import { ask, explain, newId } from "./server.js";

let turns = 0;
let id = newId();

/** @type {() => HTMLFormElement | null} */
export const form = () => document.querySelector("form#upload");

/**
 * What the form holds has changed, and so it is another order.
 * @param {HTMLFormElement} roster
 * @returns {Promise<void>}
 */
export async function change(roster) {
  id = newId();
  await look(roster);
}

/**
 * The look carries the id too, so an order whose answer was lost is found to be recorded and is not offered again.
 * @param {HTMLFormElement} roster
 * @returns {Promise<void>}
 */
export async function look(roster) {
  preview.show(null);
  if (await send(roster, { id })) panel.close();
}

/**
 * A second try after a lost answer has the same id, and so records once.
 * @param {HTMLFormElement} roster
 * @param {string} seal
 * @returns {Promise<void>}
 */
export async function record(roster, seal) {
  if (await send(roster, { id, previewed_at: seal })) {
    panel.close();
    await refresh().catch(() => {});
  }
}

/**
 * @param {HTMLFormElement} roster
 * @param {Record<string, string>} order
 * @returns {Promise<boolean>} Whether it was recorded.
 */
async function send(roster, order) {
  const turn = ++turns;
  const fields = new FormData(roster);
  const file = find("[type=file]", HTMLInputElement, roster).files?.[0];
  const body = file ?? String(fields.get("pasted") ?? "");
  if (!body || roster.matches(":invalid")) return false;
  if (file && file.size > Number(roster.dataset.mostBytes)) {
    preview.say(roster.dataset.tooLarge ?? "");
    return false;
  }
  const extension = file?.name.split(".").at(-1) ?? "txt";
  const query = new URLSearchParams({ extension, into: String(fields.get("into")), sheet: String(fields.get("sheet") ?? ""), ...order });
  try {
    const headers = { "Content-Type": "application/octet-stream" };
    const reply = JSON.parse(await ask(`roster?${query}`, { method: "POST", headers, body }));
    if (turn === turns && roster.isConnected) preview.show(reply);
    return reply.outcome === "records" && roster.isConnected;
  } catch (error) {
    if (turn === turns && roster.isConnected) preview.say(explain(error));
    return false;
  }
}
