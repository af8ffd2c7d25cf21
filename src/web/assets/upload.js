// What is pasted or picked goes to the server as bytes: first to be looked at, and then to be recorded.

import { refresh } from "./live.js";
import { all, around, find, onClick } from "./page.js";
import * as panel from "./panel.js";
import * as preview from "./preview.js";
import { ask, explain, newId } from "./server.js";

/** @typedef {Record<string, string | boolean>} Mend */

/** A vault is sent again with every change, so typing is waited for. */
const TYPING_MS = 200;

let turns = 0;
let typing = 0;
let id = newId();
/** What has been changed in each form's review, by the number of the finding. @type {WeakMap<Element, Record<string, Mend>>} */
const mends = new WeakMap();

/** @type {() => HTMLFormElement | null} */
export const form = () => document.querySelector("form#upload");

/** @type {(roster: HTMLFormElement) => HTMLInputElement} */
const picker = (roster) => find("[type=file]", HTMLInputElement, roster);

/**
 * What the form holds has changed, and so it is another order, of other findings unless only their place has.
 * @param {HTMLFormElement} roster
 * @param {Event} event
 * @returns {Promise<void>}
 */
export async function change(roster, event) {
  if (!around(event, "[name=into]")) mends.delete(roster);
  id = newId();
  preview.show(null);
  await look(roster);
}

/**
 * The look carries the id too, so an order whose answer was lost is found to be recorded and is not offered again.
 * @param {HTMLFormElement} roster
 * @returns {Promise<void>}
 */
export async function look(roster) {
  preview.withdraw();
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
 * @param {string[]} findings
 * @param {Mend} mend
 * @returns {void}
 */
function amend(findings, mend) {
  const roster = form();
  if (!roster) return;
  const mended = mends.get(roster) ?? {};
  for (const finding of findings) mended[finding] = { ...mended[finding], ...mend };
  mends.set(roster, mended);
  // An answer that is on its way would be about the review as it was.
  turns++;
  id = newId();
  preview.withdraw();
  clearTimeout(typing);
  typing = setTimeout(() => look(roster), TYPING_MS);
}

document.addEventListener("input", (event) => {
  const [field, finding] = [event.target, around(event, "[data-finding]")?.getAttribute("data-finding")];
  if (!finding || !(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
  amend([finding], { [field.name]: "checked" in field && field.type === "checkbox" ? field.checked : field.value });
});

onClick("data-leave-out", (listed) => {
  const findings = listed.split(" ");
  for (const row of all("[data-finding]")) {
    if (findings.includes(row.dataset.finding ?? "")) find("[type=checkbox]", HTMLInputElement, row).checked = true;
  }
  amend(findings, { is_left_out: true });
});

onClick("data-unpick", () => {
  const roster = form();
  if (roster) picker(roster).value = "";
  panel.edited();
});

/**
 * @param {HTMLFormElement} roster
 * @param {Record<string, string>} order
 * @returns {Promise<boolean>} Whether it was recorded.
 */
async function send(roster, order) {
  const turn = ++turns;
  const [fields, picked] = [new FormData(roster), [...(picker(roster).files ?? [])]];
  find("[data-unpick]", HTMLElement, roster).hidden = picked.length === 0;
  const files = picked.length > 0 ? picked : [new File([String(fields.get("pasted") ?? "")], ".txt")];
  const manifest = new Blob([JSON.stringify({ files: files.map((file) => [file.name, file.size]), mends: mends.get(roster) ?? {} })]);
  const body = new Blob([manifest, ...files]);
  if (body.size === manifest.size && picked.length === 0) return false;
  if (!fields.has("into") || body.size > Number(roster.dataset.mostBytes)) {
    preview.say((fields.has("into") ? roster.dataset.tooLarge : roster.dataset.unplaced) ?? "");
    return false;
  }
  const sheet = String(fields.get("sheet") ?? "");
  const query = new URLSearchParams({ manifest: String(manifest.size), into: String(fields.get("into")), sheet, ...order });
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
