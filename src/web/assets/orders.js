// Orders on their way to the ledger, one at a time and in the order given.

import * as cards from "./cards.js";
import * as line from "./line.js";
import { refresh } from "./live.js";
import { find } from "./page.js";
import * as panel from "./panel.js";
import * as preview from "./preview.js";
import { Refused, newId, pause, post } from "./server.js";
import * as storage from "./storage.js";
import * as work from "./work.js";

/**
 * The form is not sent. It is kept so that an order which is refused can be mended where it was written.
 * @typedef {work.Work & { id: string, previewed_at?: string, undoes?: string, claim?: number }} Order
 */

const PATIENCE_MS = 8000;
const RETRY_MS = 500;

const pending = find("#pending", HTMLElement);

/** The queue outlives a reload or a turn to another page. @type {Order[]} */
let queue = JSON.parse(storage.read("sessionStorage", "orders") ?? "[]");
let isSending = false;
/** @type {string | undefined} */
let latestId;

/** The id of the last order that this page gave. @type {() => string | undefined} */
export const latest = () => latestId;

/**
 * @param {Omit<Order, "id">} order
 * @returns {void}
 */
export function give(order) {
  latestId = newId();
  keep([...queue, { id: latestId, ...order }]);
  void send();
}

/**
 * Goes on with the orders that the page before this one left.
 * @returns {void}
 */
export function resume() {
  if (!keep(queue)) {
    const warning = "This browser lets the page store nothing. Recording works, but leaving the page loses any order that is still pending.";
    cards.show("#notice", "", warning).classList.remove("notice");
  }
  void send();
}

/**
 * @param {string} id
 * @returns {void}
 */
export function withdraw(id) {
  keep(queue.filter((order) => order.id !== id));
}

/**
 * @param {Order[]} orders
 * @returns {boolean} Whether they could be stored.
 */
function keep(orders) {
  queue = orders;
  pending.replaceChildren(...queue.map((order) => Object.assign(cards.make("#pending-order", order.line), { id: order.id })));
  return storage.write("sessionStorage", "orders", JSON.stringify(queue));
}

/**
 * Every try carries the same id, so the server records an order once however many arrive.
 * @returns {Promise<void>}
 */
async function send() {
  if (isSending || queue.length === 0) return;
  isSending = true;
  for (let order; (order = queue[0]); ) {
    try {
      const reply = JSON.parse(await post("order", { ...order, form: undefined }, PATIENCE_MS));
      withdraw(order.id);
      answer(order, reply);
    } catch (error) {
      if (error instanceof Refused && error.status < 500) {
        withdraw(order.id);
        refuse(order).textContent = error.message;
      } else {
        await pause(RETRY_MS);
      }
    }
  }
  isSending = false;
  // Should the refresh fail, the page's own watch says so.
  await refresh().catch(() => {});
}

/**
 * An answer never disturbs what has been begun since.
 * @param {Order} order
 * @param {preview.Reply} reply
 * @returns {void}
 */
function answer(order, reply) {
  const isIdle = work.isIdle();
  if (reply.keep) void panel.keep(reply.keep);
  if (reply.outcome === "asks" && isIdle && queue.length === 0) {
    work.resume(order);
    return line.hold();
  }
  if (reply.outcome === "asks" || reply.outcome === "refused") refuse(order).innerHTML = reply.brief;
  else if (isIdle) preview.show(reply);
  if (reply.warnings.length > 0) cards.show("#warned-order", order.line, reply.warnings.join("; "));
  if (reply.follow_with && isIdle && queue.length === 0) void panel.open({ address: reply.follow_with, above: reply.detail });
}

/**
 * @param {Order} order
 * @returns {HTMLElement} The place for the reason.
 */
function refuse({ line: text, form }) {
  if (!line.text()) preview.say(`Not recorded: ${text}`);
  return cards.unrecorded({ line: text, form });
}
