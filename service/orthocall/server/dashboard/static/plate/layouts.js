// The ways to lay wells out: by signal, by angle and strength, and as on the plate. Each paints what lies beneath them.

const MARGIN = 0.05;
const DEGREES = 180 / Math.PI;
const MOST_STRETCHED = 1.25;
const LARGEST_CELL = 44;

function line(pen, colour, ...points) {
  pen.strokeStyle = colour;
  pen.stroke(new Path2D(`M${points.join(" ")}`));
}

function write(pen, text, x, y, textAlign) {
  Object.assign(pen, { textAlign, textBaseline: "middle", fillStyle: "#555" }).fillText(text, x, y);
}

function clipped(pen, { left, right, top, bottom }, paint) {
  pen.save();
  pen.beginPath();
  pen.rect(left, top, right - left, bottom - top);
  pen.clip();
  paint();
  pen.restore();
}

function paintAxes(pen, { x, y, box: { left, right, top, bottom } }, titles) {
  const spell = (tick) => String(Number(tick.toPrecision(8)));
  for (const tick of x.ticks(6)) {
    line(pen, "#eee", [x(tick), top], [x(tick), bottom]);
    write(pen, spell(tick), x(tick), bottom + 11, "center");
  }
  for (const tick of y.ticks(6)) {
    line(pen, "#eee", [left, y(tick)], [right, y(tick)]);
    write(pen, spell(tick), left - 5, y(tick), "right");
  }
  line(pen, "#bbb", [left, top], [right, top], [right, bottom], [left, bottom], [left, top]);
  write(pen, titles[0], (left + right) / 2, bottom + 28, "center");
  pen.save();
  pen.rotate(-Math.PI / 2);
  write(pen, titles[1], -(top + bottom) / 2, 8, "center");
  pen.restore();
}

/** `locate` places a signal that is measured from the origin, and `ray` gives the ends of a cluster's line. */
function plot({ wells, origin, lines }, others, { titles, locate, ray, ...layout }) {
  const place = ({ signal }) => signal && locate(signal[0] - origin[0], signal[1] - origin[1]);
  const places = new Map(wells.map((well) => [well, place(well)]));
  const behind = others.map(({ colour, signals }) => [colour, signals.map((signal) => locate(...signal))]);
  const radius = wells.length <= 200 ? 4 : wells.length <= 2000 ? 3 : 2;
  return {
    ...layout,
    place: (well) => places.get(well),
    box(width, height) {
      const [wide, high] = [width - 72, height - 46];
      return {
        left: 62,
        right: 62 + Math.min(wide, MOST_STRETCHED * high),
        top: 8,
        bottom: 8 + Math.min(high, MOST_STRETCHED * wide),
      };
    },
    radius: ({ zoom }) => Math.min(radius + Math.floor(Math.log2(Math.max(zoom, 1))), 5),
    paint(pen, axes) {
      const { x, y, box } = axes;
      paintAxes(pen, axes, titles);
      clipped(pen, box, () => {
        for (const [colour, points] of behind) {
          // Pale but opaque, so that a crowd of them never looks like this plate's wells.
          pen.fillStyle = `color-mix(in srgb, ${colour} 28%, white)`;
          for (const [across, up] of points) pen.fillRect(Math.round(x(across)) - 1, Math.round(y(up)) - 1, 3, 3);
        }
        if (!lines) return;
        const [across, down] = [x(origin[0]), y(origin[1])];
        if (layout.name === "signals") {
          line(pen, "#222", [across - 7, down], [across + 7, down]);
          line(pen, "#222", [across, down - 7], [across, down + 7]);
        }
        pen.setLineDash([6, 4]);
        for (const { angle, colour } of lines)
          line(pen, `${colour}c0`, ...ray(angle, axes).map(([u, v]) => [x(u), y(v)]));
      });
    },
  };
}

export function bySignal(plate, others) {
  const [originX, originY] = plate.origin;
  const locate = (x, y) => [originX + x, originY + y];

  // Only the part near the window: a dashed line that is a million pixels long is slow to draw.
  function ray(angle, { x, y }) {
    const [run, rise] = [Math.cos(angle / DEGREES), Math.sin(angle / DEGREES)];
    const reaches = x.domain().flatMap((u) => y.domain().map((v) => (u - originX) * run + (v - originY) * rise));
    return [Math.min(...reaches), Math.max(...reaches)]
      .map((reach) => Math.max(reach, 0))
      .map((r) => locate(r * run, r * rise));
  }

  return plot(plate, others, { name: "signals", domains: plate.domains, titles: plate.titles, locate, ray });
}

/** Each cluster's line stands upright, so wells that crowd towards the origin are spread apart. */
export function byAngle(plate, others) {
  const unwind = (angle) => (angle < -135 ? angle + 360 : angle);
  const locate = (x, y) => [unwind(Math.atan2(y, x) * DEGREES), Math.hypot(x, y)];
  const angles = [0, 90, ...(plate.lines ?? []).map(({ angle }) => unwind(angle))];
  const isOnScale = ({ signal }) =>
    signal?.every((value, n) => value >= plate.domains[n][0] && value <= plate.domains[n][1]);
  const strengths = plate.wells
    .filter(isOnScale)
    .map(({ signal }) => locate(...signal.map((value, n) => value - plate.origin[n]))[1]);
  // No less than half the other view, so that noise never fills the frame.
  const strongest = strengths.reduce(
    (one, other) => Math.max(one, other),
    (plate.domains[0][1] - plate.domains[0][0]) / 2,
  );
  return plot(plate, others, {
    name: "angles",
    domains: [
      [Math.min(...angles) - 15, Math.max(...angles) + 15],
      [-MARGIN * strongest, (1 + MARGIN) * strongest],
    ],
    titles: ["Angle from the X axis, in degrees", "Strength: distance from the origin"],
    locate,
    ray: (angle, { y }) => y.domain().map((strength) => [unwind(angle), Math.max(strength, 0)]),
  });
}

export function onPlate({ wells, grid: { rows, columns, numbered } }) {
  const left = 10 + 7 * Math.max(...rows.map((name) => name.length));
  const cellOf = ({ x, y }) => [x(1) - x(0), y(1) - y(0)];
  return {
    name: "plate",
    domains: [
      [-0.5, columns - 0.5],
      [rows.length - 0.5, -0.5],
    ],
    place: (well) => well.place,
    box(width, height) {
      const widest = Math.min((width - left - 2) / columns, LARGEST_CELL);
      const high = Math.min((height - 20) / rows.length, widest);
      return { left, right: left + Math.min(widest, 2 * high) * columns, top: 18, bottom: 18 + high * rows.length };
    },
    radius: (axes) => Math.min(Math.round(2 + cellOf(axes)[1] / 2.5) / 2, 9),
    paint(pen, axes) {
      const { x, y, box } = axes;
      const [wide, high] = cellOf(axes);
      for (let row = 0; row < rows.length; row += Math.ceil(13 / high)) {
        if (y(row) > box.top && y(row) < box.bottom) write(pen, rows[row], left - 5, y(row), "right");
      }
      for (let column = 0; numbered && column < columns; column += Math.ceil(19 / wide)) {
        if (x(column) > box.left && x(column) < box.right) write(pen, column + 1, x(column), 9, "center");
      }
      clipped(pen, box, () => {
        pen.fillStyle = "#f1f3f5";
        for (const { place } of wells)
          pen.fillRect(x(place[0]) - 0.45 * wide, y(place[1]) - 0.45 * high, 0.9 * wide, 0.9 * high);
      });
    },
  };
}
