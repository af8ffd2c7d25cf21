// The line. Keys, taps and forms all write here, and nothing else says what is to be recorded.

import { find } from "./page.js";

export const input = find("#line", HTMLInputElement);
const verbs = (input.dataset.verbs ?? "").split(" ");

/** @type {() => string} */
export const text = () => input.value.trim();

/** @type {() => string[]} */
export const words = () => text().split(" ").filter(Boolean);

/**
 * @param {string} line
 * @param {"hand" | "form"} by
 * @returns {void}
 */
export function write(line, by = "hand") {
  input.value = line;
  input.scrollLeft = input.scrollWidth;
  document.dispatchEvent(new CustomEvent("written", { detail: by }));
}

/**
 * Not on a touch screen, whose keyboard would cover the fight.
 * @returns {void}
 */
export function focus() {
  if (matchMedia("(pointer: fine)").matches) input.focus({ preventScroll: true });
}

/**
 * Adds a word at the end, or takes it out if it is there. The space after it keeps the next digit
 * from joining a number that was there before.
 * @param {string} word
 * @returns {void}
 */
export function toggle(word) {
  const others = words().filter((other) => other !== word);
  write([...others, ...(words().includes(word) ? [] : [word]), ""].join(" "));
}

/**
 * Takes the place of any verb that the line has, and of the sign that stood for one.
 * @param {string} verb
 * @returns {void}
 */
export function startWith(verb) {
  const rest = words().slice(verbs.includes(words()[0] ?? "") ? 1 : 0);
  const isMidWord = rest.length > 0 && !input.value.endsWith(" ");
  write([verb, ...rest.map((word) => word.replace(/^[+-](?=\d)/, ""))].join(" ") + (isMidWord ? "" : " "));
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
 * @param {string} word
 * @returns {string}
 */
export function quoted(word) {
  return /^[\p{L}\p{N}+=/,.:%@_-]+$/u.test(word) ? word : `"${word.replace(/["\\]/g, "\\$&")}"`;
}

input.addEventListener("input", () => document.dispatchEvent(new CustomEvent("written", { detail: "hand" })));
