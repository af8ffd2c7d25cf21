// The game master's screen: what each button does.

import * as cards from "./cards.js";
import * as fields from "./form.js";
import * as keys from "./keys.js";
import * as line from "./line.js";
import { watch } from "./live.js";
import * as orders from "./orders.js";
import { all, around, find, onClick } from "./page.js";
import * as panel from "./panel.js";
import * as preview from "./preview.js";
import { explain, limit, post } from "./server.js";
import { sift } from "./sift.js";
import * as travel from "./travel.js";
import * as upload from "./upload.js";
import * as work from "./work.js";

// A button that was clicked must not keep the focus, or a later Enter would press it again.
document.addEventListener("mousedown", (event) => {
  if (around(event, "button")) event.preventDefault();
});

// Beside the table a button changes what is there, so the second click of a double click would land on something else.
let hasMoved = false;
for (const kind of /** @type {const} */ (["mousedown", "click"])) {
  const guard = (/** @type {MouseEvent} */ event) => {
    if (event.detail === 1 && kind === "click") hasMoved = around(event, "#side button, #preview button") !== null;
    if (event.detail < 2 || !hasMoved) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  document.addEventListener(kind, guard, { capture: true });
}

document.addEventListener("written", (event) => {
  if (event instanceof CustomEvent && event.detail === "hand") {
    // The line has all that a form spelt, and so the order goes on there. An upload spells none.
    if (upload.form() && panel.hasEdits()) cards.unrecorded({ ...work.current(), line: "" });
    panel.close();
  }
  cards.forget(".notice");
  preview.update();
});

// A page may be read twice for one entry, and the second time must not withdraw a confirmation from under the pointer.
let { pulse } = document.body.dataset;
document.addEventListener("refreshed", () => {
  if (pulse === document.body.dataset.pulse) return preview.light();
  ({ pulse } = document.body.dataset);
  void panel.keep();
  const roster = upload.form();
  if (roster) void upload.look(roster);
  else if (line.text()) preview.update();
  else preview.light();
});

document.addEventListener("input", (event) => {
  const roster = upload.form();
  if (roster && around(event, "#panel")) void upload.change(roster, event);
});

// Before the form spells its line, since a search may make its choice.
document.addEventListener("input", sift, { capture: true });

document.addEventListener("submit", (event) => {
  if (!around(event, "#typed, #panel")) return;
  event.preventDefault();
  keys.enter();
});

/**
 * A row and the pad write in the open form, or else in the line.
 * @param {string} attribute
 * @param {(value: string) => void} inLine
 * @param {(form: HTMLFormElement, element: HTMLElement) => boolean} inForm
 * @param {string} otherwise What to say when the form has no place for it.
 * @returns {void}
 */
function writes(attribute, inLine, inForm, otherwise) {
  const write = (/** @type {string} */ value, /** @type {HTMLElement} */ element) => {
    const form = panel.form();
    if (form) return inForm(form, element) ? panel.edited() : cards.notice(otherwise);
    if (preview.isAwaitingConfirmation()) work.makeWay();
    inLine(value);
    line.focus();
  };
  onClick(attribute, (value, element) => panel.whenItHasCome(() => write(value, element)));
}

writes("data-handle", line.pick, (form, row) => fields.pick(form, row.dataset.id ?? ""), "The open form has no place for that creature.");
writes("data-pad", line.press, (form, key) => fields.press(form, key.dataset.pad ?? ""), "The open form has no place for that.");

onClick("data-verb", (verb, button) => {
  if (panel.hasForm()) return work.open(`form?name=${verb}`, button);
  if (preview.isAwaitingConfirmation()) work.makeWay();
  line.startWith(verb);
  line.focus();
});

onClick("data-line", (text, button) => {
  // Under the line, a button mends what is written. Anywhere else it writes another order.
  const isMending = button.closest("#preview") !== null;
  const isFromACard = cards.take(button) !== undefined;
  if (!isMending) work.makeWay();
  if (text.endsWith("=")) line.write(text);
  else line.writeWords(text);
  line.hold(!isMending && !isFromACard);
  line.focus();
});

onClick("data-panel", (address, button) => {
  const refused = cards.take(button);
  if (refused) work.resume({ line: refused.line });
  void work.open(address, button);
});

onClick("data-edit", (_, button) => {
  const unrecorded = cards.take(button);
  if (unrecorded) work.resume(unrecorded);
});

onClick("data-order", (text, { dataset }) => {
  // Opening a player's claim has no answer to show, so it can leave the line alone.
  if (dataset.claim) return orders.give({ line: text, claim: Number(dataset.claim) });
  work.makeWay();
  orders.give({ line: text });
});

/** What was last asked to end: the round or the turn. It is also the command for that. */
let ending = "round";

// A blow that is written belongs to this round or turn, which waits to be told what becomes of it.
onClick("data-ends", (what) => {
  ending = what;
  const outcome = preview.current()?.outcome ?? "unknown";
  const isWritten = ["records", "asks"].includes(outcome) || (outcome !== "reads" && line.isWork(line.text()));
  if (isWritten && !panel.isUnfinished()) {
    const card = cards.show("#waiting-to-end", line.text());
    for (const place of all(".ending", card)) place.textContent = ending;
    find('[data-then="record"]', HTMLElement, card).hidden = ["refused", "asks"].includes(outcome);
  } else {
    if (!panel.hasForm()) panel.close();
    orders.give({ line: ending });
  }
});

onClick("data-then", (choice) => {
  if (choice === "record") keys.enter();
  else work.clear();
  if (!line.text()) orders.give({ line: ending });
});

onClick("data-confirm", (seal) => {
  const roster = upload.form();
  if (roster) void upload.record(roster, seal);
  else keys.give({ previewed_at: seal });
});

onClick("data-tick-all", (_, button) => {
  fields.tickAll(button.parentElement ?? button);
  panel.edited();
});

onClick("data-withdraw", (_, button) => orders.withdraw(button.closest("li")?.id ?? ""));
onClick("data-forget", (_, button) => cards.take(button));
// A menu has not taken over the line, so closing it leaves the line as it is.
onClick("data-close", (_, button) => (button.closest("#panel") && !panel.hasForm() ? panel.close() : work.clear()));
onClick("data-keep", (address) => panel.keep(address));
onClick("data-put-away", panel.putAway);
onClick("data-post", (address) => post(address, {}).catch((error) => preview.say(explain(error))));

// The newer clipboard is closed to pages served over plain HTTP, as they are on the local network.
onClick("data-copy", (selector, button) => {
  // A field that kept the focus while the selection was elsewhere would take no more keys.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  getSelection()?.selectAllChildren(find(selector, HTMLElement));
  button.textContent = document.execCommand("copy") ? "Copied" : "Selected: copy it now";
});

limit(Number(line.input.dataset.mostBytes), line.input.dataset.tooLong ?? "");
keys.listen();
travel.listen();
void watch();
void panel.keep();
orders.resume();
work.outlastThePage();
if (location.hash.startsWith("#form?")) {
  void panel.open({ address: location.hash.slice(1) });
  history.replaceState(null, "", location.pathname + location.search);
} else if (document.body.classList.contains("at-table")) {
  line.focus();
}
