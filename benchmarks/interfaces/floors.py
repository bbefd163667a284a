"""The floors' server: the least that any service would have to do, on the same libraries and the same database.

It has no keys, middleware or log, never leaves its event loop, and never collects garbage.
A `typed` route leaves the body and the answer to FastAPI.
A `bare` one calls our validator, which is quicker, and answers with ready bytes.
"""

import gc
import itertools
import sys

import orjson
import sqlalchemy as sa
import uvicorn
from fastapi import FastAPI, Request, Response

from orthocall.schemas.batch import Batch
from orthocall.schemas.result import Result
from orthocall.schemas.validation import parse_batch
from orthocall.server.db.bulk import copy_rows
from orthocall.server.db.database import Database
from orthocall.server.settings import Settings
from orthocall.server.store.tables.entries import ENTRY_IDS_PER_JOB, wells

JSON = "application/json"
FETCH = (
    "SELECT well, sample, role, x, y, dosage, confidence, reason, extras FROM wells"
    " WHERE entry_id BETWEEN {first} AND {last} ORDER BY entry_id, run, position"
)

app = FastAPI()
database = Database(Settings())
metadata = sa.MetaData()
plain_wells, indexed_wells = (
    sa.Table(
        name,
        metadata,
        *(sa.Column(column.name, column.type, primary_key=column.primary_key) for column in wells.columns),
        sqlite_with_rowid=False,
    )
    for name in ("plain_wells", "indexed_wells")
)
for index in wells.indexes:
    sa.Index(f"floor_{index.name}", *indexed_wells.c[tuple(index.columns.keys())])
ready = {}
job_numbers = itertools.count(1)


@app.get("/readyz")
async def report_ready():
    return {}


@app.post("/result")
async def keep_result(request: Request):
    """Not timed. It takes the real result, which the routes below answer with and store."""
    ready["bytes"] = await request.body()
    ready["result"] = orjson.loads(ready["bytes"])
    ready["rows"] = [
        [
            (1, position, 1, *(well[column.name] for column in wells.columns[4:-1]), None)
            for position, well in enumerate(plate["wells"])
        ]
        for plate in ready["result"]["plates"]
    ]


@app.post("/typed")
async def answer_as_fastapi_does(batch: Batch) -> Result:
    return ready["result"]


@app.post("/bare")
async def answer_with_ready_bytes(request: Request):
    parse_batch(await request.body())
    return Response(ready["bytes"], media_type=JSON)


@app.post("/typed/commit")
async def commit_and_answer(batch: Batch) -> Result:
    commit_rows(plain_wells)
    return ready["result"]


@app.post("/bare/commit")
async def validate_and_commit(request: Request):
    parse_batch(await request.body())
    commit_rows(plain_wells)
    return Response()


@app.post("/indexed/commit")
async def validate_and_commit_with_both_indexes(request: Request):
    parse_batch(await request.body())
    commit_rows(indexed_wells)
    return Response()


def commit_rows(table):
    first = next(job_numbers) * ENTRY_IDS_PER_JOB
    entries = [(first + position,) for position in range(len(ready["rows"]))]
    rows = (entry + row for entry, plate in zip(entries, ready["rows"], strict=True) for row in plate)
    with database.writing() as connection:
        copy_rows(connection, table, rows)


@app.get("/fetch/{job_id}")
async def fetch_rows(job_id: str) -> int:
    """The job's stored wells as the driver's tuples. Only their number is sent."""
    with database.connect() as connection:
        if job_id not in ready:
            ready[job_id] = connection.scalar(sa.text("SELECT number FROM jobs WHERE id = :id"), {"id": job_id})
        first = ready[job_id] * ENTRY_IDS_PER_JOB
        cursor = connection.connection.cursor()
        cursor.execute(FETCH.format(first=first, last=first + ENTRY_IDS_PER_JOB - 1))
        return sum(map(len, iter(lambda: cursor.fetchmany(1000), [])))


if __name__ == "__main__":
    with database.writing() as connection:
        metadata.create_all(connection)
    gc.disable()
    uvicorn.run(app, port=int(sys.argv[sys.argv.index("--port") + 1]), access_log=False)
