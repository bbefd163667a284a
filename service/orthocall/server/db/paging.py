"""Cursor-paged lists."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, Generic, TypeVar

import sqlalchemy as sa
from pydantic import Field, TypeAdapter
from pydantic_core import to_json
from typing_extensions import TypedDict

from orthocall.errors import InputError
from orthocall.schemas.fields import Name

Item = TypeVar("Item")
Number = Annotated[int, Field(ge=0, lt=2**62)]
DatePlace = tuple[datetime, Number]
NumberPlace = tuple[Number, Number]

_BY_ID = TypeAdapter[int](Number)
BY_NAME = TypeAdapter[str](Name)
BY_DATE = TypeAdapter(DatePlace)
BY_NUMBER = TypeAdapter(NumberPlace)


class Page(TypedDict, Generic[Item]):
    items: list[Item]
    next_cursor: Annotated[str | None, Field(description="Pass it as `cursor` for the next page; null on the last.")]


@dataclass(frozen=True)
class PageRequest:
    limit: int = 100
    cursor: str | None = None


def write_cursor(place: object) -> str:
    return urlsafe_b64encode(to_json(place)).decode().rstrip("=")


def read_cursor(paging: PageRequest, shape: TypeAdapter[Item]) -> Item | None:
    if paging.cursor is None:
        return None
    try:
        return shape.validate_json(urlsafe_b64decode(paging.cursor + "=="))
    except ValueError:
        raise InputError(
            "This cursor is not from this list. Pass `next_cursor` as it came, with the same filters and order.",
            [{"field": "cursor", "message": "is not from this list"}],
        ) from None


def cut_page(
    found: Sequence[Item], paging: PageRequest, place: Callable[[Item], Any] = lambda value: value
) -> tuple[Sequence[Item], str | None]:
    """The page, and the next cursor if more than a page was found."""
    page = found[: paging.limit]
    return page, write_cursor(place(page[-1])) if len(found) > len(page) else None


def read_page(
    connection: sa.Connection,
    query: sa.Select[*tuple[Any, ...]],
    order: sa.Column[int],
    paging: PageRequest,
    describe: Callable[[sa.Row[*tuple[Any, ...]]], Item],
    *,
    newest_first: bool = True,
) -> Page[Item]:
    """One page of a query, ordered by a unique whole-number column that it selects."""
    if (after := read_cursor(paging, _BY_ID)) is not None:
        query = query.where(order < after if newest_first else order > after)
    rows = connection.execute(query.order_by(order.desc() if newest_first else order).limit(paging.limit + 1)).all()
    page, next_cursor = cut_page(rows, paging, lambda row: row._mapping[order])
    return {"items": [describe(row) for row in page], "next_cursor": next_cursor}
