// Requests to the service, as the signed-in key.

const { root, csrfHeader, csrfToken } = document.body.dataset;

/** What went wrong, in the shape of the API's problem documents. A status of 0 means no answer. */
export class Problem extends Error {
  constructor({ status, detail, errors = [] }) {
    super(detail);
    this.status = status;
    this.faults = errors;
  }
}

export const pageUrl = (path) => root + path;

/** Sends a form as it is, and any other body as JSON. Throws a Problem unless the answer is a success. */
export async function send(method, url, body, headers = {}) {
  const isJson = body !== undefined && !(body instanceof FormData);
  const response = await fetch(url, {
    method,
    headers: { [csrfHeader]: csrfToken, ...(isJson && { "Content-Type": "application/json" }), ...headers },
    body: isJson ? JSON.stringify(body) : body,
  }).catch(() => {
    throw new Problem({ status: 0, detail: "Orthocall did not answer. Check the connection, and try again." });
  });
  // The sign-in has ended. Asking for the page again leads to the sign-in form, and back here after it.
  if (response.status === 401 || response.redirected) {
    location.reload();
    throw new Problem({ status: 401, detail: "You have been signed out." });
  }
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
