// The game master's screen: what each key and each button does.

import * as line from "./line.js";
import { watch } from "./live.js";
import * as orders from "./orders.js";
import { around, find, onClick } from "./page.js";
import * as panel from "./panel.js";
import * as preview from "./preview.js";
import { explain, post } from "./server.js";
import * as travel from "./travel.js";
import * as upload from "./upload.js";

/** @returns {void} */
function clear() {
  panel.close();
  line.write("");
  line.focus();
}

/**
 * @param {Parameters<typeof orders.give>[0]} order
 * @returns {void}
 */
function give(order) {
  clear();
  orders.give(order);
}

/**
 * Enter never confirms. It leaves such a line where it is, as it does a form that needs mending.
 * @returns {void}
 */
function enter() {
  const outcome = preview.current()?.outcome;
  const isHeld = outcome === "asks" || panel.isUnfinished() || (outcome === "refused" && panel.hasForm());
  if (line.text() && !isHeld) give({ line: line.text() });
}

/**
 * @param {KeyboardEvent} event
 * @returns {void}
 */
function keyInLine(event) {
  const completed = preview.current()?.completed;
  if (event.key === "Enter") {
    if (!event.repeat) enter();
  } else if (event.key === "Tab" && !event.shiftKey && completed) {
    line.write(completed);
  } else if (event.key === "ArrowUp" && !line.text()) {
    orders.takeBack();
  } else {
    return;
  }
  event.preventDefault();
}

document.addEventListener("keydown", (event) => {
  const isInForm = around(event, "form:not(#typed)") !== null;
  const isOnControl = around(event, "a, button, summary") !== null;
  // AltGr, which some keyboards need for @, reads as Ctrl and Alt together.
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
  if (event.isComposing) return;
  if (travel.isPast()) {
    if (!isInForm && !isShortcut) travel.key(event);
  } else if (event.key === "Escape") {
    if (!line.text() && !panel.isOpen()) orders.forgetRefused();
    clear();
  } else if (event.key === "Enter" && isShortcut) {
    event.preventDefault();
    if (!event.repeat) preview.confirmation()?.click();
  } else if (event.target === line.input || (event.key === "Enter" && !isInForm && !isOnControl)) {
    keyInLine(event);
  } else if (!isInForm && (isShortcut ? event.key === "v" : /^(\S|Backspace)$/u.test(event.key) || (event.key === " " && !isOnControl))) {
    line.input.focus({ preventScroll: true });
    line.input.setSelectionRange(line.input.value.length, line.input.value.length);
  }
});

// A button that was clicked must not keep the focus, or a later Enter would press it again.
document.addEventListener("mousedown", (event) => {
  if (around(event, "button")) event.preventDefault();
});

// Beside the table a click changes what is there, so the second of a double click would land on something else.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !around(event, "#side button")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  { capture: true },
);

document.addEventListener("written", (event) => {
  if (event instanceof CustomEvent && event.detail === "hand") panel.close();
  preview.update();
});

document.addEventListener("refreshed", () => {
  const roster = upload.form();
  if (roster) void upload.look(roster);
  else if (line.text()) preview.update();
  else preview.light();
});

document.addEventListener("input", (event) => {
  if (!around(event, "#panel")) return;
  const roster = upload.form();
  if (roster) void upload.look(roster);
  else panel.compose();
});

document.addEventListener("submit", (event) => {
  if (!around(event, "#typed, #panel")) return;
  event.preventDefault();
  enter();
});

/** @type {(attribute: string, write: (value: string, element: HTMLElement) => void) => void} */
const writes = (attribute, write) =>
  onClick(attribute, (value, element) => {
    // What a form spelt is no start for something else.
    if (panel.hasForm()) line.write("");
    write(value, element);
    element.closest("#refused li")?.remove();
    line.focus();
  });

writes("data-handle", line.toggle);
writes("data-verb", line.startWith);
writes("data-pad", line.press);
writes("data-line", (text) => line.write(text));

onClick("data-order", (text, { dataset }) => give({ line: text, claim: dataset.claim ? Number(dataset.claim) : undefined }));
onClick("data-withdraw", (_, button) => orders.withdraw(button.closest("li")?.dataset.id ?? ""));
onClick("data-forget", (_, button) => button.closest("li")?.remove());
onClick("data-close", clear);
onClick("data-keep", (address) => panel.keep(address));
onClick("data-tick-all", (_, button) => panel.tickAll(button.parentElement ?? button));
onClick("data-put-away", panel.putAway);

onClick("data-panel", (address, button) => {
  button.closest("#refused li")?.remove();
  void panel.open(address, button.dataset.start);
});

onClick("data-confirm", (seal) => {
  const roster = upload.form();
  if (roster) void upload.record(roster, seal);
  else give({ line: line.text(), previewed_at: seal });
});

onClick("data-post", (address) => post(address, {}).catch((error) => preview.say(explain(error))));

// The newer clipboard is closed to pages served over plain HTTP, as they are on the local network.
onClick("data-copy", (selector, button) => {
  getSelection()?.selectAllChildren(find(selector, HTMLElement));
  button.textContent = document.execCommand("copy") ? "Copied" : "Selected: copy it now";
});

travel.listen();
void watch();
void panel.keep();
orders.resume();
if (location.hash.startsWith("#form?")) {
  void panel.open(location.hash.slice(1));
  history.replaceState(null, "", location.pathname + location.search);
} else if (document.body.classList.contains("at-table")) {
  line.focus();
}
