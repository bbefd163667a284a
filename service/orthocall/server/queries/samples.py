"""Ways into the wells' one index, which is by project, sample, role and entry."""

from collections.abc import Sequence
from typing import get_args

import sqlalchemy as sa

from orthocall.schemas.batch import Role
from orthocall.server.queries.search import Condition, Ids, probe
from orthocall.server.store.tables.entries import entries, wells

# Hopping to a name and testing it costs about as much as reading this many wells.
WELLS_FOR_A_NAME = 50
_SMALL_PLATE = 24
_GROWTH = 4


def of_sample(project_id: int, sample: str) -> list[Condition]:
    """Every role is named, so that a condition on the entry can use the index too."""
    return [wells.c.project_id == project_id, wells.c.sample == sample, wells.c.role.in_(get_args(Role))]


def of_samples(project_id: int, samples: Sequence[str], assays: Sequence[str]) -> list[Condition]:
    """The samples' wells with the role `sample`, on these assays if any are given."""
    where = [wells.c.project_id == project_id, wells.c.sample.in_(samples), wells.c.role == "sample"]
    return [*where, _on_assays(assays)] if assays else where


def find_samples(
    connection: sa.Connection, project_id: int, assays: Sequence[str], after: str, count: int
) -> Sequence[str]:
    """The next names, in order, that have a well with the role `sample`, on these assays if any are given."""
    budget = count
    while True:
        if assays and (few := _entries_if_few(connection, project_id, assays, budget * WELLS_FOR_A_NAME)) is not None:
            return connection.scalars(_names_on(few, after, count)).all()
        names = connection.execute(_next_names(project_id, assays, after, budget)).all()
        found = [name for name, tested in names if tested]
        if len(found) >= count or len(names) < budget:
            return found[:count]
        budget *= _GROWTH


def _entries_if_few(connection: sa.Connection, project_id: int, assays: Sequence[str], most_wells: int) -> Ids | None:
    """The assays' entries, unless they have more wells than this."""
    where = entries.c.project_id == project_id, entries.c.assay.in_(assays)
    most_entries = most_wells // _SMALL_PLATE + 1
    sizes = sa.select(entries.c.well_count).where(*where).limit(most_entries).subquery()
    found, size = connection.execute(sa.select(sa.func.count(), sa.func.sum(sizes.c.well_count))).one()
    return sa.select(entries.c.id).where(*where) if found < most_entries and (size or 0) <= most_wells else None


def _names_on(entry_ids: Ids, after: str, count: int) -> Ids:
    where = wells.c.entry_id.in_(entry_ids), wells.c.role == "sample", wells.c.sample > after
    return sa.select(wells.c.sample).distinct().where(*where).order_by(wells.c.sample).limit(count)


def _on_assays(assays: Sequence[str]) -> Condition:
    return probe(entries.c.id == wells.c.entry_id, entries.c.assay.in_(assays))


def _next_names(project_id: int, assays: Sequence[str], after: str, count: int) -> Ids:
    """Hops through the index from each name to the next, and says of each whether it was tested."""

    def name_after(name: str | sa.ColumnElement[str]) -> sa.ScalarSelect[str]:
        later = sa.select(wells.c.sample).where(wells.c.project_id == project_id, wells.c.sample > name)
        return later.order_by(wells.c.sample).limit(1).correlate_except(wells).scalar_subquery()

    names = sa.select(name_after(after).label("name"), sa.literal_column("1").label("step")).cte(recursive=True)
    hop = sa.select(name_after(names.c.name), names.c.step + 1).where(names.c.name.is_not(None), names.c.step < count)
    names = names.union_all(hop)
    where = [wells.c.project_id == project_id, wells.c.sample == names.c.name, wells.c.role == "sample"]
    tested = probe(*where, *([_on_assays(assays)] if assays else []))
    return sa.select(names.c.name, tested).where(names.c.name.is_not(None)).order_by(names.c.step)
