// Starts a job from each file that is dropped or chosen, in turn, and says what became of it.

import { Problem, pageUrl, refresh, send } from "./api.js";
import { fieldsOf, readFiles, readForm, showWhatApplies } from "./forms.js";
import { element, inWords, labelOf, link, showNotice, showProblem } from "./notices.js";
import { pause, showLocalTimes } from "./page.js";

// A small job is then already done when its answer comes.
const WAIT_SECONDS = 2;
const MAX_BYTES = 256 * 2 ** 20;

const panel = document.getElementById("uploading");
const form = document.getElementById("upload");
const chooser = document.getElementById("upload-file");
const retry = document.getElementById("upload-again");
const list = document.getElementById("uploads");
let turn = Promise.resolve();
let unsent = 0;
let held = []; // Files that wait for the options to be put right.

const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;
const button = (text, onclick) => Object.assign(element("button", text), { className: "slim", onclick });

function describeOptions() {
  const shown = (field) => field.files?.[0]?.name ?? field.selectedOptions?.[0].text ?? field.value.trim();
  const given = fieldsOf(form).filter((field) => field.value.trim());
  return given.map((field) => `${labelOf(field)}: ${shown(field).replaceAll("\n", ", ")}`).join(" · ");
}

function showOptions() {
  showWhatApplies(form);
  document.getElementById("upload-options").textContent = describeOptions().replace(/^(?=.)/, " for the next files · ");
  retry.hidden = !held.length;
  retry.textContent = `Score ${held.length === 1 ? held[0].name : counted(held.length, "file")} with these options`;
}

/** Takes the options out of the form, so that they reach no later file unless someone puts them back. */
function takeOptions() {
  const saved = [...form.querySelectorAll("[name]")].map((field) => [field, field.value, field.files?.[0]]);
  const restore = () => {
    for (const [field, value, file] of saved) {
      const files = new DataTransfer();
      if (file) files.items.add(file);
      Object.assign(field, field.type === "file" ? { files: files.files } : { value });
    }
    form.querySelector("details").open = true;
    showOptions();
    form.scrollIntoView({ block: "nearest" });
  };
  const options = { body: readForm(form), words: describeOptions(), restore };
  form.reset();
  form.querySelector("details").open = false;
  return options;
}

function showCount() {
  const count = (tone) => list.querySelectorAll(tone).length;
  const tally = { scored: count(".pass, .review"), "not scored": count(".fail"), "to go": count(".note") };
  const said = Object.entries(tally).filter(([, count]) => count).map(([fate, count]) => `${count} ${fate}`);
  document.getElementById("upload-count").textContent = `${counted(list.children.length, "file")}: ${said.join(", ")}`;
}

async function sendFile(file, options, outcome) {
  if (file.size > MAX_BYTES) throw new Problem({ status: 413, detail: "It is larger than 256 MB. Split it." });
  const body = new FormData();
  for (const field of [...options.body, ["file", file]]) body.append(...field);
  const progress = element("progress");
  outcome.replaceChildren("Sending ", progress);
  const showProgress = (share) => (share < 1 ? (progress.value = share) : outcome.replaceChildren("Reading…"));
  return (await send("POST", pageUrl(`/v1/jobs?wait=${WAIT_SECONDS}`), await readFiles(body), {}, showProgress)).json();
}

async function followJob(job, outcome) {
  while (!job.finished_at) {
    outcome.replaceChildren(job.status === "queued" ? "Waiting to be scored…" : "Scoring…");
    await pause();
    try {
      job = await (await send("GET", pageUrl(`/v1/jobs/${job.id}`))).json();
    } catch (problem) {
      if (problem.status === 401) throw new Error("It was sent, and is being scored. Sign in to see what came of it.");
      if (problem.status === 404) throw problem;
    }
  }
  if (job.status !== "done") throw new Error(job.error ?? "The job was cancelled.");
  const { pass, review, fail } = job.plate_statuses;
  const fates = [pass && `${pass} passed`, review && `${review} to review`, fail && `${fail} failed`].filter(Boolean);
  const notes = [...(job.repeats.length ? ["These wells were sent before, and count once."] : []), ...job.notes];
  const said = `${counted(job.plate_count, "plate")}: ${fates.join(", ")}.`;
  showNotice(outcome, review || fail ? "review" : "pass", said, notes.map((note) => inWords(note, form)));
  if (review && Number(panel.dataset.mayReview)) {
    outcome.firstChild.after(" ", link(pageUrl(`/jobs/${job.id}/next`), `Review ${counted(review, "plate")}`));
  }
}

async function upload(file, options) {
  const [name, outcome] = [element("b", file.name), element("div")];
  const about = element("div", name);
  if (options.words) about.append(element("p", options.words, " ", button("Use again", options.restore)));
  const row = list.appendChild(element("li", about, outcome));
  showNotice(outcome, "note", "Waiting its turn…");
  showCount();
  unsent++;
  const sending = turn.then(() => sendFile(file, options, outcome)).finally(() => unsent--);
  turn = sending.catch(() => {});
  try {
    const job = await sending;
    name.replaceChildren(link(pageUrl(`/jobs/${job.id}`), file.name));
    await followJob(job, outcome);
    if (!unsent) refresh("jobs").then(showLocalTimes, () => {});
  } catch (problem) {
    showProblem(outcome, problem, form);
    const again = () => (row.remove(), upload(file, options));
    const change = () => ((held = [Object.assign(file, { row })]), options.restore());
    outcome.append(element("p", button("Try again", again), " ", button("Change its options", change)));
  }
  showCount();
}

function start(files) {
  if (!files.length) return;
  if (!form.checkValidity()) {
    held = [...new Set([...held, ...files])];
    form.querySelector("details").open = true;
    showOptions();
    return form.reportValidity();
  }
  held = held.filter((file) => !files.includes(file));
  const options = takeOptions();
  for (const file of files) {
    file.row?.remove();
    upload(file, options);
  }
}

/** A folder gives the files in it and below it, but for hidden ones. */
async function filesIn(entry) {
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const [reader, inside] = [entry.createReader(), []];
  for (let some; (some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length; ) {
    inside.push(...some.filter(({ name }) => !/^(\.|~\$)/.test(name)));
  }
  return (await Promise.all(inside.sort((a, b) => a.name.localeCompare(b.name)).map(filesIn))).flat();
}

async function droppedFiles({ items }) {
  const dropped = [...items].filter((item) => item.kind === "file").map(async (item) => {
    const [file, entry] = [item.getAsFile(), item.webkitGetAsEntry()];
    const inside = entry?.isDirectory ? await filesIn(entry).catch(() => []) : [];
    return inside.length ? inside : [file];
  });
  return (await Promise.all(dropped)).flat();
}

function takeChosen() {
  start([...chooser.files]);
  chooser.value = ""; // So that choosing the same file again, once mended, is a change.
}

const isOurs = (event) => event.target.name !== "plate_map" && event.dataTransfer.types.includes("Files");

chooser.addEventListener("change", takeChosen);
form.addEventListener("input", showOptions);
form.addEventListener("reset", () => setTimeout(showOptions));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  start(held);
});
document.addEventListener("dragover", (event) => {
  if (!isOurs(event)) return;
  event.preventDefault();
  panel.classList.add("dragging");
});
document.addEventListener("dragleave", () => panel.classList.remove("dragging"));
document.addEventListener("drop", (event) => {
  panel.classList.remove("dragging");
  if (!isOurs(event)) return;
  event.preventDefault();
  droppedFiles(event.dataTransfer).then(start);
});
addEventListener("beforeunload", (event) => unsent && event.preventDefault());
showOptions();
takeChosen(); // Some may have been chosen before this script arrived.
