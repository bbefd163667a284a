// Starts a job from a file that is dropped or chosen.

import { pageUrl, send } from "./api.js";
import { showNotice, showProblem } from "./notices.js";

// A small job is then already done when its page opens.
const WAIT_SECONDS = 2;

const form = document.getElementById("upload");
const notice = document.getElementById("upload-notice");
const retry = document.getElementById("upload-again");
const chooser = document.getElementById("upload-file");
let file;
let sending = false;

function readForm() {
  const body = new FormData(form);
  body.set("file", file);
  for (const lines of form.querySelectorAll("textarea")) {
    body.delete(lines.name);
    for (const line of lines.value.split("\n")) body.append(lines.name, line.trim());
  }
  const options = {};
  for (const field of form.querySelectorAll("[data-option]")) {
    if (!field.value) continue;
    options[field.dataset.option] = field.type === "number" ? field.valueAsNumber : JSON.parse(field.value);
  }
  const parents = [...form.querySelectorAll("[data-parent]")].map((field) => field.value.trim()).filter(Boolean);
  if (parents.length) options.population = { kind: "f1", ...options.population, parents };
  if (Object.keys(options).length) body.set("options", JSON.stringify(options));
  return body;
}

async function upload(files) {
  if (sending || !files.length) return;
  if (files.length > 1) return showNotice(notice, "fail", "A job is made from one file. Drop them one at a time.");
  [file] = files;
  retry.textContent = `Score ${file.name} with these options`;
  if (!form.checkValidity()) return offerOptions().reportValidity();
  sending = true;
  showNotice(notice, "note", `Reading ${file.name}…`);
  try {
    const job = await (await send("POST", pageUrl(`/v1/jobs?wait=${WAIT_SECONDS}`), readForm())).json();
    location.assign(pageUrl(`/jobs/${job.id}`));
  } catch (problem) {
    showProblem(notice, problem);
    offerOptions();
  } finally {
    sending = false;
    chooser.value = ""; // So that choosing the same file again, once mended, is a change.
  }
}

function offerOptions() {
  form.querySelector("details").open = true;
  retry.hidden = false;
  return form;
}

const isForPlateMap = (event) => event.target.name === "plate_map";

chooser.addEventListener("change", () => upload([...chooser.files]));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (file) upload([file]);
});
document.addEventListener("dragover", (event) => {
  if (isForPlateMap(event)) return;
  event.preventDefault();
  form.classList.add("dragging");
});
document.addEventListener("dragleave", () => form.classList.remove("dragging"));
document.addEventListener("drop", (event) => {
  if (isForPlateMap(event)) return;
  event.preventDefault();
  form.classList.remove("dragging");
  upload([...event.dataTransfer.files]);
});
upload([...chooser.files]); // One may have been chosen before this script arrived.
