// Messages to the user. Their text is only ever set as text.

export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** `kind` is `pass`, `review` or `fail`, which sets the colour. */
export function showNotice(box, kind, message, details = []) {
  box.className = `notice ${kind}`;
  box.replaceChildren(message);
  if (details.length) box.append(element("ul", ...details.map((detail) => element("li", detail))));
  box.hidden = false;
}

export function showProblem(box, problem) {
  const faults = (problem.faults ?? []).map((fault) => fault.message);
  const untold = faults.filter((message) => !problem.message.includes(message));
  showNotice(box, "fail", problem.message, untold);
}
