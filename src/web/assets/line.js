// The line. Keys, taps and forms all write here, and nothing else says what is to be recorded.

import { all, find } from "./page.js";

export const input = find("#line", HTMLInputElement);
const verbs = (input.dataset.verbs ?? "").split(" ");
const verbsForOne = (input.dataset.verbsForOne ?? "").split(" ");

/** Whether the order in the line has been ended, by Enter or by the button that wrote it, and not touched since. */
let isHeld = false;

/** @type {() => string} */
export const text = () => input.value.trim();

/** @type {() => string[]} */
export const words = () => text().split(" ").filter(Boolean);

/** @type {(word: string) => boolean} */
const isHandle = (word) => all("[data-handle]").some((row) => row.dataset.handle === word);

/** @type {(word: string) => boolean} */
const isBy = (word) => /^(by|--by|-b)$/i.test(word);

/**
 * Whether a line is more than a few clicks on creatures or on a verb, and so would be missed.
 * @param {string} line
 * @returns {boolean}
 */
export function isWork(line) {
  return line.split(" ").some((word, index) => word && !isHandle(word) && !(index === 0 && verbs.includes(word)));
}

/**
 * @param {string} line
 * @param {"hand" | "form"} by
 * @returns {void}
 */
export function write(line, by = "hand") {
  input.value = line;
  input.scrollLeft = input.scrollWidth;
  announce(by);
}

/**
 * Writes finished words. The space after them keeps the next key from joining the last.
 * @param {string} line
 * @param {"hand" | "form"} by
 * @returns {void}
 */
export function writeWords(line, by = "hand") {
  write(line.trim() ? `${line.trim()} ` : "", by);
}

/**
 * @param {"hand" | "form"} by
 * @returns {void}
 */
function announce(by) {
  isHeld = false;
  document.dispatchEvent(new CustomEvent("written", { detail: by }));
}

/** @type {(isToBeHeld?: boolean) => void} */
export const hold = (isToBeHeld = true) => void (isHeld = isToBeHeld);

/** @type {() => boolean} */
export const holds = () => isHeld;

/**
 * The line takes no focus on a touch screen, whose keyboard would cover the fight.
 * @returns {void}
 */
export function focus() {
  if (matchMedia("(pointer: fine)").matches) input.focus({ preventScroll: true });
}

/**
 * A click on a creature fills the part of the line that is being written. After `by` that is who did it, who may
 * be a target as well. Otherwise the creature joins the targets, or leaves them if it is there.
 * @param {string} handle
 * @returns {void}
 */
export function pick(handle) {
  const now = words();
  const [before = "", last = ""] = ["", "", ...now].slice(-2);
  if (isBy(last)) now.push(handle);
  else if (isBy(before)) now.splice(-1, 1, ...(last === handle ? [] : [handle]));
  else if (now.includes(handle)) now.splice(now.indexOf(handle), 1);
  else now.push(handle);
  writeWords(withDoer(now).join(" "));
}

/**
 * Where a verb takes one creature, a second is who does it: Aid, Pell, Mira.
 * @param {string[]} line
 * @returns {string[]}
 */
function withDoer(line) {
  const [verb = "", target = "", doer = ""] = line;
  return line.length === 3 && verbsForOne.includes(verb) && isHandle(doer) ? [verb, target, "by", doer] : line;
}

/**
 * Puts `verb` in the place of any verb that the line has, and of the sign that stood for one.
 * @param {string} verb
 * @returns {void}
 */
export function startWith(verb) {
  const rest = words().slice(verbs.includes(words()[0] ?? "") ? 1 : 0);
  const unsigned = rest.map((word) => word.replace(/^[+-](?=\d|$)/, "")).filter(Boolean);
  // A number may be waiting for its next digit.
  const isMidNumber = /(^| )[+-]?\d+$/.test(input.value);
  write(withDoer([verb, ...unsigned]).join(" ") + (isMidNumber ? "" : " "));
}

/**
 * A key of the number pad.
 * @param {string} key
 * @returns {void}
 */
export function press(key) {
  if (key === "erase") write(input.value.endsWith(" ") ? input.value.replace(/\S* +$/, "") : input.value.slice(0, -1));
  else write(key.endsWith(" ") ? `${text()} ${key}` : input.value + key);
}

/**
 * `word` as one word of a line. Text that starts with a dash is in quotes, which tells it from a flag.
 * @param {string} word
 * @returns {string}
 */
export function quoted(word) {
  return /^(?!-)[\p{L}\p{N}+=/,.:%@_-]+$/u.test(word) ? word : `"${word.replace(/["\\]/g, "\\$&")}"`;
}

input.addEventListener("input", () => announce("hand"));
input.addEventListener("pointerdown", () => hold(false));
