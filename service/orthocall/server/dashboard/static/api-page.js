// "Try it out" acts as whoever is signed in to the dashboard, unless a key has been given under "Authorize".

const { spec, signedIn } = document.body.dataset;

async function addSignIn(request) {
  if (request.loadSpec || request.headers.Authorization) return request;
  const response = await fetch(signedIn);
  if (response.ok && !response.redirected) {
    const session = await response.json();
    request.headers[session.csrf_header] = session.csrf_token;
  }
  return request;
}

SwaggerUIBundle({
  url: spec,
  dom_id: "#api",
  deepLinking: true,
  validatorUrl: null,
  requestInterceptor: addSignIn,
  showMutatedRequest: false,
});
