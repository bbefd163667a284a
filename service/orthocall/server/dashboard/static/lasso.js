// Turns the pointer's movements over an SVG into hovers, clicks and loops, in the picture's own units.

const CLICK_TRAVEL = 4;

/** By the even-odd rule. */
export function encloses(loop, [x, y]) {
  let inside = false;
  let [lastX, lastY] = loop.at(-1);
  for (const [nextX, nextY] of loop) {
    const crosses = nextY > y !== lastY > y;
    if (crosses && x < nextX + ((lastX - nextX) * (y - nextY)) / (lastY - nextY)) inside = !inside;
    [lastX, lastY] = [nextX, nextY];
  }
  return inside;
}

export const distance = ([x1, y1], [x2, y2]) => Math.hypot(x2 - x1, y2 - y1);

export function watchPointer(svg, { onHover, onClick, onLoop }) {
  const trace = svg.querySelector(".lasso");
  let loop = null;

  function locate(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    return [x, y];
  }

  function endLoop() {
    loop = null;
    trace.removeAttribute("d");
  }

  svg.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    svg.setPointerCapture(event.pointerId);
    loop = [locate(event)];
    onHover(null, event);
  });
  svg.addEventListener("pointermove", (event) => {
    if (!loop) return onHover(locate(event), event);
    loop.push(locate(event));
    trace.setAttribute("d", `M${loop.join(" ")}z`);
  });
  svg.addEventListener("pointerup", (event) => {
    if (!loop) return;
    if (loop.some((point) => distance(point, loop[0]) > CLICK_TRAVEL)) onLoop(loop, event);
    else onClick(loop[0], event);
    endLoop();
  });
  svg.addEventListener("pointercancel", endLoop);
  svg.addEventListener("pointerleave", (event) => onHover(null, event));
}
