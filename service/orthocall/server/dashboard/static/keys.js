// A key presses the button or link that names it in `data-key`, so a key can do only what the page offers.

export function watchKeys(onEscape) {
  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (event.target.matches("input, select")) {
      if (event.target.matches("input") && (key === "enter" || key === "escape")) event.target.blur();
      return;
    }
    if (key === "escape") return onEscape();
    // A key held down must not approve plates that no one has seen.
    if (event.repeat || event.altKey || ((event.ctrlKey || event.metaKey) && (key !== "z" || event.shiftKey))) return;
    const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
    if (!control) return;
    event.preventDefault();
    control.click();
  });
}
