"""The labels by which a job is found: the caller's own metadata, and the names of its plates."""

import hashlib
from collections.abc import Iterable
from typing import Any

import sqlalchemy as sa

from orthocall.schemas.batch import Batch, Plate
from orthocall.server.db.bulk import copy_rows
from orthocall.server.db.database import to_json
from orthocall.server.store.lookup import JobRow
from orthocall.server.store.tables.jobs import job_labels, sample_aliases

# A kind, and its text.
Label = tuple[str, str]
_LONGEST_KEPT_WHOLE = 200


def label_job(connection: sa.Connection, job: JobRow) -> None:
    """From its own metadata, so that it is found as soon as it is accepted."""
    _store(connection, job, _metadata_labels([job.metadata]))


def label_contents(connection: sa.Connection, job: JobRow, batch: Batch) -> None:
    """From its plates and wells."""
    plates = batch["plates"]
    labels = {label for plate in plates for label in _name_labels(plate)}
    labels |= _metadata_labels(plate.get("metadata") for plate in plates)
    labels |= _metadata_labels(well["metadata"] for plate in plates for well in plate["wells"] if "metadata" in well)
    _store(connection, job, labels - _metadata_labels([job.metadata]))
    aliases = {(well.get("sample"), well["alias"]) for plate in plates for well in plate["wells"] if "alias" in well}
    if rows := [(job.id, sample, alias, job.project_id) for sample, alias in aliases if sample and alias]:
        copy_rows(connection, sample_aliases, rows)


def filter_labels(
    metadata: Iterable[str], assay: str | None, instrument: str | None, plate_id: str | None
) -> list[Label]:
    """The labels that a job must have to pass these filters. An assay and an instrument must meet on one plate."""
    labels = {_label("metadata", text) for text in metadata}
    if assay or instrument:
        labels.add(_setup_label(assay, instrument))
    if plate_id:
        labels.add(_label("plate_id", plate_id))
    return sorted(labels)


def _name_labels(plate: Plate) -> Iterable[Label]:
    yield _label("plate_id", plate["plate_id"])
    yield _setup_label(plate["assay"], None)
    if instrument := plate.get("instrument"):
        yield _setup_label(None, instrument)
        yield _setup_label(plate["assay"], instrument)


def _setup_label(assay: str | None, instrument: str | None) -> Label:
    return _label("setup", to_json([assay, instrument]))


def _metadata_labels(metadatas: Iterable[dict[str, Any] | None]) -> set[Label]:
    return {
        _label("metadata", f"{name}:{value if isinstance(value, str) else to_json(value)}")
        for metadata in metadatas
        for name, held in (metadata or {}).items()
        for value in (held if isinstance(held, list) else (held,))
        if isinstance(value, str | int | float)
    }


def _label(kind: str, text: str) -> Label:
    if len(text) > _LONGEST_KEPT_WHOLE:  # Postgres limits the size of an index's rows.
        return f"{kind} digest", hashlib.sha256(text.encode()).hexdigest()
    return kind, text


def _store(connection: sa.Connection, job: JobRow, labels: set[Label]) -> None:
    if labels:
        rows = ((job.project_id, kind, text, job.created_at, job.number) for kind, text in sorted(labels))
        copy_rows(connection, job_labels, rows)
