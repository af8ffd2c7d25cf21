// Menus and forms, beside the table. A form only writes the line.

import * as fields from "./form.js";
import * as line from "./line.js";
import { all, find } from "./page.js";
import { ask, explain } from "./server.js";
import * as storage from "./storage.js";

/**
 * What the panel shows, and all that is needed to show it again.
 * @typedef {object} Opening
 * @property {string} address
 * @property {string} [from] The line that a form takes its parts from.
 * @property {string} [start] What the form's line starts with, where the server cannot know.
 * @property {string} [above] HTML that stays in sight over the form.
 * @property {fields.Values} [values]
 */

const panel = find("#panel", HTMLElement);
const kept = find("#kept", HTMLElement);

/** @type {Opening | null} */
let opening = null;
let isEdited = false;
/** What has been asked of a form that is still on its way. @type {(() => void)[] | null} */
let backlog = null;

/** @type {() => HTMLFormElement | null} */
export const form = () => panel.querySelector("form");

/** @type {() => boolean} */
export const isOpen = () => opening !== null;

/** @type {() => boolean} */
export const hasForm = () => backlog !== null || form() !== null;

/** @type {() => boolean} */
export const isUnfinished = () => backlog !== null || (form()?.matches(":invalid") ?? false);

/** @type {() => string} */
export const origin = () => opening?.from ?? "";

/** @type {() => boolean} */
export const hasEdits = () => isEdited;

/**
 * The open form, as `open` can bring it back.
 * @returns {Opening | undefined}
 */
export function snapshot() {
  const shown = form();
  return shown && opening ? { ...opening, values: fields.values(shown) } : undefined;
}

/**
 * The content always comes afresh from the server, so that nothing is left from the last time.
 * @param {Opening} wanted
 * @returns {Promise<boolean>} False if a form had no place for some part of the line that it came from.
 */
export async function open(wanted) {
  const url = new URL(wanted.address, location.href);
  if (/\/(form|upload|hit-dice)$/.test(url.pathname)) {
    close();
    backlog = [];
    if (wanted.from) url.searchParams.set("line", wanted.from);
  }
  opening = wanted;
  panel.setAttribute("aria-busy", "true");
  const content = document.createElement("template");
  await ask(url.href).then(
    (html) => (content.innerHTML = (wanted.above ?? "") + html),
    (error) => content.content.append(Object.assign(document.createElement("p"), { textContent: explain(error) })),
  );
  if (opening !== wanted) return true;
  const early = backlog ?? [];
  backlog = null;
  panel.removeAttribute("aria-busy");
  panel.replaceChildren(content.content);
  const shown = form();
  const isWhole = shown ? begin(shown, wanted) : true;
  document.documentElement.dataset.shows = shown ? "form" : "menu";
  document.documentElement.toggleAttribute("data-submit", panel.querySelector(".submit") !== null);
  if (shown) fields.showTicks(shown);
  panel.scrollTop = 0;
  if (shown) early.forEach(whenItHasCome);
  return isWhole;
}

/**
 * @param {HTMLFormElement} shown
 * @param {Opening} opening
 * @returns {boolean} Whether the form holds all of the line that it came from.
 */
function begin(shown, { from, start, values }) {
  if (start) shown.dataset.words = start;
  if (values) fields.restore(shown, values);
  const isWhole = shown.dataset.words === undefined ? !from : values !== undefined || fields.fill(shown);
  fields.aim(shown);
  // Even the form that spells no line must not leave an old one for Enter to record.
  line.write("", "form");
  if (values) edited();
  else compose();
  line.input.blur();
  if (matchMedia("(pointer: fine)").matches) (fields.awaited(shown) ?? all("h2", panel)[0])?.focus({ preventScroll: true });
  return isWhole;
}

/** @returns {void} */
export function close() {
  [opening, backlog, isEdited] = [null, null, false];
  panel.removeAttribute("aria-busy");
  panel.replaceChildren();
  delete document.documentElement.dataset.shows;
  delete document.documentElement.dataset.submit;
}

/**
 * Does something now, or else as soon as the form that is on its way has come.
 * @param {() => void} act
 * @returns {void}
 */
export function whenItHasCome(act) {
  if (backlog) backlog.push(act);
  else act();
}

/** @type {() => boolean} */
export const isOnItsWay = () => backlog !== null;

/**
 * Says that a script has changed the form, as typing in it would.
 * @returns {void}
 */
export function edited() {
  form()?.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @returns {void} */
function compose() {
  const shown = form();
  if (shown?.dataset.words === undefined) return;
  const spelt = fields.compose(shown);
  // The bare verb of a form that nobody has begun is no order, and must not become the start of the next.
  line.writeWords(isEdited || origin() || !isUnfinished() ? spelt : "", "form");
}

panel.addEventListener("input", () => {
  isEdited = true;
  compose();
});

// Safari gives a ticked box no focus, so a press counts as well.
for (const kind of ["focusin", "pointerdown"]) {
  panel.addEventListener(kind, ({ target }) => {
    const shown = form();
    if (shown && target instanceof Element && target.closest("label, fieldset")) fields.aim(shown, target);
  });
}

/** What is kept, and the HTML last shown for it. That is not shown again, which would undo a selection or a press. */
let keepsake = { address: storage.read("localStorage", "kept"), html: "" };

/**
 * Shows what must not be lost, on every page and after a reload, until it is put away.
 * @param {string | null} address
 * @returns {Promise<void>}
 */
export async function keep(address = keepsake.address) {
  if (!address) return;
  if (address !== keepsake.address) storage.write("localStorage", "kept", address);
  const wanted = (keepsake = { ...keepsake, address });
  const html = await ask(address).catch(() => "");
  if (keepsake === wanted && html !== wanted.html) kept.innerHTML = wanted.html = html;
}

/** @returns {void} */
export function putAway() {
  keepsake = { address: null, html: "" };
  storage.write("localStorage", "kept", null);
  kept.replaceChildren();
}
