"""The routes. They are left out of our OpenAPI document, since BrAPI publishes its own."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

import orjson
from anyio import to_thread
from fastapi import APIRouter, FastAPI, HTTPException, Request, Response

from orthocall.errors import InputError
from orthocall.server.auth.keys import find_caller
from orthocall.server.brapi import genotypes, records
from orthocall.server.brapi.library import Catalogue, Library
from orthocall.server.brapi.paging import Paged
from orthocall.server.brapi.records import Record
from orthocall.server.brapi.search import Search, find_studies, select
from orthocall.server.store.errors import NotFoundError
from orthocall.server.web.proxy import public_path
from orthocall.version import VERSION

PREFIX = "/brapi/v2/"
MAX_SIGN_IN_BYTES = 4096
# The lists whose records can be fetched alone, with the name of their ids.
ID_NAMES = {
    "programs": "programDbId",
    "trials": "trialDbId",
    "studies": "studyDbId",
    "variantsets": "variantSetDbId",
    "variants": "variantDbId",
    "callsets": "callSetDbId",
    "samples": "sampleDbId",
}
LISTS = (*ID_NAMES, "calls", "allelematrix")
NESTED = {"variantsets": ("calls", "callsets", "variants"), "variants": ("calls",), "callsets": ("calls",)}

router = APIRouter(include_in_schema=False)


class _Part(NamedTuple):
    members: Sequence[Any]
    describe: Callable[[Any], Record]


def add_brapi(app: FastAPI) -> None:
    app.state.library = Library(app.state.service)
    app.include_router(router)


def _parts(request: Request, catalogue: Catalogue, kind: str, search: Search, alone: bool = False) -> list[_Part]:
    def describe_set(study: str) -> Record:
        exports = request.url.replace(path=public_path(request.scope, "/v1/exports"), query="")
        return records.variant_set(catalogue.outline(study), str(exports), alone=alone)

    match kind:
        case "programs" | "trials":
            names_a_study = search.study_db_ids or search.study_names
            is_found = find_studies(catalogue, search) if names_a_study else search.matches_project(catalogue)
            return [_Part([catalogue] * bool(is_found), records.program if kind == "programs" else records.trial)]
        case "studies":
            return [_Part(find_studies(catalogue, search), partial(records.study, catalogue))]
        case "variantsets":
            return [_Part(find_studies(catalogue, search), describe_set)]
        case "variants":
            return [_Part(one.markers, partial(records.variant, one.outline)) for one in select(catalogue, search)]
    describe = records.call_set if kind == "callsets" else partial(records.sample, catalogue)
    return [_Part(one.samples, partial(describe, one.outline)) for one in select(catalogue, search)]


def _find_one(request: Request, catalogue: Catalogue, kind: str) -> Callable[[], Record]:
    name, wanted = ID_NAMES[kind], request.path_params[ID_NAMES[kind]]
    for members, describe in _parts(request, catalogue, kind, Search.of([(name, wanted)]), alone=True):
        if members:
            return partial(describe, members[0])
    raise NotFoundError(f"There is no {name} {wanted!r}.")


def _list(request: Request, catalogue: Catalogue, kind: str, search: Search) -> Response:
    if kind == "allelematrix":
        return _answer(genotypes.read_matrix(catalogue, list(select(catalogue, search)), search), search.ignored)
    page = search.page or search.page_token or 0
    if kind != "calls":
        parts = _parts(request, catalogue, kind, search)
        paged = Paged(page, search.page_size, [len(part.members) for part in parts])
        data = [parts[part].describe(one) for part, cut in paged.cuts() for one in parts[part].members[cut]]
        return _answer({"data": data}, search.ignored, paged)
    selections = list(select(catalogue, search))
    places = [genotypes.find_calls(catalogue, selection) for selection in selections]
    paged = Paged(page, search.page_size, list(map(len, places)))
    calls = b",".join(
        genotypes.write_calls(catalogue.cells(selections[part].outline), places[part][cut], search)
        for part, cut in paged.cuts()
    )
    result = genotypes.describe_spelling(search) | {"data": orjson.Fragment(b"[%b]" % calls)}
    return _answer(result, search.ignored, paged)


def _answer(result: Record, ignored: Sequence[str] = (), paged: Paged | None = None) -> Response:
    status = [{"messageType": "WARNING", "message": f"The parameter {name!r} was ignored."} for name in ignored[:20]]
    metadata = {"pagination": (paged or Paged(0, 1, [1])).describe(), "status": status, "datafiles": []}
    return Response(orjson.dumps({"metadata": metadata, "result": result}), media_type="application/json")


def _serve(request: Request, kind: str | None, owner: str | None, body: bytes) -> Response:
    """A list, one record of the `owner`'s kind, or a list of what belongs to that record."""
    given = [*request.query_params.multi_items(), *_read_object(body).items()]
    catalogue = request.app.state.library.open(request.scope["caller"].project_id)
    if owner:
        describe = _find_one(request, catalogue, owner)
        if not kind:
            return _answer(describe())
        given = [(name, value) for name, value in given if not name.startswith(ID_NAMES[owner])]
    return _list(request, catalogue, kind or "", Search.of([*given, *request.path_params.items()]))


def _read_object(body: bytes) -> Record:
    try:
        if isinstance(fields := orjson.loads(body.strip() or b"{}"), dict):
            return fields
    except orjson.JSONDecodeError:
        pass
    raise InputError("The body must be a JSON object.")


def _add_route(method: str, service: str, kind: str | None, owner: str | None = None) -> None:
    """Any key may read."""

    async def brapi(request: Request) -> Response:
        body = await request.body() if method == "POST" else b""
        return await to_thread.run_sync(_serve, request, kind, owner, body)

    router.add_api_route(PREFIX + service, brapi, methods=[method])


for _kind in LISTS:
    _add_route("GET", _kind, _kind)
    _add_route("POST", f"search/{_kind}", _kind)
for _owner, _name in ID_NAMES.items():
    _add_route("GET", f"{_owner}/{{{_name}}}", None, _owner)
    for _kind in NESTED.get(_owner, ()):
        _add_route("GET", f"{_owner}/{{{_name}}}/{_kind}", _kind, _owner)


@router.get(PREFIX + "serverinfo")
async def server_info() -> Response:
    """It needs no key: clients read it to learn how to sign in."""
    types = {"contentTypes": ["application/json"], "dataTypes": ["application/json"], "versions": ["2.0", "2.1"]}
    routes: Sequence[Any] = router.routes
    calls = [{"service": route.path.removeprefix(PREFIX), "methods": list(route.methods), **types} for route in routes]
    unknown = dict.fromkeys(("contactEmail", "documentationURL", "location", "organizationName", "organizationURL"))
    return _answer({"serverName": "Orthocall", "serverDescription": f"Orthocall {VERSION}", "calls": calls, **unknown})


@router.post(PREFIX + "token")
async def sign_in(request: Request) -> Response:
    """For clients that ask for a user and a password. The password is a key, and is its own token."""
    if "transfer-encoding" in request.headers or int(request.headers.get("content-length", 0)) > MAX_SIGN_IN_BYTES:
        raise InputError(f"Send a body of at most {MAX_SIGN_IN_BYTES} bytes, with its Content-Length.")
    body = await request.body()
    is_json = "json" in request.headers.get("content-type", "")
    key = str((_read_object(body) if is_json else dict(parse_qsl(body.decode("latin-1")))).get("password", "")).strip()
    if not (caller := await to_thread.run_sync(find_caller, request.app.state.service.database, key)):
        raise HTTPException(401, "Give an Orthocall key as the password.", {"WWW-Authenticate": "Bearer"})
    token = orjson.dumps({"access_token": key, "token_type": "Bearer", "userDisplayName": caller.name})
    return Response(token, headers={"Cache-Control": "no-store"}, media_type="application/json")
