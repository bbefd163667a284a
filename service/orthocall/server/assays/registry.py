"""A project's assay records."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Annotated, Any, cast

import sqlalchemy as sa
from pydantic import Field
from typing_extensions import TypedDict

from orthocall.errors import Fault, InputError
from orthocall.formats.strands import find_contradiction
from orthocall.schemas.assay import Assay
from orthocall.schemas.key import Caller
from orthocall.server.assays.following import follow_registry
from orthocall.server.assays.tables import assay_history, assays
from orthocall.server.db.columns import now
from orthocall.server.db.database import upsert
from orthocall.server.db.paging import Page, PageRequest, read_page
from orthocall.server.store import feed
from orthocall.server.store.reads import lock_reads
from orthocall.server.store.tables.entries import entries
from orthocall.server.store.tables.jobs import jobs
from orthocall.server.store.unscreened import mark_unscreened

_NAMES_AT_ONCE = 1000
_BY_NAMES = assays.select().where(
    assays.c.project_id == sa.bindparam("project_id"), assays.c.name.in_(sa.bindparam("names", expanding=True))
)
_LAST_CHANGE = sa.select(sa.func.max(assay_history.c.id)).where(
    assay_history.c.project_id == sa.bindparam("project_id")
)
_PLAIN_FIELDS = (
    "ploidy",
    "chromosome",
    "position",
    "strand",
    "reference_allele",
    "anchor_base",
    "inheritance",
    "trait",
    "favourable_allele",
)
_BLANK: dict[str, Any] = dict.fromkeys(("alleles", "dyes", *_PLAIN_FIELDS))


class StoredAssay(Assay):
    updated_at: datetime
    updated_by: str


class AssayChange(TypedDict):
    id: int
    assay: str
    actor: str
    key_id: int | None
    created_at: datetime
    reason: str | None
    before: Annotated[Assay | None, Field(description="Null where the record was new.")]
    after: Annotated[Assay | None, Field(description="Null where it was removed.")]


class SavedAssays(TypedDict):
    created: int
    updated: int
    unchanged: int


def load_assays(connection: sa.Connection, project_id: int, names: Iterable[str]) -> dict[str, Assay]:
    """The records that the project has for these names, as scoring and the writers take them."""
    wanted = list(set(names))
    return {
        row.name: _record(row)
        for start in range(0, len(wanted), _NAMES_AT_ONCE)
        for row in connection.execute(
            _BY_NAMES, {"project_id": project_id, "names": wanted[start : start + _NAMES_AT_ONCE]}
        )
    }


def describe_assay(row: sa.Row[*tuple[Any, ...]]) -> StoredAssay:
    return {**_record(row), "updated_at": row.updated_at, "updated_by": row.updated_by}


def save_assays(
    connection: sa.Connection, caller: Caller, changes: Sequence[Assay], reason: str | None, *, replace: bool = False
) -> SavedAssays:
    """Create or change records, all or none. A field that a change leaves out keeps its value, unless `replace`."""
    lock_reads(connection, caller.project_id)
    stored = load_assays(connection, caller.project_id, (change["name"] for change in changes))
    records: dict[str, Any] = {}
    faults = []
    for change in changes:
        name = change["name"]
        record: Any = {**(_BLANK if replace else stored.get(name, _BLANK)), **change}
        if problem := "it is given twice" if name in records else find_contradiction(record):
            faults.append(Fault(assay=name, message=f"In assay {name!r}, {problem}."))
        records[name] = record
    if faults:
        raise InputError(f"{faults[0]['message']} Nothing was saved.", faults)
    altered = {name: record for name, record in records.items() if record != stored.get(name)}
    rows = [_row(caller, record) for record in altered.values()]
    if rows:
        insert = upsert(connection, assays)
        changed = {column: insert.excluded[column] for column in rows[0]}
        connection.execute(insert.on_conflict_do_update(index_elements=["project_id", "name"], set_=changed), rows)
        _record_changes(connection, caller, stored, altered, reason)
    created = len(records) - len(stored)
    return SavedAssays(created=created, updated=len(rows) - created, unchanged=len(records) - len(rows))


def remove_assay(connection: sa.Connection, caller: Caller, name: str, reason: str | None) -> None:
    """Entries keep the alleles that they took from it."""
    lock_reads(connection, caller.project_id)
    if stored := load_assays(connection, caller.project_id, [name]):
        connection.execute(assays.delete().filter_by(project_id=caller.project_id, name=name))
        _record_changes(connection, caller, stored, {name: None}, reason)


def _record_changes(
    connection: sa.Connection,
    caller: Caller,
    old: Mapping[str, Assay],
    new: Mapping[str, Assay | None],
    reason: str | None,
) -> None:
    who = {"project_id": caller.project_id, "actor": caller.name, "key_id": caller.key_id, "created_at": now()}
    lines = [who | {"assay": name, "reason": reason, "before": old.get(name), "after": new[name]} for name in new]
    connection.execute(assay_history.insert(), lines)
    relabelled = {name: new[name] or Assay(name=name) for name in new if _labels(new[name]) != _labels(old.get(name))}
    follow_registry(connection, caller.project_id, caller, relabelled, reason)
    for name in new:
        if _inheritance(new[name]) != _inheritance(old.get(name)):  # Exports give other copies, or absences.
            of_assay = entries.c.project_id == caller.project_id, entries.c.assay == name, ~entries.c.assay_made_up
            feed.add_released(connection, caller.project_id, *of_assay)
            mark_unscreened(connection, jobs.c.id.in_(sa.select(entries.c.job_id).where(*of_assay)))


def _inheritance(record: Assay | None) -> str:
    return (record and record.get("inheritance")) or "autosomal"


def _labels(record: Assay | None) -> tuple[object, object]:
    return (record.get("alleles"), record.get("dyes")) if record else (None, None)


def last_change(connection: sa.Connection, project_id: int) -> int:
    return connection.scalar(_LAST_CHANGE, {"project_id": project_id}) or 0


def catch_up(connection: sa.Connection, project_id: int, job_id: str, seen: int) -> None:
    """For a job that has just been stored, and was scored with the registry as it was at `last_change`."""
    since = assay_history.c.project_id == project_id, assay_history.c.id > seen
    if names := connection.scalars(sa.select(assay_history.c.assay).where(*since).distinct()).all():
        records = {name: Assay(name=name) for name in names} | load_assays(connection, project_id, names)
        follow_registry(connection, project_id, None, records, job_id=job_id)


def read_assay_history(
    connection: sa.Connection, project_id: int, name: str | None, paging: PageRequest
) -> Page[AssayChange]:
    query = assay_history.select().filter_by(project_id=project_id, **({} if name is None else {"assay": name}))
    return read_page(connection, query, assay_history.c.id, paging, lambda row: cast(AssayChange, row._asdict()))


def _record(row: sa.Row[*tuple[Any, ...]]) -> Assay:
    return Assay(
        name=row.name,
        alleles={"x": row.allele_x, "y": row.allele_y} if row.allele_x else None,
        dyes={"x": row.dye_x, "y": row.dye_y} if row.dye_x else None,
        ploidy=row.ploidy,
        chromosome=row.chromosome,
        position=row.position,
        strand=row.strand,
        reference_allele=row.reference_allele,
        anchor_base=row.anchor_base,
        inheritance=row.inheritance,
        trait=row.trait,
        favourable_allele=row.favourable_allele,
    )


def _row(caller: Caller, record: Assay) -> dict[str, object]:
    alleles, dyes = record["alleles"], record["dyes"]
    return {
        "project_id": caller.project_id,
        "name": record["name"],
        "allele_x": alleles and alleles["x"],
        "allele_y": alleles and alleles["y"],
        "dye_x": dyes and dyes["x"],
        "dye_y": dyes and dyes["y"],
        **{field: record.get(field) for field in _PLAIN_FIELDS},
        "updated_at": now(),
        "updated_by": caller.name,
    }
