// Finding and changing parts of the page.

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
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement[]}
 */
export function all(selector, within = document) {
  return [...within.querySelectorAll(selector)].filter((element) => element instanceof HTMLElement);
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
 * Calls `act` with the value of the attribute whenever an element that has it is clicked.
 * @param {string} attribute
 * @param {(value: string, element: HTMLElement) => unknown} act
 * @returns {void}
 */
export function onClick(attribute, act) {
  document.addEventListener("click", (event) => {
    const element = around(event, `[${attribute}]`);
    if (element) act(element.getAttribute(attribute) ?? "", element);
  });
}

/**
 * Gives a form's answer, and brings it into sight: Enter may have been pressed far above it.
 * @param {HTMLElement} output
 * @param {string} words
 * @returns {void}
 */
export function answer(output, words) {
  output.textContent = words;
  output.scrollIntoView({ block: "nearest" });
}

/**
 * @param {Element} element
 * @param {string} html
 * @returns {void}
 */
export function fill(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  matchChildren(element, template.content);
}

/**
 * Makes `stale` like `fresh` in place, so that a half-made click, the focus and the scrolling all
 * survive. What is marked `data-own` belongs to the scripts.
 * @param {Node} stale
 * @param {Node} fresh
 * @returns {void}
 */
export function match(stale, fresh) {
  if (!(stale instanceof Element && fresh instanceof Element)) {
    if (stale.nodeValue !== fresh.nodeValue) stale.nodeValue = fresh.nodeValue;
  } else if (!stale.hasAttribute("data-own") && !stale.isEqualNode(fresh)) {
    for (const name of stale.getAttributeNames()) {
      if (!fresh.hasAttribute(name) && name !== "open") stale.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (stale.getAttribute(name) !== value) stale.setAttribute(name, value);
    }
    matchChildren(stale, fresh);
  }
}

/** @type {(node: Node) => string} */
const keyOf = (node) => (node instanceof Element && node.getAttribute("id")) || node.nodeName;

/**
 * @param {Element} stale
 * @param {ParentNode} fresh
 * @returns {void}
 */
function matchChildren(stale, fresh) {
  const wanted = [...fresh.childNodes];
  const keys = new Set(wanted.map(keyOf));
  for (const child of [...stale.childNodes]) if (!keys.has(keyOf(child))) child.remove();
  let next = stale.firstChild;
  for (const child of wanted) {
    if (next && keyOf(next) === keyOf(child)) {
      match(next, child);
      next = next.nextSibling;
    } else {
      stale.insertBefore(child, next);
    }
  }
  while (next?.nextSibling) next.nextSibling.remove();
  next?.remove();
}
