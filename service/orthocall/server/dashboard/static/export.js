// Downloads the export of a job or a study, and says what it held back or why it was refused. And the report.

import { send } from "./api.js";
import { element, inWords, link, showNotice, showProblem } from "./notices.js";
import { whileWorking } from "./working.js";

const sayFields = (text) => text.replace(/\b(reference_allele|anchor_base)\b/g, (name) => name.replace("_", " "));

function save(blob, name) {
  const download = Object.assign(link(URL.createObjectURL(blob)), { download: name });
  download.click();
  setTimeout(() => URL.revokeObjectURL(download.href), 60_000);
}

// On the document, because the form arrives only when the job is done.
document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.id !== "export") return;
  event.preventDefault();
  const notice = form.querySelector("[role=alert]");
  showNotice(notice, "note", "Writing the file…");
  try {
    const response = await whileWorking(send("GET", `${form.action}&${new URLSearchParams(new FormData(form))}`));
    const name = form.dataset.name + response.headers.get("Content-Disposition").match(/\.[^"]+/)[0];
    save(await response.blob(), name);
    const notes = JSON.parse(response.headers.get("Orthocall-Notes")).map((note) => inWords(sayFields(note), form));
    showNotice(notice, notes.length ? "review" : "pass", `Downloaded ${name}.`, notes);
  } catch (problem) {
    showProblem(notice, { message: sayFields(problem.message) }, form);
    if (problem.faults?.some((fault) => fault.assay)) {
      notice.append(element("p", link(form.dataset.registry, "Complete these assays in the registry")));
    }
  }
});

// A browser would show nothing until the whole file was written.
document.addEventListener("click", async (event) => {
  const address = event.target.closest("a[data-saves]")?.href;
  if (!address) return;
  event.preventDefault();
  try {
    const response = await whileWorking(send("GET", address));
    save(await response.blob(), decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]));
  } catch (problem) {
    showProblem(document.getElementById("page-notice"), problem);
  }
});
