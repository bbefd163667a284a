// Says that the server is at work, and for how long, whenever it keeps a person waiting.

import { element } from "./notices.js";

const SECOND = 1000;

/** Returns the function that ends it. What takes under a second shows nothing. */
function startWorking() {
  const words = element("span");
  const notice = Object.assign(element("div", element("progress"), words), { className: "working card row", role: "status" });
  const started = Date.now();
  const timer = setInterval(() => {
    words.textContent = `Working on it: ${Math.round((Date.now() - started) / SECOND)} s`;
    // All else is behind an open dialog.
    if (!notice.isConnected) (document.querySelector("dialog[open]") ?? document.body).append(notice);
  }, SECOND);
  return () => {
    clearInterval(timer);
    notice.remove();
  };
}

export const whileWorking = (promise) => promise.finally(startWorking());

window.navigation?.addEventListener("navigate", ({ destination, downloadRequest, signal }) => {
  if (destination.sameDocument || downloadRequest !== null) return; // Nothing tells of a download's end.
  const end = startWorking();
  signal.addEventListener("abort", end);
  addEventListener("pagehide", end, { once: true });
});
