// Travelling along the chart.

import { around, find, swap } from "./page.js";
import { get } from "./server.js";
import * as table from "./table.js";

/** The entry that the cursor is on, or null for now. @type {number | null} */
let entry = null;

/** @returns {{ first: number, head: number, stops: number[] }} */
function stretch() {
  const { first, head, stops = "" } = find("#timeline", HTMLElement).dataset;
  return { first: Number(first), head: Number(head), stops: stops.split(" ").map(Number) };
}

/** @returns {Promise<void>} */
export async function redraw() {
  swap(await get(entry === null ? "timeline" : `timeline?at=${entry}`));
  placeCursor();
  listSessions();
}

/** @returns {void} */
function listSessions() {
  const list = find("#session", HTMLSelectElement);
  const last = Number(find("#timeline", HTMLElement).dataset.sessions);
  for (let session = list.length; session <= last; session++) list.add(new Option(`Session ${session}`, String(session)), 1);
}

/** @returns {void} */
function placeCursor() {
  const { first, head, stops } = stretch();
  const slider = find("#slider", HTMLInputElement);
  slider.value = String(stops[(entry ?? head) - first] ?? slider.max);
  slider.ariaValueText = entry === null ? "now" : `entry ${entry}`;
  find("#cursor", HTMLElement).style.setProperty("--at", String(Number(slider.value) / Number(slider.max)));
}

/**
 * @param {number | null} wanted
 * @returns {Promise<void>}
 */
export async function go(wanted) {
  const { first, head, stops } = stretch();
  entry = wanted === null || wanted >= head ? null : Math.max(1, wanted);
  const isCharted = stops[(entry ?? head) - first] !== undefined;
  placeCursor();
  if (entry === null) find("#session", HTMLSelectElement).value = "";
  await Promise.all([table.show(entry === null ? null : String(entry)), isCharted || redraw()]);
}

/** @type {(entries: number) => Promise<void>} */
export const step = (entries) => go((entry ?? stretch().head) + entries);

/** @returns {void} */
export function listen() {
  const section = find(".history", HTMLElement);
  section.addEventListener("input", async ({ target }) => {
    if (target instanceof HTMLInputElement && target.id === "slider") {
      const { first, stops } = stretch();
      await go(first + Math.max(0, stops.findLastIndex((x) => x <= target.valueAsNumber)));
    } else if (target instanceof HTMLSelectElement && target.value) {
      await table.show(`session:${target.value}`);
      if (table.isPast()) await go(Number(find("#past", HTMLElement).dataset.entry));
    } else {
      await table.show();
    }
  });
  // The slider's own steps are widths of the chart, and the arrows should go by entries.
  section.addEventListener("keydown", (event) => {
    const entries = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (entries && around(event, "#slider")) {
      event.preventDefault();
      void step(entries);
    }
  });
  section.addEventListener("click", async (event) => {
    const wanted = around(event, "[data-go]")?.dataset.go;
    if (wanted) await go(Number(wanted)).then(redraw);
  });
  placeCursor();
  listSessions();
}
