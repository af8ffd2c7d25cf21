// Beginning a campaign. Once there is one, the page's own watch turns to it.

import { watch } from "./live.js";
import { find, onClick } from "./page.js";
import { explain, post } from "./server.js";
import * as storage from "./storage.js";

/**
 * @param {string} address
 * @param {object} message
 * @returns {Promise<void>}
 */
async function start(address, message) {
  try {
    await post(address, message);
    location.replace(address === "begin" ? "prepare" : ".");
  } catch (error) {
    find("output", HTMLElement).textContent = explain(error);
  }
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const entered = [...new FormData(find("form", HTMLFormElement))].filter(([, value]) => String(value).trim());
  void start("begin", { words: entered.map(([flag, value]) => `${flag}=${value}`) });
});

// Nothing that was left over from the demo may reach the campaign.
storage.clear();

onClick("data-post", (address) => start(address, {}));

void watch();
