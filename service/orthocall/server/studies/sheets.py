"""Sample sheets: one for the whole project, and one for each study, whose rows come before the project's."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from orthocall.errors import Fault, InputError
from orthocall.schemas.assay import BY_SEX
from orthocall.schemas.sample import SampleRecord, find_contradiction
from orthocall.schemas.study import SavedSamples
from orthocall.server.assays.tables import assays
from orthocall.server.db.database import upsert
from orthocall.server.db.paging import BY_NAME, Page, PageRequest, cut_page, read_cursor
from orthocall.server.store.errors import NotFoundError
from orthocall.server.store.lookup import JobRow
from orthocall.server.store.reads import lock_reads
from orthocall.server.store.revisions import revise
from orthocall.server.store.tables.entries import entries, entry_id, wells
from orthocall.server.store.tables.jobs import jobs
from orthocall.server.store.tables.samples import sample_records
from orthocall.server.store.unscreened import mark_unscreened

_NAMES_AT_ONCE = 1000
_RECORDS = sa.select(*sample_records.c["sample", "record"])


def save_samples(
    connection: sa.Connection, project_id: int, study: str | None, changes: Sequence[SampleRecord]
) -> SavedSamples:
    """Create or change rows, all or none. A field or column that a change leaves out keeps its value."""
    revise(connection, project_id, "sheets")
    stored = dict(_find(connection, project_id, study or "", [change["sample"] for change in changes]))
    records: dict[str, Any] = {}
    faults = []
    for change in changes:
        name = change["sample"]
        old: Any = stored.get(name, {})
        record: Any = {**old, **change}
        if old.get("metadata") and change.get("metadata"):
            record["metadata"] = old["metadata"] | change["metadata"]
        if problem := "it is given twice" if name in records else find_contradiction(record):
            faults.append(Fault(message=f"In sample {name!r}, {problem}."))
        records[name] = record
    if faults:
        raise InputError(f"{faults[0]['message']} Nothing was saved.", faults)
    rows = [
        {"project_id": project_id, "study": study or "", "sample": name, "record": record}
        for name, record in records.items()
        if record != stored.get(name)
    ]
    if rows:
        insert = upsert(connection, sample_records)
        key = list(sample_records.primary_key)
        connection.execute(
            insert.on_conflict_do_update(index_elements=key, set_={"record": insert.excluded.record}), rows
        )
    # A study's new row hides the project's, which may give a sex.
    resexed = [
        name
        for name, record in records.items()
        if _sexing(record) != _sexing(stored.get(name, {})) or (study and name not in stored)
    ]
    _follow_sexes(
        connection, project_id, study, [row for name in resexed for row in (records[name], stored.get(name)) if row]
    )
    created = len(records) - len(stored)
    return SavedSamples(created=created, updated=len(rows) - created, unchanged=len(records) - len(rows))


def delete_sample(connection: sa.Connection, project_id: int, study: str | None, name: str) -> None:
    """Raises NotFoundError."""
    revise(connection, project_id, "sheets")
    delete = sample_records.delete().filter_by(project_id=project_id, study=study or "", sample=name)
    if not (record := connection.scalar(delete.returning(sample_records.c.record))):
        raise NotFoundError(f"The {'study' if study else 'project'}'s sample sheet has no row for {name!r}.")
    _follow_sexes(connection, project_id, study, [record])


def _sexing(record: Mapping[str, object]) -> tuple[object, object]:
    return record.get("sex"), record.get("individual")


def _follow_sexes(
    connection: sa.Connection, project_id: int, study: str | None, changed: Sequence[SampleRecord]
) -> None:
    """A sex can say how many copies of an X or a Z a sample has. An individual's tubes share theirs."""
    lock_reads(connection, project_id)
    linked = sa.select(assays.c.name).where(assays.c.project_id == project_id, assays.c.inheritance.in_(BY_SEX))
    if not (changed and connection.scalar(linked.limit(1))):
        return
    names = {name for record in changed for name in (record["sample"], record.get("individual")) if name}
    tubes = sa.select(sample_records.c.sample, sample_records.c.record["individual"].as_string())
    rows = connection.execute(tubes.where(sample_records.c.project_id == project_id))
    samples = list(names.union(sample for sample, individual in rows if individual in names))
    tested = sa.select(entries.c.job_id).join_from(wells, entries, entries.c.id == wells.c.entry_id)
    tested = tested.where(wells.c.project_id == project_id, entries.c.assay.in_(linked))
    for start in range(0, len(samples), _NAMES_AT_ONCE):
        some = jobs.c.id.in_(tested.where(wells.c.sample.in_(samples[start : start + _NAMES_AT_ONCE])))
        mark_unscreened(connection, some, jobs.c.study == study if study else sa.true())


def read_sheet(
    connection: sa.Connection, project_id: int, study: str | None, paging: PageRequest
) -> Page[SampleRecord]:
    query = _of_sheet(project_id, study or "").where(sample_records.c.sample > (read_cursor(paging, BY_NAME) or ""))
    rows = connection.execute(query.order_by(sample_records.c.sample).limit(paging.limit + 1)).all()
    page, next_cursor = cut_page(rows, paging, lambda row: row.sample)
    return {"items": [row.record for row in page], "next_cursor": next_cursor}


def load_sheet(connection: sa.Connection, chosen: Sequence[JobRow]) -> dict[str, SampleRecord]:
    def samples() -> Iterator[str | None]:
        for job in chosen:
            in_job = wells.c.entry_id.between(entry_id(job.number, 0), entry_id(job.number, job.plate_count - 1))
            yield from connection.scalars(sa.select(wells.c.sample).distinct().where(in_job))

    return load_sheet_of(connection, chosen[0].project_id, (job.study for job in chosen), samples())


def load_sheet_of(
    connection: sa.Connection, project_id: int, studies: Iterable[str | None], samples: Iterable[str | None]
) -> dict[str, SampleRecord]:
    """The studies' sheets, over the project's rows for these samples and for their parents."""
    sheet: dict[str, SampleRecord] = {}
    for study in dict.fromkeys(filter(None, studies)):
        sheet |= {sample: record for sample, record in connection.execute(_of_sheet(project_id, study))}  # noqa: C416
    if connection.execute(_of_sheet(project_id, "").limit(1)).first():
        names = set(samples)
        sheet = dict(_find(connection, project_id, "", list(filter(None, names)))) | sheet
        parents = {parent for record in sheet.values() for parent in (record.get("mother"), record.get("father"))}
        sheet = dict(_find(connection, project_id, "", list(filter(None, parents - names)))) | sheet
    return sheet


def _of_sheet(project_id: int, study: str) -> sa.Select[str, Any]:
    return _RECORDS.where(sample_records.c.project_id == project_id, sample_records.c.study == study)


def _find(
    connection: sa.Connection, project_id: int, study: str, names: Sequence[str]
) -> Iterator[tuple[str, SampleRecord]]:
    for start in range(0, len(names), _NAMES_AT_ONCE):
        some = sample_records.c.sample.in_(names[start : start + _NAMES_AT_ONCE])
        yield from connection.execute(_of_sheet(project_id, study).where(some))
