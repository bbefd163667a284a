// The plate page: turns each press of a button or a key into a step, which saving.js does in its turn.

import { showDecision } from "./decided.js";
import { forgetEffects, isUnseen, makeChange, markUnseen } from "./plate/changes.js";
import { dropDrafts, hasDrafts, shownAlleles, shownNames, takeDraft } from "./plate/drafts.js";
import { correctAlleles, EDITS, rename } from "./plate/edits.js";
import { watchKeys } from "./plate/keys.js";
import { clearMessages, say } from "./plate/messages.js";
import { hasReason, isAskingReason, settleReason, takeReason } from "./plate/reason.js";
import { hasUnsaved, inTurn, isBusy, isDeciding } from "./plate/saving.js";
import { find, select, selected } from "./plate/selection.js";
import { page } from "./plate/state.js";
import "./plate/views.js";

function refusal(button, action) {
  if (isAskingReason()) return "That was not done. Press E, and give the reason for the last edit first.";
  if ("onSelection" in button.dataset && !selected.size) return "Select some wells first.";
  if (["approve", "reject"].includes(action) && isUnseen()) {
    markUnseen(); // Tapping on and on must not get through either.
    return `This had only just appeared, so nothing was decided. Look at it, and then ${action} it.`;
  }
}

function press(button) {
  const { action } = button.dataset;
  if (isDeciding()) return say("note", "You have already decided on this plate, so that did nothing more.");
  if (!isBusy()) {
    clearMessages();
    forgetEffects();
  }
  settleReason();
  const refused = refusal(button, action);
  if (refused) return say("review", refused);
  if (action === "drop-drafts" || (action === "undo" && hasDrafts())) return dropDrafts();
  if (["accept-naming", "registry-alleles"].includes(action)) dropDrafts();
  // What is shown is what the next change is made on, so names and alleles that are only drafted are saved first.
  const edits = [
    takeDraft("clusters", () => rename(shownNames())),
    takeDraft("alleles", () => correctAlleles(shownAlleles())),
    EDITS[action]?.(selected, button),
  ].filter(Boolean);
  if (!edits.length) return say("note", "Nothing has been altered, so there is nothing to save.");
  const reason = takeReason();
  for (const edit of edits) makeChange(edit, reason);
}

page.addEventListener("click", ({ target }) => {
  if (target.closest("[data-action]")) press(target.closest("[data-action]"));
});

// A link waits for the saves before it.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  settleReason();
  if (!isBusy() || (isDeciding() && !hasUnsaved())) return;
  event.preventDefault();
  if (!isDeciding())
    inTurn({ label: "Leaving this plate", movesOn: true, isDone: true, run: () => location.assign(link.href) });
});
addEventListener("beforeunload", (event) => {
  if (hasUnsaved() || (!isDeciding() && (hasDrafts() || hasReason()))) event.preventDefault();
});

watchKeys(() => {
  select([], {});
  clearMessages();
});
find();
// A tab that is not in sight paints nothing, and so starts no clock.
if (showDecision()) {
  markUnseen();
  requestAnimationFrame(markUnseen);
}
