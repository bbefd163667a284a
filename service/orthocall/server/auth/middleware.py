"""Refusing unknown callers before any of their body is read. A path is closed unless it is listed here."""

from urllib.parse import urlencode

from anyio import to_thread
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from orthocall.schemas.key import Caller
from orthocall.server.auth import sessions
from orthocall.server.auth.keys import find_caller
from orthocall.server.db.database import UNAVAILABLE, Database
from orthocall.server.web.problems import problem_for
from orthocall.server.web.proxy import public_path, route_path

PUBLIC_PATHS = {"/healthz", "/readyz", "/docs", "/openapi.json", "/sign-in", "/brapi/v2/serverinfo", "/brapi/v2/token"}
PUBLIC_FOLDERS = ("/static-offline-docs/", "/static/")
API_PREFIXES = ("/v1/", "/brapi/", "/metrics")
_NO_KEY = "Send a key in the header `Authorization: Bearer KEY`."


class Authenticate:
    """Leaves the Caller in `scope["caller"]`, where permissions.py finds it, and a browser's `scope["csrf_token"]`."""

    def __init__(self, app: ASGIApp, database: Database) -> None:
        self.app = app
        self.database = database

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and not _is_public(route_path(scope)):
            request = Request(scope)
            try:
                if "authorization" in request.headers:
                    scope["caller"] = await self._identify(request.headers)
                elif session := await self._find_session(request):
                    scope["caller"], scope["csrf_token"] = session
                    send = _forbid_caching(send)
                else:
                    return await _ask_for_key(request)(scope, receive, send)
            except (HTTPException, *UNAVAILABLE) as error:
                return await problem_for(error)(scope, receive, send)
        return await self.app(scope, receive, send)

    async def _identify(self, headers: Headers) -> Caller:
        scheme, _, secret = headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise _unauthorized(_NO_KEY)
        if self.database.is_sqlite:  # Its readers never wait, and this read is quicker than a change of thread.
            caller = find_caller(self.database, secret.strip())
        else:
            caller = await to_thread.run_sync(find_caller, self.database, secret.strip())
        if caller is None:
            raise _unauthorized("This key is unknown, expired or revoked. Ask an admin for another.")
        return caller

    async def _find_session(self, request: Request) -> sessions.Session | None:
        if not (token := request.cookies.get(sessions.COOKIE)):
            return None
        session = await to_thread.run_sync(sessions.find_session, self.database, token)
        # A browser sends its cookie whoever asks it to. Only our own pages know the token.
        sent = request.headers.get(sessions.CSRF_HEADER, "")
        if session and request.method not in ("GET", "HEAD") and not sessions.tokens_match(session.csrf_token, sent):
            raise HTTPException(403, "This page is from an earlier sign-in, so nothing was changed. Reload it.")
        return session


def _ask_for_key(request: Request) -> Response:
    """A person is sent to the sign-in page, and a program is told what to send."""
    path = route_path(request.scope)
    wants_page = "text/html" in request.headers.get("accept", "") or not path.startswith(API_PREFIXES)
    if request.method != "GET" or not wants_page:
        return problem_for(_unauthorized(_NO_KEY))
    query = request.scope["query_string"].decode("latin-1")
    wanted = f"{path}?{query}" if query else path
    then = "" if wanted == "/" else f"?{urlencode({'then': wanted})}"
    return RedirectResponse(public_path(request.scope, f"/sign-in{then}"), 303)


def _forbid_caching(send: Send) -> Send:
    """A shared cache keeps no answer to an `Authorization` header, but may keep one to a cookie."""

    async def send_uncached(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message)["Cache-Control"] = "no-store"
        await send(message)

    return send_uncached


def _is_public(path: str) -> bool:
    return path in PUBLIC_PATHS or path.startswith(PUBLIC_FOLDERS)


def _unauthorized(detail: str) -> HTTPException:
    return HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})
