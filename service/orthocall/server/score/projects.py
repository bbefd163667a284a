"""Scoring for a project: the one way in for `/v1/score` and for jobs."""

from collections.abc import Iterable, Iterator

import orjson
import sqlalchemy as sa

from orthocall.schemas.assay import Assay
from orthocall.schemas.batch import Batch
from orthocall.schemas.result import PlateResult, ResultSummary
from orthocall.scoring import ScoredBatch, reference_key, score_batch
from orthocall.server.assays.references import Chosen, choose_references
from orthocall.server.assays.registry import load_assays
from orthocall.server.db.database import Database

_CHUNK_BYTES = 2**18


def score_for_project(database: Database, project_id: int, batch: Batch) -> ScoredBatch:
    """Whatever the project knows of the batch's assays is loaded here, and passed to `score_batch`."""
    with database.connect() as connection:
        assays, (references, version) = load_knowledge(connection, project_id, batch)
    if version:  # In place of `latest`, so that the result's options reproduce it.
        batch = {**batch, "options": {**batch.get("options", {}), "reference": version}}
    return score_batch(batch, assays, references)


def load_knowledge(connection: sa.Connection, project_id: int, batch: Batch) -> tuple[dict[str, Assay], Chosen]:
    """The batch's registry records and references. Raises InputError if it names a version that it cannot use."""
    plates, options = batch["plates"], batch.get("options", {})
    names = {plate["assay"] for plate in plates}
    assays = load_assays(connection, project_id, names)
    keys = (reference_key(plate, options, assays.get(plate["assay"])) for plate in plates)
    return assays, choose_references(connection, project_id, names, keys, options)


def result_json(summary: ResultSummary, plates: Iterable[PlateResult]) -> Iterator[bytes]:
    """A Result, in chunks, with only one plate in memory at a time."""
    chunk = bytearray(orjson.dumps(summary)[:-1] + b',"plates":[')
    separator = b""
    for plate in plates:
        if len(chunk) > _CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
        chunk += separator
        chunk += orjson.dumps(plate)
        separator = b","
    yield bytes(chunk + b"]}")
