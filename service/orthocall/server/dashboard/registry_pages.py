"""The assay registry, with what a VCF still lacks, and its history."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import sqlalchemy as sa
from fastapi import Response

from orthocall.formats.writers.vcf import locate
from orthocall.plots.words import in_words
from orthocall.schemas.assay import Assay
from orthocall.schemas.batch import Alleles
from orthocall.scoring.markers import Marker
from orthocall.server.assays.registry import load_assays
from orthocall.server.assays.tables import assay_history, assays
from orthocall.server.auth.permissions import Reader
from orthocall.server.dashboard.listing import Asking, Listing, Row, Rows, Stored, View
from orthocall.server.dashboard.rendering import page_router
from orthocall.server.dashboard.wording import job_name
from orthocall.server.store.lookup import find_job
from orthocall.server.store.tables.entries import entries
from orthocall.server.store.tables.totals import EVERY, totals
from orthocall.server.studies.scope import jobs_of_study
from orthocall.server.web.dependencies import CurrentService

router = page_router()

# A download has these headings, by which it can be filled in and loaded again.
_PAIRS = {"allele_x": "Allele X", "allele_y": "Allele Y", "dye_x": "Dye X", "dye_y": "Dye Y"}
_FIELDS = _PAIRS | {name: in_words(name) for name in Assay.__annotations__ if name not in ("name", "alleles", "dyes")}
_ALWAYS_SHOWN = ("allele_x", "allele_y", "chromosome", "position", "strand", "reference_allele")


@router.get("/assays/registry")
def show_registry(caller: Reader, service: CurrentService, asked: Asking, job: str = "", study: str = "") -> Response:
    """With every assay that has been scored, registered or not; or only those of a job or a study."""
    project_id = caller.project_id
    with service.database.reading() as connection:
        chosen = jobs_of_study(connection, project_id, study) if study else []
        chosen = [find_job(connection, project_id, job)] if job else chosen
        ids = [one.id for one in chosen]
        seen = _find_scored(connection, project_id, ids)
        unnamed = connection.scalar(
            sa.select(sa.func.count()).where(entries.c.job_id.in_(ids), entries.c.assay_made_up)
        )
        stored = connection.scalars(sa.select(assays.c.name).where(assays.c.project_id == project_id))
        records = load_assays(connection, project_id, stored)
    rows = [_describe(name, records.get(name), seen.get(name)) for name in sorted(seen if chosen else seen | records)]
    used = [key for key in _FIELDS if asked.download or key in _ALWAYS_SHOWN or any(row[key] for row in rows)]
    columns = {"assay": "Assay", **{key: _FIELDS[key] for key in used}, "lacks": "A VCF still needs"}
    views = {
        "all": View("All"),
        "lacking": View(f"Not ready for a VCF ({sum(bool(row['lacks']) for row in rows):,})", lambda row: row["lacks"]),
    }
    subject = job_name(chosen[0]._asdict()) if job else study
    return Listing("Registry", columns, Rows(rows), views).answer(
        asked, "registry.html", subject=subject, unnamed=unnamed
    )


def _find_scored(connection: sa.Connection, project_id: int, job_ids: Sequence[str]) -> dict[str, Alleles | None]:
    """Each assay, with the alleles that one of its plates has."""
    if job_ids:
        which = entries.c.job_id.in_(job_ids)
    else:
        other = entries.alias()
        one = sa.select(other.c.id).where(other.c.project_id == project_id, other.c.assay == totals.c.assay).limit(1)
        series = totals.c.project_id == project_id, totals.c.instrument == EVERY
        which = entries.c.id.in_(sa.select(one.scalar_subquery()).select_from(totals).where(*series))
    plates = sa.select(*entries.c["assay", "allele_x", "allele_y"]).where(which, ~entries.c.assay_made_up).distinct()
    return {assay: {"x": x, "y": y} if x else None for assay, x, y in connection.execute(plates)}


def _describe(name: str, record: Assay | None, on_plates: Alleles | None) -> Row:
    site = locate(Marker(0, name, name, (record and record["alleles"]) or on_plates, 2, record))
    lacks = ", ".join(site).replace("_", " ") if isinstance(site, list) else None
    return {**_flatten(record), "assay": name, "record": record, "on_plates": on_plates, "lacks": lacks}


def _flatten(record: Any) -> dict[str, Any]:
    record = record or {}
    pairs = {f"{name}_{axis}": (record.get(f"{name}s") or {}).get(axis) for name in ("allele", "dye") for axis in "xy"}
    return {key: record.get(key) for key in _FIELDS} | pairs


@router.get("/assays/history")
def show_registry_history(caller: Reader, service: CurrentService, asked: Asking) -> Response:
    query = sa.select(*assay_history.c["id", "created_at", "actor", "assay", "reason"]).filter_by(
        project_id=caller.project_id
    )
    columns = {"created_at": "When", "actor": "Who", "assay": "Assay", "change": "Change", "reason": "Why"}
    with service.database.reading() as connection:
        source = Stored(connection, query, [assay_history.c.id.desc()], describe=partial(_describe_changes, connection))
        return Listing("Registry history", columns, source).answer(asked, "registry_history.html")


def _describe_changes(connection: sa.Connection, ids: Sequence[int]) -> list[Row]:
    rows = {}
    for change in connection.execute(assay_history.select().where(assay_history.c.id.in_(ids))):
        old, new = _flatten(change.before), _flatten(change.after)
        lines = [
            f"{heading}: {f'{old[key]} → ' if old[key] else ''}{new[key] or 'none'}"
            for key, heading in _FIELDS.items()
            if old[key] != new[key]
        ]
        summary = f"{'' if change.before else 'Added. '}{'; '.join(lines)}" if change.after else "Removed"
        rows[change.id] = change._asdict() | {"change": summary}
    return [rows[number] for number in ids]
