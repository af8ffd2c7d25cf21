// The game master's screen: clicks and keys, and what each does.

import * as actions from "./actions.js";
import * as history from "./history.js";
import { around, find } from "./page.js";
import { watch } from "./server.js";
import * as table from "./table.js";
import * as timeline from "./timeline.js";

const amount = find("#amount", HTMLInputElement);
const line = find("#line", HTMLInputElement);

/**
 * Chooses what Enter does with the amount.
 * @param {string} verb
 * @returns {void}
 */
function aim(verb) {
  for (const button of find("#blow", HTMLFormElement).querySelectorAll("button")) {
    button.classList.toggle("primary", button.value === verb);
  }
}

/**
 * @param {HTMLElement} button
 * @returns {Promise<void> | void}
 */
function press(button) {
  const { words, open, why, entry, all, act } = button.dataset;
  const dialog = button.closest("dialog");
  if (words) return actions.give({ line: words }, dialog ? find(".answer", HTMLElement, dialog) : undefined);
  if (why) return history.open("why", { id: why, all: String(all !== undefined) });
  if (entry) return history.open("entry", { id: entry });
  if (act === "audit") return history.open("audit");
  if (act === "aid") return actions.aid();
  if (act === "now") return timeline.go(null);
  if (act === "close") return dialog?.close();
  if (open) {
    const opened = find(`#${open}`, HTMLDialogElement);
    opened.querySelector(".answer")?.replaceChildren();
    for (const link of opened.querySelectorAll("a[data-query]")) {
      if (link instanceof HTMLAnchorElement) link.search = `${link.dataset.query}&${table.moment()}`;
    }
    opened.showModal();
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.select();
  }
}

let lastClick = { button: /** @type {HTMLElement | null} */ (null), at: 0 };

/**
 * The second half of a double click or tap is not a second order. A touch screen does not count clicks.
 * @param {MouseEvent} event
 * @param {HTMLElement} button
 * @returns {boolean}
 */
function isRepeat(event, button) {
  const isSoon = event.detail > 0 && lastClick.button === button && event.timeStamp - lastClick.at < 400;
  lastClick = { button, at: event.timeStamp };
  return isSoon || event.detail > 1;
}

document.addEventListener("click", (event) => {
  const button = around(event, "button");
  const row = around(event, "#roster .creature");
  if (button && isRepeat(event, button)) {
    event.preventDefault();
  } else if (button) {
    void press(button);
  } else if (row) {
    if (!around(event, "label")) table.toggle(row);
    if (event instanceof PointerEvent && event.pointerType === "mouse") amount.focus({ preventScroll: true });
  }
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  if (!(form instanceof HTMLFormElement)) return;
  if (form.id === "typed") {
    void actions.give({ line: line.value }, find("#typed-answer", HTMLElement), () => form.reset());
  } else if (form.id === "blow") {
    void actions.blow(event.submitter?.getAttribute("value") ?? "damage", () => aim("damage"));
  } else {
    void actions.submit(form);
  }
});

// A preview is of the form as it was.
document.addEventListener("input", (event) => around(event, "dialog, section")?.querySelector(".confirm")?.remove());

amount.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  if (!event.repeat) find("#blow .primary", HTMLButtonElement).click();
});

/** @type {Record<string, () => unknown>} */
const KEYS = {
  d: () => (aim("damage"), amount.focus()),
  h: () => (aim("heal"), amount.focus()),
  w: () => table.selected()[0]?.querySelector("button")?.click(),
  "/": () => line.focus(),
  "[": () => timeline.step(-1),
  "]": () => timeline.step(1),
  Escape: () => (table.isPast() ? timeline.go(null) : (aim("damage"), table.clearSelection())),
};

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const field = around(event, "select, input:not([type])");
  if (field && event.key === "Escape") return field.blur();
  // Clicking a creature leaves the cursor in the amount, which only a digit or a die can start.
  if (field && !(field === amount && amount.value === "" && /^[^\dd(]$/i.test(event.key))) return;
  const button = document.querySelector(`button[data-key="${CSS.escape(event.key)}"]`);
  if (/^[1-9]$/.test(event.key)) table.toggle(table.creatures()[Number(event.key) - 1]);
  else if (Object.hasOwn(KEYS, event.key)) KEYS[event.key]?.();
  else if (!(button instanceof HTMLButtonElement)) return;
  else if (!event.repeat) button.click();
  event.preventDefault();
});

table.listActors();
timeline.listen();
void watch(async () => void (await Promise.all([table.show(), timeline.redraw()])));
