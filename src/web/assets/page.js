// Finding and replacing parts of the page.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${selector}`);
}

/**
 * The nearest element around an event's target that matches.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function around(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/**
 * Puts each top-level element of the server's HTML in the place of the one with its id.
 * @param {string} html
 * @returns {void}
 */
export function swap(html) {
  const focused = document.activeElement?.id;
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const fresh of [...template.content.children]) {
    const stale = document.getElementById(fresh.id);
    // Replacing what has not changed could swallow a click that is half made.
    if (!stale || stale.isEqualNode(fresh)) continue;
    const scrolled = stale.scrollTop;
    stale.replaceWith(fresh);
    fresh.scrollTop = scrolled;
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
