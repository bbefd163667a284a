// Signing in again without leaving the page.

import { showNotice } from "./notices.js";

const dialog = document.getElementById("sign-in-again");
const form = dialog.querySelector("form");
let asking;

async function readPage(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

async function submitKey(url) {
  const { value } = (await readPage(await fetch(url))).querySelector("[name=csrf_token]");
  const body = new URLSearchParams({ key: form.elements.key.value, csrf_token: value });
  const response = await fetch(url, { method: "POST", body });
  if (response.ok) return response.json();
  throw new Error((await readPage(response)).querySelector("form [role=alert], .alone p").textContent);
}

/** Gives the new sign-in, or null if the person declines. Requests that wait together share one asking. */
export function askForKey(url) {
  asking ??= new Promise((resolve) => {
    const notice = form.querySelector("[role=alert]");
    notice.hidden = true;
    form.onsubmit = (event) => {
      event.preventDefault();
      submitKey(url).then(resolve, (error) => {
        showNotice(notice, "fail", error instanceof TypeError ? "Orthocall did not answer. Try again." : error.message);
      });
    };
    dialog.onclose = () => resolve(null);
    dialog.showModal();
  }).finally(() => {
    asking = null;
    dialog.close();
    form.reset();
  });
  return asking;
}

// What is typed here is for no page's shortcuts.
dialog.addEventListener("keydown", (event) => event.stopPropagation());
