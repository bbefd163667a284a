"""The samples seen, found by a part of a name or of an alias."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated

import sqlalchemy as sa
from pydantic import Field
from typing_extensions import TypedDict

from orthocall.samples.verdicts import FAILED_CALL_RATE
from orthocall.server.db.matching import contains
from orthocall.server.db.paging import BY_NAME, Page, PageRequest, cut_page, read_cursor
from orthocall.server.queries.search import Condition
from orthocall.server.store.tables.jobs import sample_aliases
from orthocall.server.store.tables.totals import sample_totals

HAS_FAILED = (sample_totals.c.call_rate < FAILED_CALL_RATE) & (sample_totals.c.tested > 1)


class FoundSample(TypedDict):
    sample: str
    aliases: list[str]
    tested: Annotated[int, Field(description="Its sample wells, on current reads that did not fail.")]
    call_rate: Annotated[float | None, Field(description="The share of those that were called, as first scored.")]


def search_samples(
    connection: sa.Connection, project_id: int, text: str, paging: PageRequest, failed: bool = False
) -> Page[FoundSample]:
    name = sample_totals.c.sample
    later = sample_totals.c.project_id == project_id, name > (read_cursor(paging, BY_NAME) or "")
    query = sa.select(name).where(*later, sample_matches(connection, project_id, text), *[HAS_FAILED] * failed)
    page, next_cursor = cut_page(connection.scalars(query.order_by(name).limit(paging.limit + 1)).all(), paging)
    return {"items": describe_samples(connection, project_id, page), "next_cursor": next_cursor}


def sample_matches(connection: sa.Connection, project_id: int, text: str) -> Condition:
    """For a row of `sample_totals`."""
    by_name = contains(connection, text, sample_totals.c.sample)
    aliased = sa.select(sample_aliases.c.sample).where(
        sample_aliases.c.project_id == project_id, contains(connection, text, sample_aliases.c.alias)
    )
    # Testing every name against an empty list would double the time.
    return by_name | sample_totals.c.sample.in_(aliased) if connection.scalar(aliased.limit(1)) else by_name


def describe_samples(connection: sa.Connection, project_id: int, names: Sequence[str]) -> list[FoundSample]:
    aliases = defaultdict(set)
    known = sa.select(*sample_aliases.c["sample", "alias"]).filter_by(project_id=project_id)
    for name, alias in connection.execute(known.where(sample_aliases.c.sample.in_(names))):
        aliases[name].add(alias)
    sums = sample_totals.select().filter_by(project_id=project_id).where(sample_totals.c.sample.in_(names))
    rows = {row.sample: row for row in connection.execute(sums)}
    return [
        FoundSample(
            sample=name, aliases=sorted(aliases[name]), tested=rows[name].tested, call_rate=rows[name].call_rate
        )
        for name in names
        if name in rows
    ]
