"""What a job was sent, kept byte for byte."""

import hashlib
from collections.abc import Iterator
from typing import Literal

import sqlalchemy as sa

from orthocall.server.db.database import Database
from orthocall.server.store.tables.jobs import job_inputs

InputKind = Literal["batch", "upload", "plate_map"]
# A driver holds several copies of the value that it is moving.
PART_BYTES = 4 * 2**20
_INSERT = job_inputs.insert()


def store_input(connection: sa.Connection, job_id: str, kind: InputKind, data: bytes) -> None:
    for part, start in enumerate(range(0, len(data), PART_BYTES)):
        connection.execute(
            _INSERT, {"job_id": job_id, "kind": kind, "part": part, "data": data[start : start + PART_BYTES]}
        )


def stream_input(database: Database, job_id: str, kind: InputKind) -> tuple[int, Iterator[bytes]]:
    """Its size, which is 0 if there is none, and its parts. No connection is held between parts."""
    this_input = (job_inputs.c.job_id == job_id) & (job_inputs.c.kind == kind)
    with database.connect() as connection:
        sizes = connection.scalars(sa.select(sa.func.length(job_inputs.c.data)).where(this_input)).all()

    def load(part: int) -> bytes:
        with database.connect() as connection:
            query = sa.select(job_inputs.c.data).where(this_input, job_inputs.c.part == part)
            data: bytes = connection.execute(query).scalar_one()
        return data

    return sum(sizes), map(load, range(len(sizes)))


def load_input(database: Database, job_id: str, kind: InputKind) -> bytes:
    """Empty if there is none."""
    return b"".join(stream_input(database, job_id, kind)[1])


def checksum_input(connection: sa.Connection, job_id: str, kind: InputKind) -> str | None:
    parts = sa.select(job_inputs.c.data).filter_by(job_id=job_id, kind=kind).order_by(job_inputs.c.part)
    data = b"".join(connection.scalars(parts))
    return hashlib.sha256(data).hexdigest() if data else None
