// What outlives a page. A browser may block storage or run out of it, and the page then works without.

const CAMPAIGN = new URL(".", location.href).pathname;

/** @typedef {"sessionStorage" | "localStorage"} Area */

/**
 * @param {Area} area
 * @param {string} name
 * @returns {string | null}
 */
export function read(area, name) {
  try {
    return window[area].getItem(`${name} ${CAMPAIGN}`);
  } catch {
    return null;
  }
}

/**
 * @param {Area} area
 * @param {string} name
 * @param {string | null} value Null forgets it.
 * @returns {boolean} Whether the browser allowed it.
 */
export function write(area, name, value) {
  try {
    if (value === null) window[area].removeItem(`${name} ${CAMPAIGN}`);
    else window[area].setItem(`${name} ${CAMPAIGN}`, value);
    return true;
  } catch {
    return false;
  }
}

/**
 * Forgets all that is kept for this address. Other campaigns may share the browser's storage.
 * @returns {void}
 */
export function clear() {
  try {
    for (const storage of [sessionStorage, localStorage]) {
      for (const key of Object.keys(storage)) if (key.endsWith(CAMPAIGN)) storage.removeItem(key);
    }
  } catch {
    // Storage that is blocked holds nothing.
  }
}
