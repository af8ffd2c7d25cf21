// Keeping a page up to date, and saying so when it is not.

import { find, match } from "./page.js";
import { Refused, ask, explain, pause } from "./server.js";

const POLL_MS = 300;
const PULSE_PATIENCE_MS = 4000;
const STALE_MS = 5000;

const notice = find("#stale", HTMLElement);
/** When the page was last known to be right. By the wall clock, which runs on while a device sleeps. */
let rightAt = Date.now();
/** @type {unknown} */
let trouble = null;
let asked = 0;
let shown = 0;

/**
 * Reads the page's own address again. Of two answers that cross, the later question's stands.
 * @returns {Promise<void>}
 */
export async function refresh() {
  const turn = ++asked;
  const fresh = new DOMParser().parseFromString(await ask(location.href), "text/html");
  if (turn < shown) return;
  shown = turn;
  if (fresh.body.dataset.screen !== document.body.dataset.screen) return location.reload();
  document.title = fresh.title;
  match(document.body, fresh.body);
  document.dispatchEvent(new Event("refreshed"));
}

/**
 * Asking again and again needs no reconnecting, and sees entries made by any process.
 * @returns {Promise<void>}
 */
export async function watch() {
  notice.classList.remove("unstarted");
  warn();
  setInterval(warn, 500);
  document.addEventListener("visibilitychange", warn);
  for (;;) {
    const began = Date.now();
    try {
      if ((await ask("pulse", {}, PULSE_PATIENCE_MS)) !== document.body.dataset.pulse) await refresh();
      [rightAt, trouble] = [began, null];
    } catch (error) {
      trouble = error;
    }
    warn();
    await pause(POLL_MS);
  }
}

/** @returns {void} */
function warn() {
  const isRevoked = trouble instanceof Refused && trouble.status === 403;
  const since = new Date(rightAt).toLocaleTimeString([], { timeStyle: "short" });
  const cause = trouble ? explain(trouble) : "Waiting for the server.";
  const text = isRevoked ? cause : `Out of date since ${since}. ${cause}`;
  notice.hidden = !(trouble instanceof Refused) && Date.now() - rightAt < STALE_MS;
  if (!notice.hidden && notice.textContent !== text) notice.textContent = text;
}
