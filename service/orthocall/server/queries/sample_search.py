"""Finding samples by a part of a name or of an alias."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

import sqlalchemy as sa
from typing_extensions import TypedDict

from orthocall.server.db.paging import BY_NAME, Page, PageRequest, cut_page, read_cursor
from orthocall.server.queries.samples import names_after
from orthocall.server.store.tables.jobs import sample_aliases

NAMES_AT_ONCE = 2000


class FoundSample(TypedDict):
    sample: str
    aliases: list[str]


def search_samples(connection: sa.Connection, project_id: int, text: str, paging: PageRequest) -> Page[FoundSample]:
    """Names are compared here, since neither database knows the case of letters outside ASCII."""
    wanted = text.strip().casefold()
    found = (
        FoundSample(sample=name, aliases=aliases)
        for name, aliases in _walk_names(connection, project_id, read_cursor(paging, BY_NAME) or "")
        if any(wanted in one.casefold() for one in (name, *aliases))
    )
    page, next_cursor = cut_page(list(islice(found, paging.limit + 1)), paging, lambda one: one["sample"])
    return {"items": list(page), "next_cursor": next_cursor}


def _walk_names(connection: sa.Connection, project_id: int, after: str) -> Iterator[tuple[str, list[str]]]:
    columns = sample_aliases.c
    while names := names_after(connection, project_id, after, NAMES_AT_ONCE):
        among = columns.project_id == project_id, columns.sample > after, columns.sample <= names[-1]
        aliases = defaultdict(list)
        for name, alias in connection.execute(sa.select(columns.sample, columns.alias).where(*among).distinct()):
            aliases[name].append(alias)
        yield from ((name, sorted(aliases[name])) for name in names)
        after = names[-1]
