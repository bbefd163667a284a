"""The parameters of a paged list."""

from typing import Annotated

from fastapi import Depends, Query

from orthocall.server.db.paging import PageRequest


async def _page_request(
    limit: Annotated[int, Query(ge=1, le=1000, description="The most items on a page.")] = 100,
    cursor: Annotated[str | None, Query(max_length=2000, description="From the page before.")] = None,
) -> PageRequest:
    return PageRequest(limit, cursor)


Paging = Annotated[PageRequest, Depends(_page_request)]
