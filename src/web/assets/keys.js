// What each key does on the game master's screen.

import * as cards from "./cards.js";
import * as fields from "./form.js";
import * as line from "./line.js";
import * as orders from "./orders.js";
import { around } from "./page.js";
import * as panel from "./panel.js";
import * as preview from "./preview.js";
import * as travel from "./travel.js";
import * as work from "./work.js";

/** Safari reports the Enter that ends an input method's composition by this key code alone. */
const COMPOSING = 229;

/**
 * Gives the order that is being written.
 * @param {{ previewed_at?: string, undoes?: string }} confirmation
 * @returns {void}
 */
export function give(confirmation = {}) {
  const order = { ...work.current(), ...confirmation };
  work.clear();
  orders.give(order);
}

/**
 * @param {string[]} lines
 * @returns {void}
 */
function giveEach(lines) {
  work.clear();
  for (const text of lines) orders.give({ line: text });
}

/**
 * Enter never confirms. It leaves such a line where it is, as it does a form that needs mending.
 * @returns {void}
 */
export function enter() {
  const outcome = preview.current()?.outcome;
  const form = panel.form();
  const several = form ? fields.composeEach(form) : [];
  if (panel.isUnfinished()) form?.reportValidity();
  else if (several.length > 0) giveEach(several);
  else if (outcome === "asks") line.hold();
  else if (line.text() && !(outcome === "refused" && panel.hasForm())) give();
}

/**
 * Ctrl+Enter ahead of the consequences still ends the line. The server takes that as confirming only an `undo` of
 * the order just given, and sends anything else back to be looked at.
 * @returns {void}
 */
function confirm() {
  const button = preview.confirmation();
  if (button && !button.disabled) button.click();
  else if (line.text() && !panel.hasForm()) give({ undoes: orders.latest() });
}

/** @returns {void} */
function escape() {
  if (work.isIdle()) cards.forget();
  // A paste is too much to lose to one key.
  if (panel.form()?.querySelector("textarea, [type=file]")) work.makeWay();
  else work.clear();
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key has been dealt with.
 */
function keyInLine({ key, repeat, shiftKey }) {
  const completed = preview.current()?.completed;
  if (key === "Enter") {
    if (!repeat) enter();
  } else if (key === "Tab" && !shiftKey && completed) {
    line.write(completed);
  } else if (key === "ArrowUp" && !line.text()) {
    cards.latestUnrecorded()?.click();
  } else {
    return false;
  }
  return true;
}

/**
 * Moves the focus to where a key belongs that was typed outside any text field.
 * @returns {boolean} Whether there is such a place.
 */
function focusForTyping() {
  const form = panel.form();
  const field = form && fields.awaited(form);
  if (field) {
    field.focus();
  } else if (form && work.isWorthKeeping()) {
    cards.notice("A form is open. Click the field to type in, or close the form with Esc.");
    return false;
  } else {
    if (form) work.clear();
    line.input.focus({ preventScroll: true });
    line.input.setSelectionRange(line.input.value.length, line.input.value.length);
  }
  return true;
}

/**
 * Types a key that was pressed while the form was on its way.
 * @param {string} key
 * @returns {void}
 */
function typeLate(key) {
  if (key === "Enter") return enter();
  if (!fields.takesText(document.activeElement) && !focusForTyping()) return;
  const [form, erases] = [panel.form(), key === "Backspace"];
  if (!form) line.write(erases ? line.input.value.slice(0, -1) : line.input.value + key);
  else if (fields.press(form, erases ? "erase" : key)) panel.edited();
}

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether the key has been dealt with, so that the browser must do no more with it.
 */
function keyDown(event) {
  const { key, target } = event;
  const isInForm = around(event, "form:not(#typed)") !== null;
  const isOnControl = around(event, "a, button, summary, input:not(#line), select") !== null;
  // AltGr, which some keyboards need for @, reads as Ctrl and Alt together.
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
  const isCharacter = isShortcut ? key === "v" : /^\S$/u.test(key);
  const isTyping = isCharacter || (!isShortcut && (key === "Backspace" || (key === " " && !isOnControl)));
  if (event.isComposing) return false;
  if (event.keyCode === COMPOSING) return key === "Enter";
  if (travel.isPast()) {
    if (!isInForm && !isShortcut) travel.key(event);
    return false;
  }
  if (key === "Escape") {
    escape();
  } else if (key === "Enter" && isShortcut) {
    if (!event.repeat) confirm();
  } else if (panel.isOnItsWay() && !isShortcut && (isTyping || key === "Enter")) {
    panel.whenItHasCome(() => typeLate(key));
  } else if (isCharacter && !isInForm && !panel.hasForm() && preview.isAwaitingConfirmation()) {
    work.makeWay();
    return !focusForTyping();
  } else if (target === line.input || (key === "Enter" && !isInForm && !isOnControl)) {
    if (key.startsWith("Arrow") || key === "Home") line.hold(false);
    return keyInLine(event);
  } else {
    // A list takes letters to choose by, and the page's other forms look after themselves.
    const isTaken = fields.takesText(target) || (isInForm && !around(event, "#panel")) || (around(event, "select") && /\D/.test(key));
    return isTyping && !isTaken && !focusForTyping();
  }
  return true;
}

/** @returns {void} */
export function listen() {
  document.addEventListener("keydown", (event) => {
    if (keyDown(event)) event.preventDefault();
  });
}
