// The players' view. It reads, and can only ask the game master to look at an entry again.

import { watch } from "./live.js";
import { answer, find } from "./page.js";
import { explain, post } from "./server.js";

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = find("#claim", HTMLFormElement);
  const [fields, output] = [find("fieldset", HTMLFieldSetElement, form), find("output", HTMLElement, form)];
  const claim = { ...Object.fromEntries(new FormData(form)), entry: Number(form.dataset.entry) };
  fields.disabled = true;
  try {
    answer(output, await post("claim", claim));
    fields.hidden = true;
  } catch (error) {
    answer(output, explain(error));
    fields.disabled = false;
  }
});

void watch();
