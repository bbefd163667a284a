// Wells on a canvas that can be zoomed, moved and picked from. A layout, from layouts.js, says where they lie.

import { scaleLinear, select, zoom, zoomIdentity } from "../vendor/libraries.js";
import { encloses, watchPointer } from "./lasso.js";
import { paintWells } from "./painting.js";

const ZOOMS = [0.05, 5000];
// In pixels: how far a click reaches, and how close two wells are when the eye takes them for one.
const REACH = 12;
const STACKED = 3;

const within = (value, low, high) => Math.min(Math.max(value, low), high);
const gap = (spot, [x, y]) => Math.hypot(spot.x - x, spot.y - y);

export class Chart {
  #zoom = zoom().scaleExtent(ZOOMS);
  #transform = zoomIdentity;
  #frame;
  #loop;

  /** `moves(event)` says whether a gesture moves the picture. `onPoint` and `onClick` get the wells under the pointer. */
  constructor(canvas, { moves, onPoint, onClick, onLoop }) {
    this.canvas = canvas;
    this.#zoom
      .filter((event) => event.type !== "dblclick" && (event.touches?.length > 1 || moves(event)))
      .on("zoom", ({ transform }) => {
        this.#transform = transform;
        onPoint([]);
        this.redraw();
      });
    select(canvas).call(this.#zoom);
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    watchPointer(canvas, {
      onHover: (point, event) => onPoint(point ? this.#stackAt(point) : [], event),
      onClick: (point, event) => onClick(this.#stackAt(point), event),
      onTrace: (loop, event) => {
        this.#loop = loop && !moves(event) ? loop : null;
        this.redraw();
      },
      onLoop: (loop, event) => {
        if (moves(event)) return;
        const inside = this.spots().filter(({ x, y }) => encloses(loop, [x, y]));
        onLoop(
          inside.map((spot) => spot.well),
          event,
        );
      },
    });
    new ResizeObserver(() => this.#paint()).observe(canvas);
  }

  /** The axes stay as they are until `fit`, so that no well moves from under the pointer when an edit is saved. */
  show(layout, scene) {
    const isAnother = layout.name !== this.layout?.name;
    Object.assign(this, { layout, scene });
    if (isAnother) this.fit();
    this.redraw();
  }

  fit() {
    this.home = this.layout.domains;
    select(this.canvas).call(this.#zoom.transform, zoomIdentity);
  }

  zoomBy(factor) {
    const chosen = this.spots().filter(({ well }) => this.scene.selected.has(well.name));
    const mean = (axis) => chosen.reduce((sum, spot) => sum + spot[axis], 0) / chosen.length;
    select(this.canvas).call(this.#zoom.scaleBy, factor, chosen.length ? [mean("x"), mean("y")] : undefined);
  }

  /** Zooms out if any of these wells is out of sight. */
  reveal(wells) {
    const inSight = new Set(this.spots().map((spot) => spot.well));
    if (wells.some((well) => this.layout.place(well) && !inSight.has(well))) this.fit();
  }

  redraw() {
    this.#frame ??= requestAnimationFrame(() => this.#paint());
  }

  /** The wells in sight, with their places on the canvas. One that is off scale waits at the edge. */
  spots(axes = this.#axes()) {
    const [across, down] = [axes.x, axes.y].map((scale, n) => {
      const ends = [...scale.domain(), ...this.home[n]];
      const [low, high] = [Math.min(...ends), Math.max(...ends)];
      return (value) => scale(within(value, low, high));
    });
    const { left, right, top, bottom } = axes.box;
    const spots = [];
    for (const well of this.scene.wells) {
      const place = this.layout.place(well);
      if (!place) continue;
      const [x, y] = [across(place[0]), down(place[1])];
      if (x > left - 1 && x < right + 1 && y > top - 1 && y < bottom + 1) spots.push({ well, x, y });
    }
    return spots;
  }

  #axes() {
    const box = this.layout.box(this.canvas.clientWidth, this.canvas.clientHeight);
    const x = this.#transform.rescaleX(scaleLinear(this.home[0], [box.left, box.right]));
    const y = this.#transform.rescaleY(scaleLinear(this.home[1], [box.bottom, box.top]));
    return { x, y, box, zoom: this.#transform.k };
  }

  /** The nearest well, and after it those that it hides. */
  #stackAt(point) {
    const axes = this.#axes();
    const reach = Math.max(REACH, 2 * this.layout.radius(axes));
    const near = this.spots(axes).filter((spot) => gap(spot, point) < reach);
    near.sort((one, other) => gap(one, point) - gap(other, point));
    return near.filter((spot) => gap(spot, [near[0].x, near[0].y]) < STACKED).map((spot) => spot.well);
  }

  #paint() {
    cancelAnimationFrame(this.#frame);
    this.#frame = null;
    const { canvas, layout } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.round(side * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = canvas.getContext("2d");
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "12px system-ui, sans-serif";
    const axes = this.#axes();
    layout.paint(pen, axes);
    paintWells(pen, this.spots(axes), this.scene, layout.radius(axes), axes.box);
    if (!this.#loop) return;
    const loop = new Path2D(`M${this.#loop.join(" ")}z`);
    Object.assign(pen, { fillStyle: "#0b5c9c14", strokeStyle: "#0b5c9c", lineWidth: 1 }).setLineDash([4, 3]);
    pen.fill(loop, "evenodd");
    pen.stroke(loop);
  }
}
