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
  for (;;) {
    await pause();
    const waiting = document.querySelector("[data-unfinished]");
    if (!waiting || document.querySelector("dialog[open]")) continue;
    const problem = await refresh(waiting.id).then(showLocalTimes, (problem) => problem);
    if ([401, 404].includes(problem?.status)) return;
  }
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
