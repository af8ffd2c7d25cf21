// The order that is being written, in the line or in a form. Whatever takes its place leaves it as a card.

import * as cards from "./cards.js";
import * as line from "./line.js";
import * as panel from "./panel.js";
import * as storage from "./storage.js";

/** @typedef {{ line: string, form?: panel.Opening }} Work */

/** @type {() => Work} */
export const current = () => ({ line: line.text(), form: panel.snapshot() });

/** @type {() => boolean} */
export const isIdle = () => !line.text() && !panel.isOpen();

/** @type {() => boolean} */
export const isWorthKeeping = () =>
  panel.hasForm() ? panel.hasEdits() || line.isWork(panel.origin()) : line.holds() || line.isWork(line.text());

/** @returns {void} */
export function clear() {
  panel.close();
  line.write("");
  line.focus();
}

/**
 * Empties the line and the panel for something else.
 * @returns {void}
 */
export function makeWay() {
  if (isWorthKeeping()) cards.unrecorded(current());
  clear();
}

/**
 * @param {Work} work
 * @returns {void}
 */
export function resume(work) {
  makeWay();
  if (work.form) void panel.open(work.form);
  else line.write(work.line);
}

/**
 * Opens a menu, or a form that takes over the order that is being written.
 * @param {string} address
 * @param {HTMLElement} button
 * @returns {Promise<void>}
 */
export async function open(address, button) {
  const { start } = button.dataset;
  // A form's own buttons go on with its order.
  const goesOn = start !== undefined || button.closest("#panel form") !== null;
  if (panel.hasForm()) {
    const from = panel.hasEdits() ? "" : panel.origin();
    if (panel.hasEdits() && !goesOn) makeWay();
    line.writeWords(from);
  }
  const from = start ? "" : line.text();
  const isWhole = await panel.open({ address, from, start });
  if (!isWhole && !goesOn && line.isWork(from)) cards.unrecorded({ line: from });
}

/**
 * Back, Forward and reload return to the order that was being written at that address.
 * @returns {void}
 */
export function outlastThePage() {
  const name = () => `work ${location.pathname}${location.search}`;
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const left = storage.read("sessionStorage", name());
  if (left && navigation?.type !== "navigate") {
    resume(JSON.parse(left));
    line.hold();
  }
  addEventListener("pagehide", () => storage.write("sessionStorage", name(), isWorthKeeping() ? JSON.stringify(current()) : null));
}
