// Beginning a campaign. If one is begun elsewhere, the page's own watch turns to it.

import { watch } from "./live.js";
import { all, answer, find, onClick } from "./page.js";
import { explain, post } from "./server.js";
import * as storage from "./storage.js";

/**
 * @param {string} address
 * @param {object} message
 * @returns {Promise<void>}
 */
async function start(address, message) {
  // A double click must not begin two campaigns.
  const form = find("form", HTMLFormElement);
  if (form.inert) return;
  form.inert = true;
  try {
    location.replace(await post(address, message));
  } catch (error) {
    answer(find("output", HTMLElement), explain(error));
    form.inert = false;
  }
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  // A choice that belongs to another game is not sent.
  for (const box of all(".foes-dead input")) box.toggleAttribute("disabled", !box.closest(".preset")?.querySelector("[type=radio]:checked"));
  const entered = [...new FormData(find("form", HTMLFormElement))].filter(([, value]) => String(value).trim());
  for (const box of all(".foes-dead input")) box.removeAttribute("disabled");
  void start("begin", { words: entered.map(([flag, value]) => `${flag}=${value}`) });
});

// Nothing that was left over from the demo may reach the campaign.
storage.clear();

onClick("data-post", (address) => start(address, {}));

void watch();
