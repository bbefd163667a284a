// Which wells are selected, and everything on the plate page that shows it.

import { areAllOmitted } from "./edits.js";
import { element } from "./notices.js";
import { linkViews } from "./views.js";

const MOST_LISTED = 200;

let wells = [];
let chosen = new Set(); // Names, which outlast a reload of the plate.
let markViews;

export const selectedWells = () => wells.filter((well) => chosen.has(well.name));

/** With Shift or Ctrl held they are added, or removed if they all were selected. */
export function select(picked, event) {
  const removes = picked.every((well) => chosen.has(well.name));
  const adjusts = event?.shiftKey || event?.ctrlKey || event?.metaKey;
  if (!adjusts) chosen = new Set();
  for (const { name } of picked) chosen[adjusts && removes ? "delete" : "add"](name);
  show();
}

/** Call it whenever the plate has been loaded. */
export function watchSelection(plate) {
  wells = JSON.parse(plate.dataset.wells);
  markViews = linkViews(wells, select);
  for (const button of plate.querySelectorAll("[data-select]")) {
    const group = button.dataset.select;
    const members = wells.filter((well) => (group === "vendor" ? well.vendor : String(well.cluster) === group));
    button.addEventListener("click", (event) => select(members, event));
  }
  plate.querySelector("#find-wells").addEventListener("input", (event) => selectByName(event.target.value));
  show();
}

/** Wells and samples with just that name or, failing those, with that in their names. */
export function selectByName(text) {
  const wanted = text.trim().toLowerCase();
  const having = (test) =>
    wells.filter((well) => wanted && [well.name, well.sample].some((name) => test(name.toLowerCase())));
  const exact = having((name) => name === wanted);
  select(exact.length ? exact : having((name) => name.includes(wanted)));
}

function show() {
  const selected = selectedWells();
  markViews(selected);
  list(selected);
  const tools = document.querySelector(".tools");
  if (!tools) return;
  tools.querySelector("#selection-count").textContent = `${selected.length || "None"} selected`;
  tools.querySelector("#omit-label").textContent = areAllOmitted(selected) ? "Take back" : "Omit";
  for (const button of tools.querySelectorAll("[data-on-selection]")) button.disabled = !selected.length;
}

function list(selected) {
  const cells = (well) => [well.name, well.sample, well.call, well.remark].map((text) => element("td", text));
  const rows = selected.slice(0, MOST_LISTED).map((well) => element("tr", ...cells(well)));
  document.querySelector("#selection tbody").replaceChildren(...rows);
  const more = selected.length > rows.length ? `And ${selected.length - rows.length} more.` : "";
  document.querySelector("#selection p").textContent = rows.length
    ? more
    : "Click or lasso wells on the plot or the map.";
}
