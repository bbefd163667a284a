"""Fills a database with a year of made-up jobs, far faster than scoring them would. The calls mean nothing.

A job is four 96-well plates. Each set of 94 samples is tested on 16 assays, in four jobs: eight assays that every
set gets, and eight of 2,000 others. Every plate has a well named NTC. Filters are built to be awkward:

- `common0` is only ever on `Qube` and `common4` only on `Nexar`, and `common0` never fails.
- Every other job is from `site:north`, and only the rest are by `operator:night`.
- `Retired`, `study:old` and the samples of set 0 are only in the oldest jobs.
- The sample `CONTROL` is on every plate of `common0`, and on no other.
- Plate names are reused, so `P0` is in every job.
"""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

from orthocall.scoring import score_batch
from orthocall.server.db.bulk import copy_rows
from orthocall.server.db.database import to_json
from orthocall.server.store import feed
from orthocall.server.store.labels import label_contents, label_job
from orthocall.server.store.sample_totals import count_samples
from orthocall.server.store.tables.entries import ENTRY_IDS_PER_JOB, entries, entry_id, runs
from orthocall.server.store.tables.jobs import jobs
from orthocall.server.store.totals import Tally
from orthocall.simulation import simulate_batch

PLATES_IN_A_JOB, WELLS_ON_A_PLATE, JOBS_FOR_A_SET = 4, 96, 4
FIRST_DAY = datetime(2025, 1, 1, tzinfo=UTC)
OLD_JOBS = 120
_WELLS = f"""
WITH RECURSIVE places(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM places WHERE n + 1 < {WELLS_ON_A_PLATE})
INSERT INTO wells (entry_id, run, position, project_id, x, y, confidence, dosage, well, sample, role)
SELECT id, 1, n, project_id, 1.25, 0.75, 0.999, n % 3, 'W' || n,
    CASE WHEN n = 95 AND assay = 'common0' THEN 'CONTROL' WHEN n >= 94 THEN 'NTC'
        ELSE 'S' || (100000 + (id / {ENTRY_IDS_PER_JOB} - 1) / {JOBS_FOR_A_SET}) || '-' || n END,
    CASE WHEN n >= 94 THEN 'ntc' ELSE 'sample' END
FROM entries CROSS JOIN places
"""


def fill(database, project_id, well_count):
    """For a database with no jobs. Job N has the id `job-N`, from 1."""
    job_count = well_count // (PLATES_IN_A_JOB * WELLS_ON_A_PLATE)
    (template,) = score_batch(simulate_batch(1).batch).plates()
    del template["wells"]
    tally = Tally(project_id)
    made = [_job(project_id, index, job_count) for index in range(job_count)]
    plates = {job.number: [_plate(template, job, n) for n in range(PLATES_IN_A_JOB)] for job in made}
    placed = [(job, n, plate) for job in made for n, plate in enumerate(plates[job.number])]
    with database.writing() as connection:
        _copy(connection, jobs, (vars(job) | {"metadata": to_json(job.metadata)} for job in made))
        _copy(connection, entries, (_entry(*place) for place in placed))
        _copy(connection, runs, (_run(*place) for place in placed))
        for job in made:
            label_job(connection, job)
            label_contents(connection, job, {"plates": [plate | {"wells": []} for plate in plates[job.number]]})
        for job, _, plate in placed:
            tally.count(plate, job.created_at)
        tally.add_to_totals(connection)
        feed.add_released(connection, project_id)
        connection.exec_driver_sql(_WELLS if database.is_sqlite else _WELLS.replace("%", "%%"))
        count_samples(connection, project_id, entries.c.project_id == project_id, 1)
    if not database.is_sqlite:  # As autovacuum soon would. SQLite gets no statistics, as in service.
        with database.connect() as connection:
            connection.exec_driver_sql(f"SELECT setval(pg_get_serial_sequence('jobs', 'number'), {job_count})")
            connection.exec_driver_sql("VACUUM ANALYZE")


def _copy(connection, table, records):
    names = [column.name for column in table.columns if column.computed is None]
    copy_rows(connection, table, ([record.get(name) for name in names] for record in records))


def _job(project_id, index, job_count):
    moment = FIRST_DAY + timedelta(days=365) * index / job_count
    metadata = {"site": "north"} if index % 2 else {"operator": "night"}
    return SimpleNamespace(
        number=index + 1,
        id=f"job-{index + 1}",
        project_id=project_id,
        status="done",
        attempt=1,
        tries=1,
        large=False,
        plate_count=PLATES_IN_A_JOB,
        well_count=PLATES_IN_A_JOB * WELLS_ON_A_PLATE,
        created_at=moment,
        touched_at=moment,
        submitted_by="benchmark",
        external_id=f"order-{index + 1}",
        notes="[]",
        repeats="[]",
        checksum="0",
        contents=f"{PLATES_IN_A_JOB} plates",
        metadata=metadata | {"tube": f"T{index + 1}"} | ({"study": "old"} if index < OLD_JOBS else {}),
    )


def _plate(template, job, n):
    sample_set, turn = divmod(job.number - 1, JOBS_FOR_A_SET)
    slot = turn * PLATES_IN_A_JOB + n
    luck = (sample_set * 7 + slot) % 20
    instrument = "Nexar" if turn % 2 else "Qube"
    return template | {
        "plate_id": f"P{n}",
        "assay": f"common{slot}" if slot < 8 else f"snp{(sample_set * 8 + slot - 8) % 2000}",
        "instrument": "Retired" if job.number <= OLD_JOBS and slot >= 8 else instrument,
        "status": "review" if luck < 4 else "fail" if luck < 6 and slot else "pass",
        "metadata": None,
    }


def _entry(job, n, plate):
    review = "none" if plate["status"] != "review" else "pending" if job.number % 3 else "approved"
    return plate | {
        "id": entry_id(job.number, n),
        "project_id": job.project_id,
        "job_id": job.id,
        "position": n,
        "assay_made_up": False,
        "read_key": f"{job.number}-{n}",
        "signals": f"signals {job.number}-{n}",
        "dated_at": job.created_at,
        "created_at": job.created_at,
        "well_count": WELLS_ON_A_PLATE,
        "context": "{}",
        "run": 1,
        "sample_count": 94,
        "called_count": 94,
        "version": 1,
        "review": review,
    }


def _run(job, n, plate):
    about = {"created_at": job.created_at, "engine_version": "0", "options": "{}", "summary": to_json(plate)}
    return {"entry_id": entry_id(job.number, n), "number": 1, **about}
