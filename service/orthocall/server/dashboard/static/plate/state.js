// The plate as the page shows it. Loading it again alters the page in place, and leaves alone what a person is using.

import { send } from "../api.js";
import { showLocalTimes } from "../page.js";
import { Idiomorph } from "../vendor/libraries.js";

export const page = document.getElementById("plate");
const read = () => JSON.parse(document.getElementById("plate-data").dataset.json);

export let plate = read();

export const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

/** Whether a person has altered this field, and it is neither saved nor on its way. */
export const isAltered = ({ value, dataset }) => value !== (dataset.taken ?? dataset.draft);

const isInUse = (node) => node.matches?.("[data-keep]") || (node.matches?.("[data-draft]") && isAltered(node));

/** With a `change`, which is a version, the plate comes with that change's further effects. */
export async function loadPlate(change) {
  const url = new URL(location.href);
  if (change) url.searchParams.set("change", change);
  const fresh = new DOMParser().parseFromString(await (await send("GET", url)).text(), "text/html");
  Idiomorph.morph(page, fresh.getElementById("plate"), {
    callbacks: {
      beforeNodeMorphed: (node) => !isInUse(node),
      beforeAttributeUpdated: (name) => name !== "open",
    },
  });
  plate = read();
  showLocalTimes();
  page.dispatchEvent(new Event("loaded"));
}
