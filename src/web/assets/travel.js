// Moving along the history. The address always holds the point shown.

import { refresh } from "./live.js";
import { all, around, find } from "./page.js";

let shown = location.href;
let isLoading = false;
let isDragging = false;

/** @type {() => boolean} */
export const isPast = () => document.body.classList.contains("past");

/**
 * @param {number} entry
 * @returns {Promise<void>}
 */
async function go(entry) {
  const url = new URL(location.href);
  url.searchParams.delete("page");
  if (entry < Number(document.body.dataset.head)) url.searchParams.set("at", String(entry));
  else url.searchParams.delete("at");
  // One drag is one step for the Back button.
  history[isDragging ? "replaceState" : "pushState"](null, "", url);
  if (isLoading) return;
  isLoading = true;
  try {
    while (shown !== location.href) {
      const wanted = location.href;
      await refresh();
      shown = wanted;
    }
  } catch {
    // The address must not claim a point that the page does not show.
    history.replaceState(null, "", shown);
  }
  isLoading = false;
}

/**
 * Steps from the point last asked for, which the page may not show yet.
 * @param {number} entries
 * @returns {void}
 */
function step(entries) {
  const asked = new URL(location.href).searchParams.get("at") ?? document.body.dataset.head;
  const from = Number(asked) || Number(all("#past")[0]?.dataset.entry);
  void go(Math.max(1, from + entries));
}

/**
 * @param {KeyboardEvent} event
 * @returns {void}
 */
export function key(event) {
  all("#past a[data-key]").find((link) => link.dataset.key === event.key)?.click();
}

/**
 * The browser restores only the scrolling of the whole page, and here it is the main part that scrolls.
 * @returns {void}
 */
function keepPlace() {
  const main = find("#main", HTMLElement);
  main.scrollTop = Number(history.state?.scrolled ?? 0);
  /** @type {(event: Event) => void} */
  const note = (event) => {
    if (around(event, "a[href], form[action]")) history.replaceState({ scrolled: main.scrollTop }, "");
  };
  for (const leaving of ["click", "submit"]) document.addEventListener(leaving, note, { capture: true });
}

/** @returns {void} */
export function listen() {
  keepPlace();
  addEventListener("popstate", () => location.reload());
  document.addEventListener("click", (event) => {
    const entries = around(event, "[data-step]")?.dataset.step;
    if (!entries) return;
    event.preventDefault();
    step(Number(entries));
  });
  document.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement && target.id === "slider")) return;
    void go(target.valueAsNumber);
    isDragging = true;
  });
  document.addEventListener("change", (event) => {
    isDragging = false;
    const form = around(event, "form[data-submits]");
    if (form instanceof HTMLFormElement && !around(event, "[type=search]")) form.requestSubmit();
  });
  document.addEventListener("click", (event) => {
    const plot = around(event, "#chart .plot");
    const stops = all("#chart")[0]?.dataset.stops?.split(" ").map((stop) => stop.split(":").map(Number));
    if (!plot || !stops) return;
    const { left, width } = plot.getBoundingClientRect();
    const x = ((event.clientX - left) / width) * (stops.at(-1)?.[0] ?? 0);
    const entry = (stops.findLast(([end = 0]) => end <= x) ?? stops[0])?.[1];
    if (entry) void go(entry);
  });
  document.addEventListener("refreshed", () => {
    const slider = document.querySelector("#slider");
    if (slider instanceof HTMLInputElement && slider !== document.activeElement) slider.value = slider.defaultValue;
  });
}
