"""A project's assay records."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from typing_extensions import TypedDict

from orthocall.errors import Fault, InputError
from orthocall.formats.strands import find_contradiction
from orthocall.schemas.assay import Assay
from orthocall.schemas.key import Caller
from orthocall.server.assays.tables import assays
from orthocall.server.db.columns import now
from orthocall.server.db.database import take_lock, upsert

_NAMES_AT_ONCE = 1000
_BY_NAMES = assays.select().where(
    assays.c.project_id == sa.bindparam("project_id"), assays.c.name.in_(sa.bindparam("names", expanding=True))
)
_PLAIN_FIELDS = ("ploidy", "chromosome", "position", "strand", "reference_allele", "anchor_base")
_BLANK: dict[str, Any] = dict.fromkeys(("alleles", *_PLAIN_FIELDS))


class StoredAssay(Assay):
    updated_at: datetime
    updated_by: str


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
    connection: sa.Connection, caller: Caller, changes: Sequence[Assay], *, replace: bool = False
) -> SavedAssays:
    """Create or change records, all or none. A field that a change leaves out keeps its value, unless `replace`."""
    take_lock(connection, f"assays of project {caller.project_id}")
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
    rows = [_row(caller, record) for name, record in records.items() if record != stored.get(name)]
    if rows:
        insert = upsert(connection, assays)
        changed = {column: insert.excluded[column] for column in rows[0]}
        connection.execute(insert.on_conflict_do_update(index_elements=["project_id", "name"], set_=changed), rows)
    created = len(records) - len(stored)
    return SavedAssays(created=created, updated=len(rows) - created, unchanged=len(records) - len(rows))


def _record(row: sa.Row[*tuple[Any, ...]]) -> Assay:
    return Assay(
        name=row.name,
        alleles={"x": row.allele_x, "y": row.allele_y} if row.allele_x else None,
        ploidy=row.ploidy,
        chromosome=row.chromosome,
        position=row.position,
        strand=row.strand,
        reference_allele=row.reference_allele,
        anchor_base=row.anchor_base,
    )


def _row(caller: Caller, record: Assay) -> dict[str, object]:
    alleles = record["alleles"]
    return {
        "project_id": caller.project_id,
        "name": record["name"],
        "allele_x": alleles and alleles["x"],
        "allele_y": alleles and alleles["y"],
        **{field: record.get(field) for field in _PLAIN_FIELDS},
        "updated_at": now(),
        "updated_by": caller.name,
    }
