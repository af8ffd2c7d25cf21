// The shelf: each form is an errand or an upload, and its answer is a sentence or another page.

import { refresh, watch } from "./live.js";
import { all, answer, around, find, onClick } from "./page.js";
import { Refused, ask, explain, post } from "./server.js";

/** Verifying or taking in a campaign of many years takes a while. */
const PATIENCE_MS = 600_000;

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} pressed
 * @returns {Promise<string>}
 */
function send(form, pressed) {
  const fields = Object.fromEntries([...new FormData(form, pressed)].map(([name, value]) => [name, String(value)]));
  if (!form.dataset.upload) return post("errand", fields, PATIENCE_MS);
  const body = find("[type=file]", HTMLInputElement, form).files?.[0];
  if (body && body.size > Number(form.dataset.mostBytes)) throw new Refused(413, form.dataset.tooLarge ?? "");
  return ask(`${form.dataset.upload}?${new URLSearchParams(fields)}`, { method: "POST", body }, PATIENCE_MS);
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = around(event, "form");
  // A double click must not make two forks.
  if (!(form instanceof HTMLFormElement) || form.inert) return;
  const output = find("output", HTMLElement, form);
  output.classList.remove("warning");
  output.textContent = "Working…";
  form.inert = true;
  try {
    /** @type {{ say?: string, go?: string }} */
    const { say, go } = JSON.parse(await send(form, event.submitter));
    if (go) return location.assign(go);
    answer(output, say ?? "");
    for (const fold of all("details", form)) fold.removeAttribute("open");
    await refresh().catch(() => {});
  } catch (error) {
    output.classList.add("warning");
    answer(output, explain(error));
  }
  form.inert = false;
});

onClick("data-post", async (address) => {
  try {
    location.assign(await post(address, {}));
  } catch (error) {
    answer(find("output", HTMLElement), explain(error));
  }
});

// Back may bring the page out of the browser's cache, just as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

void watch();
