// The plate page: sends each edit with the version on show, then loads the plate again.

import { Problem, refresh, send } from "./api.js";
import { EDITS } from "./edits.js";
import { watchKeys } from "./keys.js";
import { showNotice, showProblem } from "./notices.js";
import { showLocalTimes } from "./page.js";
import { select, selectByName, selectedWells, watchSelection } from "./selection.js";

const CONFLICT =
  "Someone else changed this plate while you had it open, so your change was not made. " +
  "The page now shows the plate as it stands, and its history says what changed. Check it, and try again.";

const notice = document.getElementById("plate-notice");
const plate = () => document.getElementById("plate");
const reasonBox = () => document.getElementById("reason");

async function reloadPlate() {
  await refresh("plate");
  document.getElementById("find-wells").value = "";
  watchSelection(plate());
  showLocalTimes();
}

/** Returns whether the browser is leaving for the next plate. */
async function makeEdit(button) {
  const { api, version, next } = plate().dataset;
  const { method, path, body, remark, movesOn } = EDITS[button.dataset.action](selectedWells(), button);
  const reason = reasonBox().value.trim();
  try {
    await send(method, `${api}/${path}`, { ...body, version: Number(version), reason: reason || null });
  } catch (problem) {
    if (problem.status !== 409) throw problem;
    await reloadPlate();
    reasonBox().value = reason;
    throw new Problem({ status: 409, detail: CONFLICT });
  }
  if (movesOn) {
    location.assign(next);
    return true;
  }
  select([]);
  await reloadPlate().catch(() => {
    throw new Error("The change was saved, but the plate could not be shown again. Reload the page.");
  });
  if (remark) showNotice(notice, "note", remark);
  return false;
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-action]");
  if (event.target.closest("#plate-notice")) notice.hidden = true;
  if (!button || plate().ariaBusy) return;
  notice.hidden = true;
  plate().ariaBusy = "true";
  const isLeaving = await makeEdit(button).catch((problem) => showProblem(notice, problem));
  if (!isLeaving) plate().ariaBusy = null;
});
// Going back must show the plate as it is now, and not as the browser kept it.
addEventListener("pageshow", (event) => event.persisted && location.reload());

watchKeys(() => {
  select([]);
  notice.hidden = true;
});
watchSelection(plate());
selectByName(document.getElementById("find-wells").value);
