// Which wells are selected, finding them by name, and the lists that show them.

import { element } from "../notices.js";
import { counted, page, plate } from "./state.js";

const MOST_LISTED = 200;

const findBox = document.getElementById("find-wells");
const found = document.getElementById("found");

/** Names, which outlast a loading of the plate. The set is replaced, and never altered. */
export let selected = new Set();

export const wellsNamed = (names) => plate.wells.filter((well) => names.has(well.name));
export const areAllOmitted = (wells) => wells.length > 0 && wells.every((well) => well.role === "omit");

/** With Shift or Ctrl held they are added, or removed if they all were selected. */
export function select(wells, event) {
  const removes = wells.every((well) => selected.has(well.name));
  const adjusts = event?.shiftKey || event?.ctrlKey || event?.metaKey;
  selected = new Set(adjusts ? selected : []);
  for (const { name } of wells) selected[adjusts && removes ? "delete" : "add"](name);
  if (event) findBox.value = "";
  found.hidden = true;
  page.dispatchEvent(new Event("selected"));
}

/** The wells that a part of the page is about: a group of the legend, a flag, or where the vendor differs. */
export function wellsOf({ dataset: { wells } }) {
  const [kind, n] = wells.split(" ");
  const tests = {
    group: (well) => well.groups.includes(Number(n)),
    flag: (well) => well.flags.includes(Number(n)),
    cluster: (well) => String(well.cluster) === n,
    vendor: (well) => well.vendor,
  };
  return plate.wells.filter(tests[kind]);
}

const plain = (name) => name.trim().toLowerCase();
const asPosition = (name) =>
  plain(name)
    .replaceAll(" ", "")
    .replace(/(?<!\d)0+(?=\d)/g, "");

/** Whole names first. Failing those, a whole part of a well's name, such as a chip's inlet, or any part of a sample's. */
function match(text) {
  const [name, position] = [plain(text), asPosition(text)];
  const whole = plate.wells.filter((well) => asPosition(well.name) === position || plain(well.sample) === name);
  if (whole.length) return whole;
  // Whoever asks for A1 does not mean the sample A10.
  const isPosition = /^([a-p]|a[a-f])\d\d?$/.test(position);
  return plate.wells.filter(
    (well) => asPosition(well.name).split("-").includes(position) || (!isPosition && plain(well.sample).includes(name)),
  );
}

export function find() {
  const text = findBox.value;
  const parts = (text.trim() && match(text).length ? [text] : text.split(",")).filter((part) => part.trim());
  const matches = parts.map(match);
  const missing = parts.filter((_, n) => !matches[n].length).map((part) => `“${part.trim()}”`);
  select(matches.flat());
  found.textContent = `No well or sample matches ${missing.join(" or ")}.`;
  found.hidden = !missing.length;
}

function show() {
  const wells = wellsNamed(selected);
  const cells = (well) => [well.name, well.sample, well.call, well.remark].map((text) => element("td", text));
  const rows = wells.slice(0, MOST_LISTED).map((well) => element("tr", ...cells(well)));
  document.querySelector("#selection tbody").replaceChildren(...rows);
  const hint = rows.length ? "" : "Click or drag round wells, on the plot or the map.";
  document.querySelector("#selection p").textContent =
    wells.length > rows.length ? `The first ${rows.length} of ${counted(wells.length, "well")}.` : hint;
  const [first] = wells;
  document.getElementById("selection-line").textContent =
    wells.length === 1
      ? [first.name, first.sample, first.call, first.remark, first.vendor && `Vendor call: ${first.vendor}`]
          .filter(Boolean)
          .join(" · ")
      : hint || `${counted(wells.length, "well")} selected`;
  page.classList.toggle("has-selection", wells.length > 0);
  const omit = document.getElementById("omit-label");
  if (omit) omit.textContent = areAllOmitted(wells) ? "Include" : "Omit";
}

findBox.addEventListener("input", find);
page.addEventListener("click", (event) => {
  const button = event.target.closest("button[data-wells]");
  if (button) select(wellsOf(button), event);
});
page.addEventListener("selected", show);
page.addEventListener("loaded", show);
