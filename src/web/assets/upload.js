// A roster, pasted or picked, goes to the server as bytes: first to be looked at, and then to be recorded.

import { refresh } from "./live.js";
import { find } from "./page.js";
import * as panel from "./panel.js";
import * as preview from "./preview.js";
import { ask, explain, newId } from "./server.js";

let turns = 0;
let id = newId();

/**
 * @param {HTMLFormElement} form
 * @returns {Promise<void>}
 */
export async function look(form) {
  id = newId();
  preview.show(null);
  await send(form, {});
}

/**
 * A second try after a lost answer has the same id, and so records once.
 * @param {HTMLFormElement} form
 * @param {string} seal
 * @returns {Promise<void>}
 */
export async function record(form, seal) {
  if (await send(form, { id, previewed_at: seal })) {
    panel.close();
    await refresh().catch(() => {});
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} order
 * @returns {Promise<boolean>} Whether it was recorded.
 */
async function send(form, order) {
  const turn = ++turns;
  const fields = new FormData(form);
  const file = form.querySelector("[type=file]") && find("[type=file]", HTMLInputElement, form).files?.[0];
  const body = file ?? String(fields.get("pasted") ?? "");
  if (!body || form.matches(":invalid")) return false;
  if (file && file.size > Number(form.dataset.mostBytes)) {
    preview.say(form.dataset.tooLarge ?? "");
    return false;
  }
  const extension = file?.name.split(".").at(-1) ?? "txt";
  const query = new URLSearchParams({ extension, into: String(fields.get("into")), sheet: String(fields.get("sheet") ?? ""), ...order });
  try {
    const headers = { "Content-Type": "application/octet-stream" };
    const reply = JSON.parse(await ask(`roster?${query}`, { method: "POST", headers, body }));
    if (turn === turns && form.isConnected) preview.show(reply);
    return reply.outcome === "records";
  } catch (error) {
    preview.say(explain(error));
    return false;
  }
}
