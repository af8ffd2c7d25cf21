// The sheet that shows a creature's why, an entry or the audit.

import { find, swap } from "./page.js";
import { get } from "./server.js";
import { moment } from "./table.js";

/**
 * @param {"why" | "entry" | "audit"} view
 * @param {Record<string, string>} about
 * @returns {Promise<void>}
 */
export async function open(view, about = {}) {
  const sheet = find("#sheet", HTMLDialogElement);
  find("#sheet-body", HTMLElement).textContent = "Reading…";
  if (!sheet.open) sheet.showModal();
  try {
    swap(await get(`${view}?${new URLSearchParams([...moment(), ...Object.entries(about)])}`));
    find("h2", HTMLElement, sheet).focus();
  } catch (error) {
    find("#sheet-body", HTMLElement).textContent = String(error);
  }
}
