"""Signing in with a key, and out again."""

import re
import secrets
from functools import partial
from typing import Annotated, Any

from anyio import to_thread
from fastapi import Cookie, Header, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from orthocall.server.auth import sessions
from orthocall.server.auth.keys import find_caller
from orthocall.server.auth.permissions import Reader
from orthocall.server.dashboard.rendering import page_router, render, url
from orthocall.server.db.database import Database
from orthocall.server.web.dependencies import CurrentService

router = page_router()

# There is no session yet to hold a CSRF token, so the form must repeat this cookie.
FORM_COOKIE = "orthocall_sign_in"
MAX_FORM_BYTES = 8192
_OWN_PATH = re.compile(r"/(?![/\\])[^\x00-\x1f]*")

SessionToken = Annotated[str, Cookie(alias=sessions.COOKIE)]


@router.get("/sign-in")
def show_sign_in(request: Request) -> Response:
    return _show_form(request)


@router.post("/sign-in")
async def sign_in(
    request: Request,
    service: CurrentService,
    then: str = "/",
    old_token: SessionToken = "",
    content_length: Annotated[int | None, Header()] = None,
    sec_fetch_site: Annotated[str, Header()] = "same-origin",
) -> Response:
    if content_length is None or content_length > MAX_FORM_BYTES:
        raise HTTPException(413, "That is too long to be a key.")
    form = await request.form(max_files=0)
    # Another port or subdomain could set the cookie, but the browser would then say where the form came from.
    repeats_cookie = sessions.tokens_match(request.cookies.get(FORM_COOKIE, ""), str(form.get("csrf_token")))
    if not repeats_cookie or sec_fetch_site != "same-origin":
        return _show_form(request, 403, "The form had expired, or cookies are blocked. Enter the key again.")
    token = await to_thread.run_sync(partial(_start, service.database, str(form.get("key", "")).strip(), old_token))
    if token is None:
        return _show_form(request, 401, "This key is unknown, expired or revoked. Ask an admin for another.")
    response = RedirectResponse(url(request, then if _OWN_PATH.fullmatch(then) else "/"), 303)
    response.set_cookie(sessions.COOKIE, token, **_cookie_settings(request))
    return response


@router.get("/signed-in")
def show_who(caller: Reader, request: Request) -> dict[str, object]:
    """For a page's scripts, once a request has been refused. No other site can read it."""
    return caller._asdict() | {"csrf_header": sessions.CSRF_HEADER, "csrf_token": request.scope.get("csrf_token")}


@router.post("/sign-out", status_code=204)
def sign_out(
    _caller: Reader, request: Request, response: Response, service: CurrentService, token: SessionToken = ""
) -> None:
    with service.database.writing() as connection:
        sessions.end_session(connection, token)
    response.delete_cookie(sessions.COOKIE, **_cookie_settings(request))


def _start(database: Database, key: str, old_token: str) -> str | None:
    if not (caller := find_caller(database, key)):
        return None
    with database.writing() as connection:
        sessions.end_session(connection, old_token)
        return sessions.start_session(connection, caller)


def _show_form(request: Request, status: int = 200, refusal: str | None = None) -> Response:
    token = request.cookies.get(FORM_COOKIE) or secrets.token_urlsafe(32)
    response = render(request, "sign_in.html", status, token=token, refusal=refusal)
    response.set_cookie(FORM_COOKIE, token, **_cookie_settings(request))
    return response


def _cookie_settings(request: Request) -> dict[str, Any]:
    # A proxy that ends TLS may not say so, but the browser's Origin does. Lax lets a LIMS link to a plate.
    secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")
    return {"path": url(request, "/").rstrip("/") or "/", "secure": secure, "httponly": True, "samesite": "lax"}
