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
 * @param {HTMLFormElement} roster
 * @returns {Promise<void>}
 */
export async function look(roster) {
  id = newId();
  preview.show(null);
  await send(roster, {});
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
    return reply.outcome === "records";
  } catch (error) {
    preview.say(explain(error));
    return false;
  }
}
