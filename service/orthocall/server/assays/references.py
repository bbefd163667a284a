"""Reading assays' references. A project has one counter of versions, so one number names them all at a moment."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple, NoReturn

import sqlalchemy as sa

from orthocall.errors import InputError
from orthocall.schemas.assay import Reference, ReferenceKey
from orthocall.schemas.batch import Options
from orthocall.schemas.reference import ReferenceVersion
from orthocall.server.assays.tables import memories, reference_versions
from orthocall.server.db.paging import Page, PageRequest, read_page
from orthocall.server.store.errors import NotFoundError

_MOST_NAMES = 1000  # With more, reading all of the project's is as quick, and still one statement.
_Row = sa.Row[*tuple[Any, ...]]
_Select = sa.Select[*tuple[Any, ...]]
_VERSIONS = (
    sa.select(
        *memories.c["id", "assay", "allele_x", "allele_y", "ploidy", "instrument"],
        *reference_versions.c["version", "reference", "created_at", "created_by", "reason"],
    )
    .join_from(memories, reference_versions)
    .where(memories.c.project_id == sa.bindparam("project_id"))
)
_LATEST = _VERSIONS.where(reference_versions.c.version == memories.c.version)
_IS_NAMED = memories.c.assay.in_(sa.bindparam("names", expanding=True))
_LATEST_BY_NAMES = _LATEST.where(_IS_NAMED)


class Chosen(NamedTuple):
    references: dict[ReferenceKey, Reference]
    version: int | None  # Asking for it chooses the same ones again. None where there are none.


def choose_references(
    connection: sa.Connection,
    project_id: int,
    names: Collection[str],
    keys: Iterable[ReferenceKey | None],
    options: Options,
) -> Chosen:
    """Those that some entries may use, whatever their alleles.

    Their `keys` are walked only if an assay in `names` has a history.
    """
    wanted, is_classic = options.get("reference", "latest"), options.get("method") == "classic"
    if is_classic and isinstance(wanted, int):
        _refuse_version(wanted, "the classic method uses no assay memory")
    if is_classic or wanted == "none":
        return Chosen({}, None)
    is_few = len(names) <= _MOST_NAMES
    if wanted == "latest":
        query = _LATEST_BY_NAMES if is_few else _LATEST
    else:
        query = _as_of(connection, project_id, wanted).where(_IS_NAMED if is_few else sa.true())
    rows = connection.execute(query, {"project_id": project_id, "names": list(names)}).all()
    needed = {key.without_alleles() for key in keys if key} if rows else set()
    found = {key: row for row in rows if (key := key_of_memory(row)).without_alleles() in needed}
    references = {key: row.reference for key, row in found.items() if row.reference}
    if wanted == "latest":
        # Resets count too: an earlier number would bring back what they removed.
        return Chosen(references, max(row.version for row in found.values()) if references else None)
    if not references:
        _refuse_version(wanted, "no memory then matched the assay, ploidy and instrument of any plate")
    return Chosen(references, wanted)


def _refuse_version(version: int, cause: str) -> NoReturn:
    message = f"Assay memory version {version} cannot be used: {cause}."
    raise InputError(message, [{"field": "reference", "message": message}])


def latest_version(connection: sa.Connection, project_id: int) -> int:
    """Zero until a plate has been approved."""
    return connection.scalar(sa.select(sa.func.max(memories.c.version)).where(memories.c.project_id == project_id)) or 0


def key_of_memory(row: _Row) -> ReferenceKey:
    return ReferenceKey(row.assay, row.allele_x or None, row.allele_y or None, row.ploidy, row.instrument or None)


def list_references(
    connection: sa.Connection,
    project_id: int,
    paging: PageRequest,
    assay: str | None = None,
    instrument: str | None = None,
) -> Page[ReferenceVersion]:
    """The latest version of each."""
    query = _matching(_LATEST, assay, instrument).params(project_id=project_id)
    return read_page(connection, query, memories.c.id, paging, _describe)


def list_versions(
    connection: sa.Connection, project_id: int, memory_id: int, paging: PageRequest
) -> Page[ReferenceVersion]:
    query = _VERSIONS.where(memories.c.id == memory_id).params(project_id=project_id)
    return read_page(connection, query, reference_versions.c.version, paging, _describe)


def find_reference(
    connection: sa.Connection, project_id: int, memory_id: int, version: int | None = None
) -> ReferenceVersion:
    """Raises NotFoundError."""
    query = _as_of(connection, project_id, version).where(memories.c.id == memory_id)
    if row := connection.execute(query, {"project_id": project_id}).first():
        return _describe(row)
    raise NotFoundError(f"There is no assay memory {memory_id}{f' at version {version}' if version else ''}.")


def export_references(
    connection: sa.Connection, project_id: int, assay: str | None, instrument: str | None, version: int | None
) -> list[Reference]:
    query = _matching(_as_of(connection, project_id, version), assay, instrument).order_by(memories.c.id)
    return [row.reference for row in connection.execute(query, {"project_id": project_id}) if row.reference]


def _as_of(connection: sa.Connection, project_id: int, version: int | None) -> _Select:
    """Each memory's version in force at that one, or now."""
    if version is None:
        return _LATEST
    if version > (latest := latest_version(connection, project_id)):
        _refuse_version(version, f"this project's latest is {latest}" if latest else "this project has none yet")
    earlier = reference_versions.alias()
    in_force = sa.select(sa.func.max(earlier.c.version)).where(
        earlier.c.memory_id == memories.c.id, earlier.c.version <= version
    )
    return _VERSIONS.where(reference_versions.c.version == in_force.scalar_subquery())


def _matching(query: _Select, assay: str | None, instrument: str | None) -> _Select:
    filters = {"assay": assay, "instrument": instrument}
    return query.where(*(memories.c[name] == value for name, value in filters.items() if value is not None))


def _describe(row: _Row) -> ReferenceVersion:
    return ReferenceVersion(
        id=row.id,
        assay=row.assay,
        alleles={"x": row.allele_x, "y": row.allele_y} if row.allele_x else None,
        ploidy=row.ploidy,
        instrument=row.instrument or None,
        version=row.version,
        created_at=row.created_at,
        created_by=row.created_by,
        reason=row.reason,
        reference=row.reference,
    )
