// Cluster names and alleles that have been chosen, and not yet saved. A field's `data-draft` is its stored value.

import { isAltered, page } from "./state.js";

const fieldsIn = (id) => [...page.querySelectorAll(`#${id} [data-draft]`)];
const isDrafted = (id) => fieldsIn(id).some(isAltered);

export const hasDrafts = () => isDrafted("clusters") || isDrafted("alleles");

/** The names that the page shows, where they are not those stored. */
export const shownNames = () =>
  fieldsIn("clusters")
    .filter((choice) => choice.value !== choice.dataset.draft)
    .map((choice) => ({ dosage: JSON.parse(choice.dataset.draft), new_dosage: JSON.parse(choice.value) }));

export const shownAlleles = () => Object.fromEntries(fieldsIn("alleles").map((box) => [box.name, box.value.trim()]));

/** The edit that saves a form's draft, if it has one. Should the edit be dropped, the fields are a draft again. */
export function takeDraft(id, makeEdit) {
  if (!isDrafted(id)) return null;
  const fields = fieldsIn(id);
  for (const field of fields) field.dataset.taken = field.value;
  showDrafts();
  const onDropped = () => {
    for (const field of fields) delete field.dataset.taken;
    showDrafts();
  };
  return { ...makeEdit(), onDropped };
}

export function dropDrafts() {
  for (const field of [...fieldsIn("clusters"), ...fieldsIn("alleles")])
    field.value = field.dataset.taken ?? field.dataset.draft;
  page.dispatchEvent(new Event("change"));
}

function showDrafts() {
  const box = document.getElementById("drafted");
  if (!box) return;
  const names = fieldsIn("clusters")
    .map((choice) => choice.value)
    .filter((value) => value !== "null");
  box.hidden = !isDrafted("clusters");
  box.querySelector("p").hidden = new Set(names).size === names.length;
}

page.addEventListener("change", showDrafts);
page.addEventListener("loaded", showDrafts);
page.addEventListener("submit", (event) => event.preventDefault());
