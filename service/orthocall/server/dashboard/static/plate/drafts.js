// Cluster names and alleles that have been chosen, and not yet saved.

import { isAltered, page } from "./state.js";

const fieldsIn = (id) => [...page.querySelectorAll(`#${id} [data-draft]`)];
const altered = (id) => fieldsIn(id).filter(isAltered);

export const hasDrafts = () => altered("clusters").length + altered("alleles").length > 0;

const asRenaming = (choice) => ({ dosage: JSON.parse(choice.dataset.dosage), new_dosage: JSON.parse(choice.value) });

/** The names that the page shows, where they are not those stored. */
export const shownNames = () => fieldsIn("clusters").map(asRenaming).filter((name) => name.dosage !== name.new_dosage);

/** Each `take` gives what was drafted, or null, and leaves the fields to the next loading of the plate. */
export function takeNames() {
  const choices = altered("clusters");
  for (const choice of choices) {
    const { value } = choice;
    for (const option of choice.options) option.defaultSelected = option.value === value;
  }
  showDrafts();
  return choices.length ? choices.map(asRenaming) : null;
}

export function takeAlleles() {
  if (!altered("alleles").length) return null;
  const [x, y] = fieldsIn("alleles").map((box) => (box.defaultValue = box.value).trim());
  showDrafts();
  return { x, y };
}

export function dropDrafts() {
  for (const form of page.querySelectorAll("#clusters, #alleles")) form.reset();
  page.dispatchEvent(new Event("change"));
}

function showDrafts() {
  const box = document.getElementById("drafted");
  if (!box) return;
  const names = fieldsIn("clusters").map((choice) => choice.value).filter((value) => value !== "null");
  box.hidden = !altered("clusters").length;
  box.querySelector("p").hidden = new Set(names).size === names.length;
}

page.addEventListener("change", showDrafts);
page.addEventListener("loaded", showDrafts);
page.addEventListener("submit", (event) => event.preventDefault());
