// A search field over a long list of choices, such as a bestiary's.

import { all, around } from "./page.js";

/** @type {(text: string) => string[]} */
const words = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/**
 * Hides the choices that lack a word of the search. One that it names exactly, or leaves alone, is chosen.
 * @param {Event} event
 * @returns {void}
 */
export function sift(event) {
  const search = around(event, "[data-sifts]");
  if (!(search instanceof HTMLInputElement)) return;
  const [sought, choices] = [words(search.value), all(`${search.dataset.sifts} label`)];
  for (const choice of choices) {
    const own = words(choice.textContent ?? "");
    choice.hidden = !sought.every((word) => own.some((other) => other.startsWith(word)));
  }
  const left = choices.filter((choice) => !choice.hidden);
  const meant = left.length === 1 ? left[0] : left.find((choice) => words(choice.textContent ?? "").join() === sought.join());
  for (const choice of choices) Object.assign(choice.querySelector("input") ?? {}, { checked: choice === meant });
}
