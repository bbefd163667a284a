"""What every page shares: its templates, its headers, and errors shown as pages."""

import json
from collections.abc import Callable, Coroutine
from functools import cache, partial
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from fastapi.routing import APIRoute
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from orthocall.formats.writers import FORMATS
from orthocall.plots import symbols
from orthocall.plots.plot import draw_icon
from orthocall.schemas.fields import MAX_PLOIDY
from orthocall.server.auth.permissions import has_role
from orthocall.server.auth.sessions import CSRF_HEADER
from orthocall.server.dashboard import wording
from orthocall.server.dashboard.static_files import EDITION
from orthocall.server.db.database import UNAVAILABLE
from orthocall.server.web.problems import REFUSALS, problem_for
from orthocall.server.web.proxy import public_path

LONGEST_KEPT_WHOLE = 26
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@cache
def _draw_symbol(dosage: int | None, ploidy: int) -> Markup:
    """A call's symbol from the plots, to stand in a line of text."""
    symbol = symbols.NO_CALL if dosage is None else symbols.dosage_symbol(dosage, ploidy)
    return Markup(draw_icon(symbol))


_templates = Environment(
    loader=PackageLoader("orthocall.server.dashboard"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters |= wording.FILTERS
_templates.tests["long"] = lambda cell: isinstance(cell, str | list) and len(str(cell)) > LONGEST_KEPT_WHOLE
_templates.globals |= {"symbol": _draw_symbol, "formats": FORMATS, "max_ploidy": MAX_PLOIDY}


def render(request: Request, template: str, status_code: int = 200, /, **context: object) -> HTMLResponse:
    caller = request.scope.get("caller")
    page = _templates.get_template(template).render(
        signed_in=caller,
        may=partial(has_role, caller) if caller else None,
        csrf={"header": CSRF_HEADER, "token": request.scope.get("csrf_token", "")},
        url=partial(url, request),
        static=lambda name: url(request, f"/static/{EDITION}/{name}"),
        query=dict(request.query_params),
        **context,
    )
    return HTMLResponse(page, status_code, HEADERS)


def url(request: Request, path: str, /, **query: object) -> str:
    """Under the prefix that a proxy serves us at. An empty path is this page; empty parameters are left out."""
    given = urlencode({name: value for name, value in query.items() if value not in (None, "")})
    path = public_path(request.scope, path) if path else request.url.path
    return f"{path}?{given}" if given else path


def render_problem(request: Request, answer: Response) -> HTMLResponse:
    problem = json.loads(bytes(answer.body))
    if problem["detail"] == "Not Found":
        problem["detail"] = "There is no page at this address. It may be mistyped, or cut short."
    elif problem["detail"].startswith("The request is not valid"):
        problem["detail"] = "A part of this address is not valid. It may be mistyped, or cut short."
    return render(request, "error.html", answer.status_code, problem=problem)


class _PageRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_or_explain(request: Request) -> Response:
            try:
                return await handle(request)
            except (*REFUSALS, *UNAVAILABLE) as error:
                return render_problem(request, problem_for(error))

        return handle_or_explain


def page_router() -> APIRouter:
    return APIRouter(route_class=_PageRoute, include_in_schema=False)
