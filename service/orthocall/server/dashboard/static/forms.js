// Every form that has `data-send`, which is the method with which its fields go to the API at its `action`.
//
// On the form:   data-done   what to say afterwards, where {name} is a field of the answer
//                data-then   the page to go to, likewise; without it this page is loaded again
//                data-secret a field of the answer to show once, for copying
//                data-many   the API takes a list of such records
// On a field:    data-query  it goes in the address. A name such as `alleles.x` nests
//                data-fixed  it cannot be changed once a button has filled it in
// On a button:   data-opens  the id of a dialog, whose form takes the values of `data-fill` and its `formaction`

import { Problem, refresh, send } from "./api.js";
import { element, showNotice, showProblem } from "./notices.js";
import { showLocalTimes } from "./page.js";
import { whileWorking } from "./working.js";

const pageNotice = () => document.getElementById("page-notice");
const fillIn = (text, answer) => text.replace(/{(\w+)}/g, (_, name) => answer[name] ?? "");
export const fieldsOf = (form) => [...form.querySelectorAll("[name]:enabled")];

function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.value.trim() === "") return null;
  if (field.type === "datetime-local") return new Date(field.value).toISOString();
  if (field.type === "number") return field.valueAsNumber;
  return field.type === "hidden" || field.readOnly ? field.value : field.value.trim();
}

/** A blank field is null, and so is a group whose fields are all blank. Ticked boxes that have values make a list. */
function readFields(fields) {
  const record = {};
  for (const field of fields) {
    const [name, inner] = field.name.split(/\.(.*)/s);
    if (field.type === "checkbox" && field.hasAttribute("value")) {
      record[name] = [...(record[name] ?? []), ...(field.checked ? [field.value] : [])];
    } else {
      record[name] = inner ? { ...record[name], [inner]: valueOf(field) } : valueOf(field);
    }
  }
  for (const [name, value] of Object.entries(record)) {
    if (value?.constructor === Object && Object.values(value).every((one) => one === null)) record[name] = null;
  }
  return record;
}

/** A browser fails to send a folder, or a file that has changed, exactly as if the server were down. */
export async function readFiles(body) {
  const read = new FormData();
  for (const [name, value] of body) {
    const bytes = await value.arrayBuffer?.().catch(() => {
      const detail = `${value.name} cannot be read. It is a folder, or has been changed or moved. Choose it again.`;
      throw new Problem({ status: 400, detail });
    });
    read.append(name, bytes ? new File([bytes], value.name) : value);
  }
  return read;
}

export function readForm(form) {
  const fields = fieldsOf(form).filter((field) => !("query" in field.dataset));
  if (form.enctype !== "multipart/form-data") {
    const record = readFields(fields);
    return "many" in form.dataset ? [record] : fields.length ? record : undefined;
  }
  const body = new FormData();
  const options = {};
  for (const field of fields.filter((field) => ![null, false].includes(valueOf(field)))) {
    if (field.type === "file") body.append(field.name, field.files[0]);
    else if (field.name.startsWith("options.")) setOption(options, field);
    else for (const line of field.value.split("\n")) body.append(field.name, line.trim());
  }
  if (Object.keys(options).length) body.append("options", JSON.stringify(options));
  return body;
}

function setOption(options, field) {
  const [, name, inner] = field.name.split(".");
  if (!inner) options[name] = valueOf(field);
  else if (inner === "parents") (options[name].parents ??= []).push(valueOf(field));
  else options[name] = { [inner]: valueOf(field) };
}

async function submit(form) {
  const url = new URL(form.dataset.to ?? form.getAttribute("action"), location);
  for (const field of form.querySelectorAll("[data-query]")) {
    if (valueOf(field) !== null) url.searchParams.set(field.name, valueOf(field));
  }
  const body = readForm(form);
  const sent = body instanceof FormData ? await readFiles(body) : body;
  const response = await whileWorking(send(form.dataset.send, url, sent));
  const answer = response.status === 204 ? {} : await response.json();
  const unread = answer.ignored_columns?.length ? ` These columns were not read: ${answer.ignored_columns.join(", ")}.` : "";
  const done = fillIn(form.dataset.done ?? "", answer) + unread;
  if (form.dataset.then) {
    sessionStorage.setItem("done", done);
    location.assign(fillIn(form.dataset.then, answer));
    return new Promise((resolve) => addEventListener("pageshow", resolve)); // It stays busy while the page leaves.
  }
  form.closest("dialog")?.close();
  const stale = await whileWorking(refresh("main")).then(showLocalTimes, () => " Reload the page to see it.");
  showNotice(pageNotice(), "pass", done + (stale ?? ""));
  if (form.dataset.secret) pageNotice().append(element("code", answer[form.dataset.secret]));
  pageNotice().scrollIntoView({ block: "nearest" });
}

/** Shows only the fields that apply: `data-when="action=rename exchange"`. */
export function showWhatApplies(form) {
  for (const part of form.querySelectorAll("[data-when]")) {
    const [name, values] = part.dataset.when.split("=");
    part.hidden = !values.split(" ").includes(form.querySelector(`[name="${name}"]`).value);
    for (const field of part.querySelectorAll("[name]")) field.disabled = part.hidden;
  }
}

function open(button) {
  const dialog = document.getElementById(button.dataset.opens);
  const form = dialog.querySelector("form");
  const values = JSON.parse(button.dataset.fill ?? "{}");
  form.reset();
  form.dataset.to = button.getAttribute("formaction") ?? form.getAttribute("action");
  for (const field of form.querySelectorAll("[name]")) {
    const value = field.name.split(/\.(.+)/s, 2).reduce((holder, name) => holder?.[name], values);
    if (Array.isArray(value)) {
      // A list narrows a choice to those values.
      for (const option of field.options) option.hidden = option.disabled = !value.includes(option.value);
      field.selectedIndex = [...field.options].findIndex((option) => !option.hidden);
    } else if (value != null) field.value = value;
    if ("fixed" in field.dataset) field.readOnly = value != null;
  }
  for (const place of form.querySelectorAll("[data-shows]")) place.textContent = values[place.dataset.shows] ?? "";
  form.querySelector("[role=alert]").hidden = true;
  showWhatApplies(form);
  dialog.showModal();
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-opens]")) open(target.closest("[data-opens]"));
  if (target.closest("[data-closes]")) target.closest("dialog").close();
});
document.addEventListener("change", ({ target }) => target.form && showWhatApplies(target.form));
document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.send) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  await submit(form).catch((problem) => showProblem(form.querySelector("[role=alert]") ?? pageNotice(), problem, form));
  form.ariaBusy = null;
});

const done = sessionStorage.getItem("done");
sessionStorage.removeItem("done");
if (done) showNotice(pageNotice(), "pass", done);
