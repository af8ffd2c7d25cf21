// A form's fields as a view of an order: from the fields to the line, and from a line's parts to the fields.
//
// A field's name says its role. `word` is one word of the line, `lines` a word for each line of text, a name that
// starts with `raw` is words as they stand, and any other name is a flag, or whoever the figure is for.

import { quoted } from "./line.js";
import { all } from "./page.js";

/**
 * A part of the line that a form was opened from. Its name is a flag, `word`, `amount`, or `foreign` for what no
 * field may take. `isOwn` says that the line had the form's verb.
 * @typedef {{ name: string, value: string, isOwn: boolean }} Part
 */

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/**
 * What a form held: the choices that were made, by what they spell, since the roster may change meanwhile, and
 * what each other field held, in their order.
 * @typedef {{ chosen: string[], entered: (string | FileList | null)[] }} Values
 */

const TEXT = "input:not([type]), textarea";
const CHOICE = "[type=checkbox], [type=radio]";
const ENTERED = `${TEXT}, select, [type=file]`;

/** @type {(within: ParentNode, selector?: string) => Field[]} */
const fields = (within, selector = "input, select, textarea") => /** @type {Field[]} */ (all(selector, within));

/** @type {(element: HTMLElement) => boolean} */
const isInUse = (element) => element.closest("[hidden]") === null;

/** @type {(target: EventTarget | null) => boolean} */
export const takesText = (target) => target instanceof Element && target.matches(`${TEXT}, [type=search]`);

/**
 * @param {string} name
 * @param {string} entered
 * @returns {string}
 */
function spell(name, entered) {
  const value = entered.trim();
  if (!value) return "";
  if (name === "word") return quoted(value);
  if (name === "lines") return value.split(/\s*\n\s*/).map(quoted).join(" ");
  if (name.startsWith("raw")) return value;
  if (name.endsWith("=")) return quoted(name + value);
  return `${name}${value.startsWith("-") && name.startsWith("-") ? "=" : " "}${quoted(value)}`.trim();
}

/**
 * Shows the parts of the form that its choices call for, and marks what is still missing.
 * @param {HTMLFormElement} form
 * @returns {void}
 */
function arrange(form) {
  const opened = all(":checked[data-opens]", form).map((choice) => choice.dataset.opens);
  for (const part of all("[data-when]", form)) {
    part.toggleAttribute("disabled", (part.hidden = !opened.includes(part.dataset.when)));
  }
  for (const targets of all("[data-needed]", form)) {
    fields(targets)[0]?.setCustomValidity(targets.querySelector(":checked") ? "" : "Choose at least one creature.");
  }
  for (const also of fields(form, "[data-also]")) if (also.value) also.closest("label")?.removeAttribute("hidden");
}

/**
 * The line that the form spells.
 * @param {HTMLFormElement} form
 * @returns {string}
 */
export function compose(form) {
  arrange(form);
  const words = [...new FormData(form)].map(([name, value]) => spell(name, String(value)));
  return [form.dataset.words, ...words].filter(Boolean).join(" ");
}

/**
 * The orders of a form that gives one for each row that is filled in.
 * @param {HTMLFormElement} form
 * @returns {string[]}
 */
export function composeEach(form) {
  return all("[data-order-of]", form).flatMap((row) => {
    const words = fields(row).map((field) => spell(field.name, field.value)).filter(Boolean);
    return words.length > 0 ? [[row.dataset.orderOf, ...words].join(" ")] : [];
  });
}

/**
 * Puts each part of the line in the field for its role, and unfolds that field.
 * @param {HTMLFormElement} form
 * @returns {boolean} Whether every part found a place.
 */
export function fill(form) {
  /** @type {Part[]} */
  const parts = JSON.parse(form.dataset.parts ?? "[]");
  const placed = parts.map((part) => {
    const field = choose(form, part) ?? type(form, part);
    field?.closest("details")?.setAttribute("open", "");
    arrange(form);
    return field !== undefined;
  });
  return placed.every(Boolean);
}

/**
 * Makes the choice that spells `part`, if the form has one.
 * @param {HTMLFormElement} form
 * @param {Part} part
 * @returns {Element | undefined}
 */
function choose(form, { name, value }) {
  const spelt = spell(name, value) || name;
  const spells = (/** @type {string} */ field, /** @type {string} */ own) =>
    spell(field, own) === spelt || (name === "word" && own === value.replace(/^#/, ""));
  for (const field of fields(form, `${CHOICE}, [type=hidden], select`)) {
    if (field instanceof HTMLSelectElement) {
      const option = [...field.options].find((option) => spells(field.name, option.value));
      if (option) return Object.assign(option, { selected: true });
    } else if (spells(field.name, field.value)) {
      return Object.assign(field, { checked: true });
    }
  }
}

/**
 * Writes `part` in the text field for it, if the form has one.
 * @param {HTMLFormElement} form
 * @param {Part} part
 * @returns {Element | undefined}
 */
function type(form, { name, value, isOwn }) {
  const isFor = (/** @type {Field} */ field) => {
    if (name === "amount") return field.matches("[data-amount]");
    return (field.name === name && value !== "" && !field.value) || (name === "word" && field.name === "lines");
  };
  const candidates = fields(form, TEXT).filter(isFor);
  const field = candidates.find(isInUse) ?? candidates[0];
  if (field) {
    // A field such as "another length" is there only once that is chosen.
    const when = field.closest("[data-when]")?.getAttribute("data-when");
    all("[data-opens]", form).find((choice) => when && choice.dataset.opens === when)?.setAttribute("checked", "");
    return Object.assign(field, { value: [field.value, value].filter(Boolean).join("\n") });
  }
  const also = fields(form, "[data-also]")[0];
  if (!also || !isOwn || !name.startsWith("--")) return undefined;
  return Object.assign(also, { value: `${also.value} ${spell(name, value) || name}`.trim() });
}

/** @type {(choice: Field) => string} */
const keyOf = (choice) => `${choice.name} ${choice.value} ${choice.dataset.opens}`;

/**
 * @param {HTMLFormElement} form
 * @returns {Values}
 */
export function values(form) {
  return {
    chosen: fields(form, "input:checked").map(keyOf),
    entered: fields(form, ENTERED).map((field) => (field.type === "file" && "files" in field ? field.files : field.value)),
  };
}

/**
 * @param {HTMLFormElement} form
 * @param {Values} values
 * @returns {void}
 */
export function restore(form, { chosen, entered }) {
  for (const choice of fields(form, CHOICE)) Object.assign(choice, { checked: chosen.includes(keyOf(choice)) });
  fields(form, ENTERED).forEach((field, index) => {
    const value = entered[index];
    if (value instanceof FileList) Object.assign(field, { files: value });
    else if (typeof value === "string") field.value = value;
  });
  for (const field of fields(form, `details :is(${ENTERED}, input:checked)`)) {
    if (field.value) field.closest("details")?.setAttribute("open", "");
  }
}

/**
 * The text field that the form is waiting for.
 * @param {HTMLFormElement} form
 * @returns {Field | undefined}
 */
export function awaited(form) {
  return fields(form, `${TEXT}, [type=search]`).find((field) => isInUse(field) && !field.value && field.matches(":invalid, [data-first]"));
}

/**
 * Marks the field that a click on a creature will fill: the one that `element` is in, or else the form's first.
 * @param {HTMLFormElement} form
 * @param {Element | null} [element]
 * @returns {void}
 */
export function aim(form, element) {
  const candidates = all("[data-creatures]", form);
  const aimed = element?.closest("[data-creatures]") ?? candidates[0];
  for (const field of candidates) field.classList.toggle("aimed", field === aimed);
}

/**
 * Brings a creature's box into sight within its own list, and moves nothing else.
 * @param {Element | null} box
 * @returns {void}
 */
function scrollTo(box) {
  const [label, list] = [box?.closest("label"), box?.closest(".chips")];
  if (!label || !list) return;
  const [own, room] = [label.getBoundingClientRect(), list.getBoundingClientRect()];
  if (own.top < room.top || own.bottom > room.bottom) list.scrollTop += own.top - room.top;
}

/**
 * In a crowd, a form whose ticks were all out of sight would seem to have lost its targets.
 * @param {HTMLFormElement} form
 * @returns {void}
 */
export function showTicks(form) {
  for (const field of all("[data-creatures]", form)) scrollTo(field.querySelector("input:checked"));
}

/**
 * Chooses a creature in the field that is aimed at, or takes it out if it is there.
 * @param {HTMLFormElement} form
 * @param {string} id
 * @returns {boolean} Whether the field has that creature to choose.
 */
export function pick(form, id) {
  const choice = all(`.aimed [data-who="${id}"]`, form).find(isInUse);
  if (choice instanceof HTMLInputElement) {
    choice.checked = !choice.checked;
    scrollTo(choice);
  } else if (choice instanceof HTMLOptionElement) {
    choice.selected = !choice.selected;
    // Whom, and then by whom.
    const doer = all('[data-creatures="--by"]', form)[0];
    if (choice.selected && doer) aim(form, doer);
  }
  return choice !== undefined;
}

/**
 * A key of the number pad, or one that was typed before the form had come.
 * @param {HTMLFormElement} form
 * @param {string} key
 * @returns {boolean} Whether the form has a field for it.
 */
export function press(form, key) {
  if (key === "by ") {
    const doer = all('[data-creatures="--by"]', form)[0];
    if (doer) aim(form, doer);
    return doer !== undefined;
  }
  const field = fields(form, TEXT).find((field) => field === document.activeElement) ?? fields(form, "[data-amount]")[0];
  const taker = field ?? fields(form, "[data-pressed]").find(isInUse) ?? awaited(form);
  if (!taker) return false;
  // The field is no longer awaited once it has a digit, but the next digit belongs there too.
  taker.toggleAttribute("data-pressed", true);
  taker.value = key === "erase" ? taker.value.slice(0, -1) : taker.value + key;
  taker.scrollIntoView({ block: "nearest" });
  return true;
}

/**
 * Ticks every box, or none if all are ticked.
 * @param {HTMLElement} within
 * @returns {void}
 */
export function tickAll(within) {
  const boxes = [...within.querySelectorAll("input")];
  const areAll = boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = !areAll;
}
