// The Reason box. Its text goes with the next change, or to the last one if that had none and its wells are still selected.
// The list beside it says which, and lets the reviewer choose.

import { page } from "./state.js";

const group = document.getElementById("reason-group");
const box = document.getElementById("reason");
const choice = document.getElementById("reason-for");
let last;

export const hasReason = () => Boolean(box?.value.trim());

function take() {
  const text = box.value.trim();
  box.value = "";
  return text || null;
}

/** Offers the box to a change that has a `label`, and an `explain(text)`. With none, it is for the next change alone. */
export function offerReason(change) {
  last = change;
  const option = choice.options[1];
  option.hidden = option.disabled = !change;
  option.text = change ? `for: ${change.label}` : "";
  choice.selectedIndex = change ? 1 : 0;
  choice.disabled = isAskingReason();
}

/** Gives the text to the last change, if it is for that. */
export function settleReason() {
  if (!hasReason() || !choice.selectedIndex) return;
  const change = last;
  offerReason(null);
  change.explain(take());
}

/** The reason for a change that is being made now. */
export function takeReason() {
  settleReason();
  offerReason(null);
  return take();
}

/** For a change that was not made. */
export function giveReasonBack(change, text) {
  if (last === change) offerReason(null);
  if (text && !box.value) box.value = text;
}

/** Resolves with the text, or with null after Escape. */
export function askReason(label) {
  return new Promise((resolve) => {
    offerReason({ label, explain: resolve, decline: () => resolve(null) });
    box.focus();
  });
}

export const isAskingReason = () => Boolean(last?.decline);

group?.addEventListener("focusout", (event) => {
  // Turning to another window leaves the sentence unfinished.
  if (document.hasFocus() && !group.contains(event.relatedTarget)) settleReason();
});
group?.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.isComposing) settleReason();
  if (event.key !== "Escape" || !choice.selectedIndex) return;
  take();
  last.decline?.();
  if (isAskingReason()) offerReason(null);
});
page.addEventListener("selected", () => {
  if (!group) return;
  settleReason();
  if (!isAskingReason()) choice.selectedIndex = 0;
});
