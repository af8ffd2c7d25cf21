// The creatures on screen: which moment they show, and which of them are selected.

import { find, swap } from "./page.js";
import { get } from "./server.js";

/** The point on screen, or null for now. @type {string | null} */
let point = null;
let latestAsked = 0;
let latestDrawn = Promise.resolve();

/** @returns {boolean} */
export const isPast = () => point !== null;

/**
 * The query that reads the moment on screen.
 * @returns {URLSearchParams}
 */
export function moment() {
  if (point === null) return new URLSearchParams();
  return new URLSearchParams({ at: point, as_recorded: String(find("#as-recorded", HTMLInputElement).checked) });
}

/**
 * Resolves once the table is drawn, by this call or by one that overtook it.
 * @param {string | null} wanted
 * @returns {Promise<void>}
 */
export function show(wanted = point) {
  point = wanted;
  latestDrawn = draw(++latestAsked);
  return latestDrawn;
}

/**
 * @param {number} asked
 * @returns {Promise<void>}
 */
async function draw(asked) {
  const html = await get(`table?${moment()}`);
  // A drag asks faster than answers come, and only the last one counts.
  if (asked !== latestAsked) return latestDrawn;
  const ticked = [...document.querySelectorAll("#roster input:checked")].map((box) => `#${box.id}`);
  swap(html);
  for (const box of ticked.map((id) => document.querySelector(id))) {
    if (box instanceof HTMLInputElement) box.checked = true;
  }
  find("#actions", HTMLFieldSetElement).disabled = isPast();
  find("#line", HTMLInputElement).disabled = isPast();
  document.body.classList.toggle("is-past", isPast());
  listActors();
}

/**
 * @param {string} test
 * @returns {HTMLElement[]}
 */
export function creatures(test = "") {
  return [...document.querySelectorAll(`#roster .creature${test}`)].filter((row) => row instanceof HTMLElement);
}

/** @returns {HTMLElement[]} */
export const selected = () => creatures(":has(.selected:checked)");

/** @type {(rows: HTMLElement[]) => string[]} */
export const names = (rows) => rows.map((row) => row.dataset.name ?? "");

/**
 * @param {HTMLElement | undefined} row
 * @returns {void}
 */
export function toggle(row) {
  if (row) find(".selected", HTMLInputElement, row).click();
}

/** @returns {void} */
export function clearSelection() {
  for (const box of document.querySelectorAll("#roster input:checked")) {
    if (box instanceof HTMLInputElement) box.checked = false;
  }
  find("#by", HTMLSelectElement).value = "";
}

/** @returns {void} */
export function listActors() {
  const list = find("#by", HTMLSelectElement);
  const chosen = list.value;
  const actors = names(creatures(":not(.dead)")).map((name) => new Option(name, name, false, name === chosen));
  list.replaceChildren(new Option("nobody", ""), ...actors);
}
