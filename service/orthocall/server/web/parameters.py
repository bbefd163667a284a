"""Parameters that routes share, and refusing unknown ones: a misspelt filter would give the wrong calls."""

from typing import Annotated

from fastapi import Path, Request
from fastapi import Query as QueryParameter
from fastapi.dependencies.utils import get_flat_params
from fastapi.params import Query
from fastapi.routing import APIRoute

from orthocall.errors import Fault, InputError
from orthocall.schemas.fields import MAX_NAME_LENGTH

PlateNumber = Annotated[int, Path(ge=0, description="The plate's place in the batch, from 0.")]
Search = Annotated[str, QueryParameter(max_length=200, description="A part of a name, in any letter case.")]
_names_by_route: dict[str, list[str]] = {}


async def refuse_unknown_parameters(request: Request) -> None:
    if not request.scope["query_string"]:
        return
    known = _query_names(request.scope["route"])
    if unknown := [name[:MAX_NAME_LENGTH] for name in request.query_params if name not in known]:
        raise InputError(
            f"There is no query parameter {unknown[0]!r}. This route takes {', '.join(known) or 'none'}.",
            (Fault(field=name, message="is not a parameter of this route") for name in unknown),
        )


def _query_names(route: APIRoute) -> list[str]:
    if route.name not in _names_by_route:
        fields = get_flat_params(route.dependant)
        _names_by_route[route.name] = sorted({field.alias for field in fields if isinstance(field.field_info, Query)})
    return _names_by_route[route.name]
