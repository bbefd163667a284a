// Downloads a job's export, and says what it held back or why it was refused.

import { send } from "./api.js";
import { element, showNotice, showProblem } from "./notices.js";

function save(blob, name) {
  const link = Object.assign(element("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// On the document, because the form arrives only when the job is done.
document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.id !== "export") return;
  event.preventDefault();
  const notice = document.getElementById("export-notice");
  showNotice(notice, "note", "Writing the file…");
  try {
    const url = new URL(event.submitter?.getAttribute("formaction") ?? form.action, location);
    for (const [field, value] of new FormData(form)) url.searchParams.append(field, value);
    const response = await send("GET", url.href);
    const name = (url.searchParams.get("study") ?? form.dataset.name) + response.headers.get("Content-Disposition").match(/\.[^"]+/)[0];
    save(await response.blob(), name);
    const notes = JSON.parse(response.headers.get("Orthocall-Notes"));
    showNotice(notice, notes.length ? "review" : "pass", `Downloaded ${name}.`, notes);
  } catch (problem) {
    showProblem(notice, problem);
  }
});
