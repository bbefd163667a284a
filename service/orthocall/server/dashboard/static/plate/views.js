// The plot and the plate map, and their controls.

import { send } from "../api.js";
import { element } from "../notices.js";
import { Chart } from "./chart.js";
import { shownNames } from "./drafts.js";
import { byAngle, bySignal, onPlate } from "./layouts.js";
import { say } from "./messages.js";
import { select, selected, wellsNamed, wellsOf } from "./selection.js";
import { counted, page, plate } from "./state.js";

const ZOOM_STEP = 2;

const tooltip = document.getElementById("tooltip");
const toggle = (name) => page.querySelector(`[data-toggle="${name}"]`);
const isOn = (name) => toggle(name).ariaPressed === "true";
const namesOf = (wells) => new Set(wells.map((well) => well.name));

let others = [];
let pointed = new Set();
let explained = null; // The part of the page under the pointer, whose wells are lit.

/** A second click on wells that hide one another goes on to the next of them. */
function pick(stack, event) {
  const inOrder = plate.wells.filter((well) => stack.includes(well));
  const at = selected.size === 1 && !event.shiftKey ? inOrder.findIndex((well) => selected.has(well.name)) : -1;
  select(at < 0 ? stack.slice(0, 1) : [inOrder[(at + 1) % inOrder.length]], event);
  point(stack, event);
}

function point(stack, event) {
  const well = stack.find(({ name }) => selected.has(name)) ?? stack[0];
  if (well || pointed.size) {
    pointed = namesOf(well ? [well] : []);
    for (const chart of Object.values(charts)) {
      chart.scene.pointed = pointed;
      chart.redraw();
    }
  }
  tooltip.hidden = !well || event.pointerType === "touch";
  if (tooltip.hidden) return;
  const lines = [
    [well.call, well.remark].filter(Boolean).join(" · "),
    well.vendor && `Vendor call: ${well.vendor}`,
    stack.length > 1 && `${stack.length} wells lie here. Click again for the next, or zoom in.`,
  ];
  tooltip.replaceChildren(
    element("b", `${well.name}  ${well.sample}`),
    ...lines.filter(Boolean).map((line) => element("div", line)),
  );
  tooltip.style.left = `${Math.min(event.clientX + 14, innerWidth - tooltip.offsetWidth - 20)}px`;
  tooltip.style.top = `${Math.min(event.clientY + 18, innerHeight - tooltip.offsetHeight - 4)}px`;
}

function chartOf(name, takesWheel) {
  const moves = (event) => (event.type === "wheel" ? takesWheel || event.ctrlKey : event.button > 0 || isOn("move"));
  const canvas = page.querySelector(`[data-view="${name}"]`);
  return canvas && { [name]: new Chart(canvas, { moves, onPoint: point, onClick: pick, onLoop: select }) };
}

// Over the map the wheel scrolls the page, which it must do somewhere.
export const charts = { ...chartOf("plot", true), ...chartOf("map", false) };

/** Cluster names that are chosen but not saved are shown already. */
function showWells() {
  const groups = new Map(
    shownNames().map(({ dosage, new_dosage }) => [dosage ?? "extra", new_dosage ?? plate.labels.length]),
  );
  const lit = explained && wellsOf(explained);
  const scene = {
    ...plate,
    selected,
    pointed,
    flagged: lit ? namesOf(lit) : new Set([...plate.ringed, ...(plate.effects?.recalled ?? [])]),
    dims: Boolean(lit),
    groupsOf: (well) => (groups.has(well.cluster) ? well.groups.with(0, groups.get(well.cluster)) : well.groups),
  };
  const lines = plate.lines?.map(({ angle, cluster }) => {
    const group = groups.get(cluster) ?? (cluster === "extra" ? plate.labels.length : cluster);
    return { angle, colour: plate.symbols[group].colour };
  });
  const layout = (isOn("angles") ? byAngle : bySignal)({ ...plate, lines }, isOn("others") ? others : []);
  charts.plot.show(layout, { ...scene, isLabelled: true });
  charts.map?.show(onPlate(plate), scene);
}

async function loadOthers() {
  const note = document.getElementById("others-note");
  note.hidden = !isOn("others");
  if (!isOn("others") || note.textContent) return;
  note.textContent = "Loading the other plates…";
  try {
    const answer = await (await send("GET", plate.others)).json();
    others = answer.groups;
    note.textContent = answer.plates
      ? `Behind: ${counted(answer.plates, "other plate")} of this assay, moved to this origin. Only released calls have colour.`
      : "This assay has no other plate like this one.";
    showWells();
  } catch (problem) {
    note.textContent = "";
    say("fail", problem.message);
  }
}

function explain({ target, type, pointerType }) {
  const part = type === "pointerover" && pointerType !== "touch" ? target.closest("[data-wells]") : null;
  if (part === explained) return;
  explained = part;
  showWells();
}

page.addEventListener("click", ({ target }) => {
  const { toggle: name, zoom } = target.closest("button")?.dataset ?? {};
  if (zoom === "fit") for (const chart of Object.values(charts)) chart.fit();
  else if (zoom) charts.plot.zoomBy(ZOOM_STEP ** Number(zoom));
  if (!name) return;
  toggle(name).ariaPressed = String(!isOn(name));
  if (name !== "move") sessionStorage.setItem(`plot ${name}`, isOn(name));
  loadOthers();
  showWells();
});
page.addEventListener("selected", () => {
  showWells();
  if (document.activeElement.id === "find-wells")
    for (const chart of Object.values(charts)) chart.reveal(wellsNamed(selected));
});
for (const event of ["loaded", "change"]) {
  page.addEventListener(event, () => {
    explained = null;
    showWells();
  });
}
for (const event of ["pointerover", "pointerleave"]) page.addEventListener(event, explain);

// These two last from plate to plate.
for (const name of ["angles", "others"]) toggle(name).ariaPressed = sessionStorage.getItem(`plot ${name}`) ?? "false";
showWells();
loadOthers();
