// Turns the pointer's movements over an element into hovers, clicks and loops, in pixels from its corner.

const CLICK_TRAVEL = 5;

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

export function watchPointer(area, { onHover, onClick, onTrace, onLoop }) {
  let loop = null;

  function locate(event) {
    const { left, top } = area.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  function endLoop(event) {
    loop = null;
    onTrace(null, event);
  }

  area.addEventListener("pointerdown", (event) => {
    // A touch leaves the focus where it was, and the next key would go into a text box.
    document.activeElement.blur();
    if (event.button !== 0 || !event.isPrimary) return endLoop(event);
    area.setPointerCapture(event.pointerId);
    loop = [locate(event)];
    onHover(null, event);
  });
  area.addEventListener("pointermove", (event) => {
    if (!loop) return event.buttons || onHover(locate(event), event);
    loop.push(locate(event));
    onTrace(loop, event);
  });
  area.addEventListener("pointerup", (event) => {
    if (!loop) return;
    const [[startX, startY]] = loop;
    if (loop.some(([x, y]) => Math.hypot(x - startX, y - startY) > CLICK_TRAVEL)) onLoop(loop, event);
    else onClick(loop[0], event);
    endLoop(event);
  });
  area.addEventListener("pointercancel", endLoop);
  area.addEventListener("pointerleave", (event) => onHover(null, event));
}
