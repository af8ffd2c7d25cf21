// What outlives a page. A browser may block storage or run out of it, and the page then works without.

const CAMPAIGN = new URL(".", location.href).pathname;

/** @typedef {"sessionStorage" | "localStorage"} Shelf */

/**
 * @param {Shelf} shelf
 * @param {string} name
 * @returns {string | null}
 */
export function read(shelf, name) {
  try {
    return window[shelf].getItem(`${name} ${CAMPAIGN}`);
  } catch {
    return null;
  }
}

/**
 * @param {Shelf} shelf
 * @param {string} name
 * @param {string | null} value Null forgets it.
 * @returns {boolean} Whether the browser allowed it.
 */
export function write(shelf, name, value) {
  try {
    if (value === null) window[shelf].removeItem(`${name} ${CAMPAIGN}`);
    else window[shelf].setItem(`${name} ${CAMPAIGN}`, value);
    return true;
  } catch {
    return false;
  }
}

/** @returns {void} */
export function clear() {
  try {
    sessionStorage.clear();
    localStorage.clear();
  } catch {
    // Storage that is blocked holds nothing.
  }
}
