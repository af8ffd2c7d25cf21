// Saying what the line would do, before it is done.

import * as line from "./line.js";
import { all, fill, find } from "./page.js";
import * as panel from "./panel.js";
import { Refused, explain, post } from "./server.js";

/**
 * What the server says of a line. `brief` is HTML for under the line, and `detail` for beside the table.
 * @typedef {object} Reply
 * @property {"refused" | "asks" | "reads" | "records"} outcome
 * @property {string} brief
 * @property {string} detail
 * @property {string[]} warnings
 * @property {number[]} touched
 * @property {string | null} completed
 * @property {string | null} keep
 * @property {string | null} follow_with
 */

/** A confirmation is not offered until there has been time to see what it is for. */
const LOOKING_MS = 400;

const brief = find("#preview", HTMLElement);
const detail = find("#detail", HTMLElement);
const enter = find("#enter", HTMLButtonElement);

/** The last reply, which is only ever about the line as it now stands. @type {Reply | null} */
let known = null;
let isAsking = false;
let changes = 0;
let looking = 0;

/** @type {() => Reply | null} */
export const current = () => known;

/** Whether the line is a whole order that only confirming would record, so that typing on begins another. @type {() => boolean} */
export const isAwaitingConfirmation = () => line.holds() && (known?.outcome ?? "asks") === "asks";

/** @type {() => HTMLButtonElement | null} */
export const confirmation = () => detail.querySelector("button[data-confirm]");

/**
 * The line or the ledger has changed, so whatever was offered is withdrawn at once.
 * @returns {void}
 */
export function update() {
  known = null;
  changes++;
  withdraw();
  if (panel.isUnfinished()) return say("Fill in the form, and this will say what it does.");
  if (!line.text()) return show(null);
  brief.dataset.outcome = "unknown";
  enter.disabled = false;
  light();
  if (!isAsking) void ask();
}

/**
 * Leaves the consequences in sight, but no longer to be confirmed.
 * @returns {void}
 */
export function withdraw() {
  clearTimeout(looking);
  confirmation()?.toggleAttribute("disabled", true);
}

/**
 * Asks about one line at a time, and then again if the line has moved on.
 * @returns {Promise<void>}
 */
async function ask() {
  const asked = changes;
  isAsking = true;
  try {
    const reply = JSON.parse(await post("preview", { line: line.input.value }));
    if (asked === changes) show((known = reply));
  } catch (error) {
    if (asked === changes) say(error instanceof Refused ? error.message : `${explain(error)} What is entered now waits for it.`);
  }
  isAsking = false;
  if (asked !== changes && line.text() && !panel.isUnfinished()) await ask();
}

/**
 * @param {Pick<Reply, "outcome" | "brief" | "detail"> | null} reply
 * @returns {void}
 */
export function show(reply) {
  brief.dataset.outcome = reply?.outcome ?? "none";
  fill(brief, reply?.brief ?? "");
  fill(detail, reply?.detail ?? "");
  enter.disabled = known?.outcome === "refused" || known?.outcome === "asks";
  find("span", HTMLElement, enter).textContent = known?.outcome === "reads" ? "Show" : "Record";
  clearTimeout(looking);
  looking = setTimeout(() => confirmation()?.removeAttribute("disabled"), LOOKING_MS);
  light();
}

/**
 * @param {string} text
 * @returns {void}
 */
export function say(text) {
  show(null);
  brief.textContent = text;
}

/**
 * Marks the rows that the line names, and those that it would touch.
 * @returns {void}
 */
export function light() {
  const words = line.words();
  for (const pick of all("[data-handle]")) {
    const isNamed = words.includes(pick.dataset.handle ?? "");
    pick.setAttribute("aria-pressed", String(isNamed));
    pick.parentElement?.classList.toggle("named", isNamed);
    pick.parentElement?.classList.toggle("lit", known?.touched.includes(Number(pick.dataset.id)) ?? false);
  }
}
