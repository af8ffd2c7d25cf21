// The cards beside the table: orders that were not recorded, warnings, and notices.

import { all, find } from "./page.js";

/** @typedef {import("./work.js").Work} Work */

const cards = find("#refused", HTMLElement);

/** @type {WeakMap<Element, Work>} */
const held = new WeakMap();

/**
 * A copy of one of the page's templates, with `line` in its place.
 * @param {string} template
 * @param {string} line
 * @returns {HTMLElement}
 */
export function make(template, line) {
  const card = find("li", HTMLElement, document.importNode(find(template, HTMLTemplateElement).content, true));
  for (const place of all("code", card)) place.textContent = line;
  return card;
}

/**
 * @param {string} template
 * @param {string} line
 * @param {string} [reason]
 * @returns {HTMLElement}
 */
export function show(template, line, reason = "") {
  const card = make(template, line);
  for (const place of all(".reason", card)) place.textContent = reason;
  if (card.matches(".notice")) forget(".notice");
  cards.prepend(card);
  return card;
}

/**
 * Keeps work that was not recorded in sight.
 * @param {Work} work
 * @returns {HTMLElement} The place for the reason.
 */
export function unrecorded(work) {
  const card = show("#refused-order", work.line || "what was in the form");
  held.set(card, work);
  return find(".reason", HTMLElement, card);
}

/**
 * Says why a key or a click did nothing. The notice goes when the line next changes.
 * @param {string} text
 * @returns {void}
 */
export function notice(text) {
  show("#notice", "", text);
}

/**
 * Removes the card that `element` is in.
 * @param {Element | undefined} element
 * @returns {Work | undefined} The work that the card held.
 */
export function take(element) {
  const card = element?.closest("#refused li");
  card?.remove();
  return card ? held.get(card) : undefined;
}

/**
 * The work that the cards hold, oldest first, each with its reason as HTML.
 * @returns {{ work: Work, reason: string }[]}
 */
export function allUnrecorded() {
  return all("li", cards).reverse().flatMap((card) => {
    const work = held.get(card);
    return work ? [{ work, reason: find(".reason", HTMLElement, card).innerHTML }] : [];
  });
}

/** @type {() => HTMLElement | undefined} */
export const latestUnrecorded = () => all("[data-edit]", cards)[0];

/**
 * @param {string} selector
 * @returns {void}
 */
export function forget(selector = "li") {
  for (const card of all(selector, cards)) card.remove();
}
