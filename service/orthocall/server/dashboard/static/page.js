// What every signed-in page does: sign out, show times in the reader's zone, and follow unfinished jobs.

import { pageUrl, refresh, send } from "./api.js";
import { showProblem } from "./notices.js";

const POLL_MILLISECONDS = 1000;
const timeFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function showLocalTimes() {
  for (const time of document.querySelectorAll("time")) time.textContent = timeFormat.format(new Date(time.dateTime));
}

async function followUnfinished() {
  const waiting = document.querySelector("[data-unfinished]");
  if (!waiting) return;
  await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  await refresh(waiting.id).then(showLocalTimes, console.warn);
  followUnfinished();
}

document.getElementById("sign-out").addEventListener("click", () =>
  send("POST", pageUrl("/sign-out")).then(
    () => location.assign(pageUrl("/sign-in")),
    (problem) => showProblem(document.getElementById("page-notice"), problem),
  ),
);
showLocalTimes();
followUnfinished();
