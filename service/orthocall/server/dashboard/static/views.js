// Links the plot and the plate map. The server draws both; this marks the selected and hovered wells on them.

import { distance, encloses, watchPointer } from "./lasso.js";
import { element } from "./notices.js";

// A dense cluster hides the highlight of a few wells, and many rings would hide the cluster.
const MOST_RINGED = 100;

const disc = ([x, y], r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const square = ([x, y], r) => `M${x - r} ${y - r}h${2 * r}v${2 * r}h${-2 * r}z`;
const OUTLINES = { plot: disc, map: square };

/** `choose(wells, event)` is told what was clicked or looped. Returns a function that marks the selected wells. */
export function linkViews(wells, choose) {
  const tooltip = document.getElementById("tooltip");
  const views = [...document.querySelectorAll("[data-view]")].map((box) => {
    const [picture, overlay] = box.children;
    overlay.setAttribute("viewBox", picture.getAttribute("viewBox"));
    // Just above the picture's background: over the symbols, the highlight would change their colours.
    picture.firstElementChild.after(overlay.querySelector(".selected"));
    // A well's place in a view is the field named after the view. A failed read has none on the plot.
    const name = box.dataset.view;
    return { name, box, overlay, reach: Number(box.dataset.reach), placed: wells.filter((well) => well[name]) };
  });

  function mark(layer, marked) {
    for (const { name, box, reach } of views) {
      const outlines = marked.filter((well) => well[name]).map((well) => OUTLINES[name](well[name], reach));
      box.querySelector(layer).setAttribute("d", outlines.join(""));
    }
  }

  function hover([well], event) {
    mark(".hovered", well ? [well] : []);
    tooltip.hidden = !well;
    if (!well) return;
    const lines = [`${well.call} ${well.remark && `· ${well.remark}`}`, well.vendor && `Vendor: ${well.vendor}`];
    tooltip.replaceChildren(
      element("b", `${well.name}  ${well.sample}`),
      ...lines.filter(Boolean).map((line) => element("div", line)),
    );
    tooltip.style.left = `${Math.min(event.clientX + 14, innerWidth - tooltip.offsetWidth - 20)}px`;
    tooltip.style.top = `${event.clientY + 16}px`;
  }

  for (const view of views) {
    watchPointer(view.overlay, {
      onHover: (point, event) => hover(point ? nearest(view, point) : [], event),
      onClick: (point, event) => choose(nearest(view, point), event),
      onLoop: (loop, event) =>
        choose(
          view.placed.filter((well) => encloses(loop, well[view.name])),
          event,
        ),
    });
  }
  return (selected) => {
    mark(".selected", selected);
    mark(".ringed", selected.length <= MOST_RINGED ? selected : []);
  };
}

/** The well under a point, as a list of one or none. */
function nearest({ name, placed, reach }, point) {
  let found = [];
  let least = 1.4 * reach;
  for (const well of placed) {
    const gap = distance(well[name], point);
    if (gap < least) [found, least] = [[well], gap];
  }
  return found;
}
