// Resets an assay's memory.

import { send } from "./api.js";
import { showProblem } from "./notices.js";

for (const button of document.querySelectorAll("[data-reset]")) {
  button.addEventListener("click", () => {
    const reason = prompt(
      "Later plates will be scored without what the approved ones have taught so far. Why reset it?",
    );
    if (reason === null) return;
    send("POST", button.dataset.reset, { reason: reason || null }).then(
      () => location.reload(),
      (problem) => showProblem(document.getElementById("page-notice"), problem),
    );
  });
}
