// From buttons and forms to commands, and their answers. No rule of the game is known here.

import { find } from "./page.js";
import { get, send } from "./server.js";
import * as table from "./table.js";

/** @typedef {import("./server.js").Order} Order */

/** Orders go one after another, so that quick typing keeps its order. @type {Promise<unknown>} */
let queue = Promise.resolve();
/** Orders on their way, so that a second click on one is not a second order. @type {Set<string>} */
const pending = new Set();

/**
 * Sends an order. A refusal or a preview appears in `place`.
 * @param {Order} order
 * @param {HTMLElement} place
 * @param {() => void} done
 * @returns {Promise<void>}
 */
export async function give(order, place = find("#answer", HTMLElement), done = () => {}) {
  const key = JSON.stringify(order);
  if (pending.has(key)) return;
  pending.add(key);
  const sent = queue.then(() => send(order));
  queue = sent;
  const answer = await sent;
  pending.delete(key);

  if (answer.error?.kind === "unconfirmed") {
    const warnedAt = await get("seal");
    say(place, `Careful: ${answer.error.message}`, "warning");
    offer(place, "Go ahead", () => give({ ...order, confirmed: true, previewed_at: warnedAt }, place, done));
  } else if (answer.error) {
    const { message, hint } = answer.error;
    say(place, `error: ${message}${hint ? `\nhint: ${hint}` : ""}`, "refusal");
  } else if (order.preview) {
    say(place, answer.text, "warning");
    offer(place, "Confirm", () => give({ ...order, preview: false, confirmed: true, previewed_at: answer.seal }, place, done));
  } else {
    const dialog = place.closest("dialog");
    dialog?.close();
    say(dialog ? find("#answer", HTMLElement) : place, answer.text, "");
    done();
    await table.show();
  }
}

/**
 * @param {HTMLElement} place
 * @param {string} text
 * @param {string} tone
 * @returns {void}
 */
function say(place, text, tone) {
  place.replaceChildren(Object.assign(document.createElement("pre"), { textContent: text, className: tone }));
  place.scrollIntoView({ block: "nearest" });
}

/**
 * @param {HTMLElement} place
 * @param {string} label
 * @param {() => Promise<void>} accept
 * @returns {void}
 */
function offer(place, label, accept) {
  const button = Object.assign(document.createElement("button"), { textContent: label, className: "primary confirm" });
  button.addEventListener("click", (event) => {
    if (event.detail < 2) void accept();
  });
  place.append(button);
  button.focus();
}

/**
 * The words of an action on the selected creatures, or null once it has said that there are none.
 * @param {string[]} opening
 * @param {string[]} before
 * @param {HTMLElement} place
 * @returns {string[] | null}
 */
function onSelected(opening, before = [], place = find("#answer", HTMLElement)) {
  const targets = table.names(table.selected());
  const actor = find("#by", HTMLSelectElement).value;
  if (targets.length > 0) return [...opening, ...(actor ? [`--by=${actor}`] : []), "--", ...before, ...targets];
  say(place, "Select a creature first: click its row, or press its number.", "refusal");
  return null;
}

/**
 * @param {string} verb
 * @param {() => void} done
 * @returns {Promise<void>}
 */
export async function blow(verb, done) {
  const amount = find("#amount", HTMLInputElement);
  const saved = verb === "damage" ? table.names(table.creatures(":has(.selected:checked):has(.half :checked)")) : [];
  const words = onSelected([verb, ...saved.map((name) => `--half=${name}`)]);
  if (!words) return;
  await give({ words: [...words, amount.value] }, undefined, () => {
    amount.value = "";
    amount.blur();
    table.clearSelection();
    done();
  });
}

/** @returns {Promise<void>} */
export async function aid() {
  const words = onSelected(["aid"]);
  if (words) await give({ words }, undefined, table.clearSelection);
}

/**
 * A dialog's form: each field's name says what part of the command it is.
 * @param {HTMLFormElement} form
 * @returns {Promise<void>}
 */
export async function submit(form) {
  const place = find(".answer", HTMLElement, form.closest("dialog") ?? document);
  const fields = [...new FormData(form)].map(([name, value]) => ({ name, value: String(value).trim() })).filter(({ value }) => value);
  /** @type {(name: string) => string[]} */
  const values = (name) => fields.filter((field) => field.name === name).map(({ value }) => value);
  const flags = fields.filter(({ name }) => name.startsWith("--")).map(({ name, value }) => `${name}=${value}`);
  const opening = [...(form.dataset.words?.match(/\S+/g) ?? values("verb")), ...flags, ...values("flag")];
  const rest = values("word");
  const isCast = opening[0] === "cast";
  const words = isCast ? onSelected(opening, rest, place) : [...opening, ...(rest.length > 0 ? ["--", ...rest] : [])];
  if (!words) return;
  await give({ words, line: values("line").join(" "), preview: form.closest("[data-preview]") !== null }, place, () => {
    form.reset();
    if (isCast) table.clearSelection();
  });
}
