// Messages to the user. Their text is only ever set as text.

export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

export const link = (href, ...children) => Object.assign(element("a", ...children), { href });

/** `kind` is `pass`, `review` or `fail`, which sets the colour. */
export function showNotice(box, kind, message, details = []) {
  box.className = `notice ${kind}`;
  box.replaceChildren(message);
  if (details.length) box.append(element("ul", ...details.map((detail) => element("li", detail))));
  box.hidden = false;
}

/** What a form calls a control, or a choice. */
export function labelOf(control) {
  const label = control.label ?? control.ariaLabel ?? control.labels?.[0]?.firstChild.textContent;
  return label?.trim().replace(/[:,] .*/, "");
}

/** The API quotes its own names for fields and choices. This says them as the form does. */
export function inWords(message, form) {
  const named = [...(form?.querySelectorAll("[name], option") ?? [])];
  return message.replace(/`([^`]+)`/g, (_, name) => {
    const control = named.find((one) => (one.name ?? one.value) === name);
    return `“${(control && labelOf(control)) || name.replaceAll("_", " ")}”`;
  });
}

/** With the `form` that was sent, a fault is put in its words. */
export function showProblem(box, problem, form) {
  const { faults = [], message } = problem;
  const say = ({ field, message }) => (isBare ? `\`${field.replace(/^0\./, "")}\`: ${message}` : message);
  const isBare = message.startsWith("The request is not valid") || message.startsWith("In the form,");
  const untold = faults.filter((fault) => isBare || !message.includes(fault.message)).map(say);
  const [first, ...rest] = [isBare ? "Nothing was changed." : message, ...untold].map((line) => inWords(line, form));
  showNotice(box, "fail", first, rest);
}
