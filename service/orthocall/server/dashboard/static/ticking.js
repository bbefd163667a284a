// Ticking plates among their thumbnails, to approve or reject them together.

import { decide, rememberDecision, showDecision } from "./decided.js";

const boxes = () => [...document.querySelectorAll("[data-plate]")];
const ticked = () => boxes().filter((box) => box.checked);
let lastTicked;

function showCount() {
  const bar = document.getElementById("ticked");
  const count = ticked().length;
  const all = document.getElementById("tick-all");
  Object.assign(all, { checked: count === boxes().length, indeterminate: count > 0 && count < boxes().length });
  bar.querySelector("[role=status]").textContent = `${count || "None"} ticked`;
  for (const button of bar.querySelectorAll("[data-decide]")) button.disabled = !count;
}

async function decideTicked(action) {
  const bar = document.getElementById("ticked");
  const reason = bar.querySelector("[name=reason]").value.trim() || null;
  const plates = ticked().map((box) => JSON.parse(box.dataset.plate));
  for (const control of [bar, ...boxes()]) control.disabled = true;
  const { decided, refusals } = await decide(action, plates, reason);
  rememberDecision(action, decided, { reason, notes: refusals, tone: refusals.length ? "fail" : "pass" });
  // The whole page, so that each thumbnail is of the version that its box names.
  location.reload();
}

// On the document, because a job's plates arrive only when it is done.
document.addEventListener("click", ({ target, shiftKey }) => {
  if (target.dataset.decide) return decideTicked(target.dataset.decide);
  if (!target.matches("#tick-all, [data-plate]")) return;
  const ends = [target, shiftKey ? (lastTicked ?? target) : target].map((box) => boxes().indexOf(box));
  const range = target.id === "tick-all" ? boxes() : boxes().slice(Math.min(...ends), Math.max(...ends) + 1);
  for (const box of range) box.checked = target.checked;
  if (target.dataset.plate) lastTicked = target;
  showCount();
});
document.addEventListener("keydown", (event) => {
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select, textarea"));
  if (isPlain && event.key.toLowerCase() === "u") document.querySelector("[data-key=u]")?.click();
});

if (document.getElementById("ticked")) showCount();
showDecision();
