// Orders on their way to the ledger, one at a time and in the order given.

import * as line from "./line.js";
import { refresh } from "./live.js";
import { all, find } from "./page.js";
import * as panel from "./panel.js";
import * as preview from "./preview.js";
import { Refused, newId, pause, post } from "./server.js";

/** @typedef {{ id: string, line: string, previewed_at?: string, claim?: number }} Order */

const PATIENCE_MS = 8000;
const RETRY_MS = 500;
const STORED = `orders ${new URL(".", location.href).pathname}`;

const pending = find("#pending", HTMLElement);
const refused = find("#refused", HTMLElement);

/** It outlives a reload or a turn to another page. @type {Order[]} */
let queue = JSON.parse(sessionStorage.getItem(STORED) ?? "[]");
let isSending = false;

/**
 * @param {Omit<Order, "id">} order
 * @returns {void}
 */
export function give(order) {
  keep([...queue, { id: newId(), ...order }]);
  void send();
}

/**
 * Goes on with the orders that the page before this one left.
 * @returns {void}
 */
export function resume() {
  keep(queue);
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
 * @returns {void}
 */
function keep(orders) {
  queue = orders;
  sessionStorage.setItem(STORED, JSON.stringify(queue));
  pending.replaceChildren(...queue.map((order) => card("#pending-order", order)));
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
      const reply = JSON.parse(await post("order", order, PATIENCE_MS));
      withdraw(order.id);
      answer(order, reply);
    } catch (error) {
      if (error instanceof Refused && error.status < 500) {
        withdraw(order.id);
        setAside(order).textContent = error.message;
      } else {
        await pause(RETRY_MS);
      }
    }
  }
  isSending = false;
  // Should this fail, the page's own watch says so.
  await refresh().catch(() => {});
}

/**
 * An answer never disturbs what has been begun since.
 * @param {Order} order
 * @param {import("./preview.js").Reply} reply
 * @returns {void}
 */
function answer(order, reply) {
  const isIdle = !line.text() && !panel.isOpen();
  if (reply.keep) void panel.keep(reply.keep);
  if (reply.outcome === "asks" && isIdle && queue.length === 0) return line.write(order.line);
  if (reply.outcome === "asks" || reply.outcome === "refused") setAside(order).innerHTML = reply.brief;
  else if (isIdle) preview.show(reply);
  if (reply.warnings.length > 0) {
    const warned = card("#warned-order", order);
    find(".reason", HTMLElement, warned).textContent = reply.warnings.join("; ");
    refused.prepend(warned);
  }
  if (reply.follow_with && isIdle && queue.length === 0) void panel.open(reply.follow_with);
}

/**
 * Keeps an order that was not recorded in sight, and gives the place for the reason.
 * @param {Order} order
 * @returns {HTMLElement}
 */
function setAside(order) {
  const fresh = card("#refused-order", order);
  find("[data-line]", HTMLElement, fresh).dataset.line = order.line;
  refused.prepend(fresh);
  if (!line.text()) preview.say(`Not recorded: ${order.line}`);
  return find(".reason", HTMLElement, fresh);
}

/**
 * Puts the latest order that was not recorded back in the line.
 * @returns {void}
 */
export function takeBack() {
  all("[data-line]", refused)[0]?.click();
}

/** @returns {void} */
export function forgetRefused() {
  refused.replaceChildren();
}

/**
 * @param {string} template
 * @param {Order} order
 * @returns {HTMLElement}
 */
function card(template, order) {
  const fresh = find("li", HTMLElement, document.importNode(find(template, HTMLTemplateElement).content, true));
  fresh.dataset.id = order.id;
  find("code", HTMLElement, fresh).textContent = order.line;
  return fresh;
}
