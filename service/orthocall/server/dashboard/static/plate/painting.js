// Paints wells with the server's symbols. Those that matter now go on top, with their names.

const SYMBOL_RADIUS = 10; // Of the outlines that the server sends.
const MOST_LABELLED = 24;
const MOST_RINGED = 150;
const LABEL_HEIGHT = 15;
const LONGEST_LABEL = 28;
const CIRCLE = "m-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0";
const RINGS = {
  flagged: { path: CIRCLE, colour: "#d98e00", scale: 2.1, width: 2 },
  halo: { path: CIRCLE, colour: "#ffec8f", scale: 2, width: 1, fill: "#ffec8f" },
  selected: { path: CIRCLE, colour: "#1c2733", scale: 2.2, width: 1.3 },
  pointed: { path: CIRCLE, colour: "#1c2733", scale: 2.3, width: 1.5 },
};

const stamps = new Map();

/** Copying a small picture is several times quicker than filling and stroking a path. */
function stampOf({ path, colour, scale, fill, width }, radius) {
  const key = [path, colour, scale, radius, devicePixelRatio].join();
  if (stamps.has(key)) return stamps.get(key);
  const side = 2 * Math.ceil((1.6 * radius * scale + width) * devicePixelRatio);
  const stamp = new OffscreenCanvas(side, side);
  const pen = stamp.getContext("2d");
  const shrink = (radius * scale) / SYMBOL_RADIUS;
  const outline = new Path2D(`M0 0${path}`);
  pen.setTransform(shrink * devicePixelRatio, 0, 0, shrink * devicePixelRatio, side / 2, side / 2);
  Object.assign(pen, { fillStyle: fill ?? "transparent", strokeStyle: colour, lineWidth: width / shrink });
  pen.fill(outline);
  pen.stroke(outline);
  return stamps.set(key, stamp.transferToImageBitmap()).get(key);
}

function paintSymbol(pen, spots, symbol, radius) {
  if (!spots.length) return;
  const stamp = stampOf(symbol, radius);
  const [density, half] = [devicePixelRatio, stamp.width / 2]; // Each is slow to read.
  const corner = (middle) => Math.round(middle * density) - half;
  pen.save();
  pen.resetTransform();
  for (const { x, y } of spots) pen.drawImage(stamp, corner(x), corner(y));
  pen.restore();
}

/** `scene` has the `symbols`, `groupsOf(well)`, and the names of the wells that are `selected`, `flagged` and `pointed`. */
export function paintWells(pen, spots, scene, radius, box) {
  const among = (names) => spots.filter(({ well }) => names.has(well.name));
  const [selected, flagged] = [among(scene.selected), among(scene.flagged)];
  const manual = spots.filter(({ well }) => well.manual);

  function paintLayer(layer) {
    const members = scene.symbols.map(() => []);
    for (const spot of layer) for (const group of scene.groupsOf(spot.well)) members[group].push(spot);
    // The mark of a manual call is the last symbol, and goes underneath.
    for (const group of [members.length - 1, ...members.slice(0, -1).keys()]) {
      paintSymbol(pen, members[group], scene.symbols[group], radius);
    }
  }

  const isOnTop = ({ name, manual }) => manual || scene.selected.has(name) || scene.flagged.has(name);
  pen.globalAlpha = scene.dims ? 0.3 : 1;
  paintLayer(spots.filter(({ well }) => !isOnTop(well)));
  pen.globalAlpha = 1;
  if (flagged.length <= MOST_RINGED) paintSymbol(pen, flagged, RINGS.flagged, radius);
  paintLayer(spots.filter(({ well }) => isOnTop(well) && !scene.selected.has(well.name)));
  const ringRadius = selected.length <= MOST_LABELLED ? Math.max(radius, 3) : radius;
  paintSymbol(pen, selected, RINGS.halo, ringRadius);
  paintLayer(selected);
  if (selected.length <= MOST_LABELLED) paintSymbol(pen, selected, RINGS.selected, ringRadius);
  paintSymbol(pen, among(scene.pointed), RINGS.pointed, radius);
  if (!scene.isLabelled) return;
  const few = [selected, manual, scene.dims ? flagged : []].filter((group) => group.length <= MOST_LABELLED);
  paintLabels(pen, [...new Set(few.flat())], scene.selected.size === 1 && selected[0], spots, box);
}

/** Each takes the free place that hides the fewest of `all` wells. The `sole` selected well is named with its sample. */
function paintLabels(pen, spots, sole, all, box) {
  const taken = spots.map(({ x, y }) => ({ left: x - 5, right: x + 5, top: y - 5, bottom: y + 5 }));
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const isFree = (label) =>
    label.left > box.left &&
    label.right < box.right &&
    label.top > box.top &&
    label.bottom < box.bottom &&
    !taken.some((other) => overlap(label, other));
  Object.assign(pen, { textAlign: "left", textBaseline: "middle", lineWidth: 1, strokeStyle: "#5d6b79" });
  for (const spot of spots) {
    const { well, x, y } = spot;
    const whole = spot === sole ? `${well.name} ${well.sample}`.trim() : well.name;
    const text = whole.length > LONGEST_LABEL ? `${whole.slice(0, LONGEST_LABEL - 1)}…` : whole;
    const width = pen.measureText(text).width + 6;
    const places = [10, 28, 46].flatMap((away) =>
      [
        [1, -1],
        [1, 1],
        [-1, -1],
        [-1, 1],
      ].map(([across, down]) => {
        const corner = [x + across * away, y + down * away];
        const [left, top] = [corner[0] - (across < 0) * width, corner[1] - (down < 0) * LABEL_HEIGHT];
        return { corner, left, top, right: left + width, bottom: top + LABEL_HEIGHT };
      }),
    );
    const near = all.filter((other) => Math.abs(other.x - x) < 50 + width && Math.abs(other.y - y) < 65);
    const hides = ({ left, right, top, bottom }) =>
      near.filter(({ x, y }) => x > left && x < right && y > top && y < bottom).length;
    const [[, label] = []] = places
      .filter(isFree)
      .map((place) => [hides(place), place])
      .sort(([one], [other]) => one - other);
    if (!label) continue;
    taken.push(label);
    pen.stroke(new Path2D(`M${(3 * x + label.corner[0]) / 4} ${(3 * y + label.corner[1]) / 4}L${label.corner}`));
    pen.fillStyle = "#ffffffe6";
    pen.fillRect(label.left, label.top, width, LABEL_HEIGHT);
    pen.fillStyle = "#1c2733";
    pen.fillText(text, label.left + 3, label.top + LABEL_HEIGHT / 2 + 1);
  }
}
