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
 * Leaving a page loses none of its work. Back, Forward and reload return to the order that was being written, and
 * a link finds it as a card, since whoever follows one does not expect the line to be begun.
 * @returns {void}
 */
export function outlastThePage() {
  const name = () => `left ${location.pathname}${location.search}`;
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  /** @type {{ writing?: Work, unrecorded?: ReturnType<typeof cards.allUnrecorded> }} */
  const { writing, unrecorded = [] } = JSON.parse(storage.read("sessionStorage", name()) ?? "{}");
  for (const { work, reason } of unrecorded) cards.unrecorded(work).innerHTML = reason;
  if (writing && navigation?.type === "navigate") {
    cards.unrecorded(writing);
  } else if (writing) {
    resume(writing);
    line.hold();
  }
  addEventListener("pagehide", () => {
    const left = { writing: isWorthKeeping() ? current() : undefined, unrecorded: cards.allUnrecorded() };
    storage.write("sessionStorage", name(), JSON.stringify(left));
  });
}
