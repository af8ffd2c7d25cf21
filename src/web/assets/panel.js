// Menus and forms, beside the table. A form only writes the line.

import * as line from "./line.js";
import { all, find } from "./page.js";
import { ask, explain } from "./server.js";

const KEPT = `kept ${new URL(".", location.href).pathname}`;

const panel = find("#panel", HTMLElement);
const kept = find("#kept", HTMLElement);
let turns = 0;

/** @type {() => HTMLFormElement | null} */
const form = () => panel.querySelector("form[data-words]");

/** @type {() => boolean} */
export const isOpen = () => panel.hasChildNodes();

/** @type {() => boolean} */
export const hasForm = () => form() !== null;

/** @type {() => boolean} */
export const isUnfinished = () => form()?.matches(":invalid") ?? false;

/**
 * Always afresh from the server, so that nothing is left from the last time.
 * @param {string} address
 * @param {string} [words] What the form's line starts with, where the server cannot know.
 * @returns {Promise<void>}
 */
export async function open(address, words) {
  if (hasForm()) line.write("");
  const turn = ++turns;
  const chosen = all("[data-handle][aria-pressed=true]").map((pick) => pick.dataset.id);
  const url = new URL(address, location.href);
  if (!url.searchParams.has("who")) url.searchParams.set("who", chosen.join());
  try {
    const html = await ask(url.href);
    if (turn !== turns) return;
    panel.innerHTML = html;
  } catch (error) {
    if (turn !== turns) return;
    panel.replaceChildren(Object.assign(document.createElement("p"), { textContent: explain(error) }));
  }
  if (words) form()?.setAttribute("data-words", words);
  // Even the form that spells no line must not leave an old one for Enter to record.
  if (panel.querySelector("form")) line.write("", "form");
  compose();
  const first = all("form :is(input, select, textarea):invalid", panel)[0] ?? all("h2", panel)[0];
  if (matchMedia("(pointer: fine)").matches) first?.focus();
}

/** @returns {void} */
export function close() {
  turns++;
  panel.replaceChildren();
}

/**
 * Writes the line that the form spells. A field's name says how: `word` is one word, `lines` a word
 * for each line, `raw` as it stands, and a flag's name is that flag.
 * @returns {void}
 */
export function compose() {
  const fields = form();
  if (!fields) return;
  const opened = all(":checked[data-opens]", fields).map((choice) => choice.dataset.opens);
  for (const part of all("[data-when]", fields)) {
    part.toggleAttribute("disabled", (part.hidden = !opened.includes(part.dataset.when)));
  }
  const words = [...new FormData(fields)].flatMap(([name, entered]) => {
    const value = String(entered).trim();
    if (!value) return [];
    if (name === "word") return line.quoted(value);
    if (name === "lines") return value.split(/\s*\n\s*/).map(line.quoted);
    if (name.startsWith("raw")) return value;
    if (name.endsWith("=")) return line.quoted(name + value);
    return `${name}${value.startsWith("-") ? "=" : " "}${line.quoted(value)}`;
  });
  line.write([fields.dataset.words, ...words].join(" "), "form");
}

/**
 * Or none, if all are ticked.
 * @param {HTMLElement} within
 * @returns {void}
 */
export function tickAll(within) {
  const boxes = [...within.querySelectorAll("input")];
  const areAll = boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = !areAll;
  compose();
}

/**
 * Shows what must not be lost, on every page and after a reload, until it is put away.
 * @param {string | null} address
 * @returns {Promise<void>}
 */
export async function keep(address = localStorage.getItem(KEPT)) {
  if (!address) return;
  localStorage.setItem(KEPT, address);
  kept.innerHTML = await ask(address).catch(() => "");
}

/** @returns {void} */
export function putAway() {
  localStorage.removeItem(KEPT);
  kept.replaceChildren();
}
