// What every signed-in page does: sign out, show times in the reader's zone, and follow unfinished jobs.

import { pageUrl, refresh, send } from "./api.js";
import { showProblem } from "./notices.js";

const POLL_MILLISECONDS = 1000;
const timeFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function showLocalTimes() {
  for (const time of document.querySelectorAll("time")) time.textContent = timeFormat.format(new Date(time.dateTime));
}

export const pause = () => new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));

async function followUnfinished() {
  const waiting = document.querySelector("[data-unfinished]");
  if (!waiting) return;
  await pause();
  try {
    if (!document.querySelector("dialog[open]")) await refresh(waiting.id).then(showLocalTimes);
  } catch (problem) {
    if (problem.status === 401) return;
  }
  followUnfinished();
}

async function signOut() {
  const isSignedIn = await fetch(pageUrl("/signed-in")).then((response) => !response.redirected, () => true);
  if (isSignedIn) await send("POST", pageUrl("/sign-out"));
}

document.getElementById("sign-out").addEventListener("click", () =>
  signOut().then(
    () => location.assign(pageUrl("/sign-in")),
    (problem) => showProblem(document.getElementById("page-notice"), problem),
  ),
);
showLocalTimes();
followUnfinished();
