// Requests to the service, as the signed-in key.

import { askForKey } from "./sign-in.js";

const session = document.body.dataset;
const NO_ANSWER = { status: 0, detail: "Orthocall did not answer. Check the connection, and try again." };

/** What went wrong, in the shape of the API's problem documents. A status of 0 means no answer. */
export class Problem extends Error {
  constructor({ status, detail, errors = [] }) {
    super(detail);
    this.status = status;
    this.faults = errors;
  }
}

export const pageUrl = (path) => session.root + path;

/** As `fetch`, which cannot tell how much of a body has gone. */
function fetchWithProgress(url, { method, headers, body }, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open(method, url);
    for (const header of Object.entries(headers)) request.setRequestHeader(...header);
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onload = () => resolve(new Response(request.response, { status: request.status }));
    request.onerror = reject;
    request.send(body);
  });
}

/** Whether a request failed because the sign-in had ended, and may go again now that there is another. */
async function renewSignIn(usedToken) {
  const response = await fetch(pageUrl("/signed-in")).catch(() => null);
  if (!response?.ok && !response?.redirected) return false;
  let now = response.redirected ? null : await response.json();
  if (now?.csrf_token === usedToken) return false;
  // Another tab may have signed in as someone else, in whose name nothing must be done unasked.
  if (now?.key_id !== Number(session.keyId)) now = await askForKey(pageUrl("/sign-in?then=/signed-in"));
  if (!now) throw new Problem({ status: 401, detail: "You are signed out, so this was not done." });
  Object.assign(session, { csrfToken: now.csrf_token, keyId: now.key_id });
  document.getElementById("who").textContent = `${now.name} · ${now.role}`;
  return true;
}

/**
 * Sends a form as it is, and any other body as JSON. Throws a Problem unless the answer is a success.
 * If the sign-in has ended, it asks for the key and then goes on, so that no work is lost.
 */
export async function send(method, url, body, headers = {}, onProgress = undefined) {
  const isJson = body !== undefined && !(body instanceof FormData);
  const token = session.csrfToken;
  const request = {
    method,
    headers: { [session.csrfHeader]: token, ...(isJson && { "Content-Type": "application/json" }), ...headers },
    body: isJson ? JSON.stringify(body) : body,
  };
  const response = await (onProgress ? fetchWithProgress(url, request, onProgress) : fetch(url, request)).catch(() => null);
  // A large body that is refused unread may get no answer at all.
  const isSignedOut = response?.redirected && new URL(response.url).pathname === pageUrl("/sign-in");
  if ((!response || isSignedOut || [401, 403].includes(response.status)) && (await renewSignIn(token))) {
    return send(method, url, body, headers, onProgress);
  }
  if (!response || isSignedOut) throw new Problem(NO_ANSWER);
  if (response.ok) return response;
  const fromProxy = { status: response.status, detail: `The server answered ${response.status}. Try again.` };
  throw new Problem(await response.json().catch(() => fromProxy));
}

/** Replaces the element with this id by the one that the page has now. */
export async function refresh(id) {
  const response = await send("GET", location.href);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  document.getElementById(id).replaceWith(page.getElementById(id));
}
