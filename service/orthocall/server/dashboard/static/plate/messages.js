// What the plate page has to say. Messages gather, so that none is lost behind the next.

import { element, showNotice } from "../notices.js";

const box = document.getElementById("plate-notices");

/** Saying the same thing again only moves it to the end. */
export function say(kind, message, details = []) {
  const notice = element("div");
  showNotice(notice, kind, message, details);
  [...box.children].find((other) => other.textContent === notice.textContent)?.remove();
  box.append(notice);
  return notice;
}

/** All but those that wait for an answer. */
export function clearMessages() {
  for (const notice of box.querySelectorAll(".notice:not(.asks)")) notice.remove();
}

box.addEventListener("click", clearMessages);
