"""Jobs stream in while faults are done, and then everything is accounted for.

test_drill.py runs a short form, and benchmarks/faults.py the full one.
"""

import itertools
import json
import statistics
import time
from collections import Counter, defaultdict
from contextlib import nullcontext

import sqlalchemy as sa

from orthocall.server.settings import Settings
from orthocall.server.store.tables.entries import entries, runs, wells
from orthocall.server.store.tables.jobs import jobs
from tests.api import results
from tests.faults.cluster import Cluster
from tests.faults.stream import Stream
from tests.postgres import Postgres
from tests.receiver import Receiver
from tests.servers import API_KEY, PATIENCE_SECONDS, eventually

REFUSE_EVERY = 10


def run_drill(database_kind, folder, *, fewest_jobs, rounds, outage_seconds, **settings):
    """Each round does every fault once, and starts again the processes killed before it. Returns the figures."""
    with Postgres(durable=True) if database_kind == "postgres" else nullcontext() as postgres, Receiver() as receiver:
        url = postgres and postgres.create_database()
        settings = Settings(database_url=url, data_dir=folder, api_key=API_KEY, webhook_allow="127.0.0.1", **settings)
        with Cluster(settings, folder, postgres) as cluster:
            cluster.fill()
            webhook = receiver.register(cluster.servers[0].client, events=["job.finished", "job.failed"])
            taken = _take_most_messages(receiver, webhook["secret"])
            started = time.monotonic()
            with Stream(cluster, fewest_jobs) as stream:
                for _ in range(rounds):
                    _do_faults(cluster, outage_seconds)
            eventually(lambda: set(taken) >= set(stream.accepted), PATIENCE_SECONDS)
            figures = {"seconds": round(time.monotonic() - started), "refusals": dict(Counter(stream.refusals))}
            figures |= _check_jobs(cluster, stream) | _check_messages(receiver, stream, taken)
            _check_processes(cluster)
            return figures | {"seconds to resume": cluster.seconds_to_resume}


def _take_most_messages(receiver, secret):
    """The receiver has faults too. Returns how often it has taken each job's message."""
    taken, refused, numbers = Counter(), set(), itertools.count(1)

    def answer(request):
        job_id = request.message.verified(secret)["data"]["id"]
        if next(numbers) % REFUSE_EVERY == 0 and job_id not in refused:  # Again and again would cost minutes.
            refused.add(job_id)
            return 500
        taken[job_id] += 1
        return 204

    receiver.answer = answer
    return taken


def _do_faults(cluster, outage_seconds):
    if cluster.postgres:
        cluster.fill()
        cluster.freeze_worker()
        cluster.kill_worker()
        cluster.kill_server()
        cluster.stop_postgres(outage_seconds)
    else:
        cluster.kill_server()
        cluster.fill()


def _check_jobs(cluster, stream):
    with cluster.database.reading() as connection:
        stored = connection.execute(jobs.select()).all()
        rows = [connection.scalar(sa.select(sa.func.count()).select_from(table)) for table in (entries, runs, wells)]
    assert {job.id for job in stored} == set(stream.accepted), "a job was lost, or stored twice"
    assert not (errors := [job.error for job in stored if job.status != "done"]), errors
    plate_count, well_count = sum(job.plate_count for job in stored), sum(job.well_count for job in stored)
    assert rows == [plate_count, plate_count, well_count]

    client = cluster.servers[0].client
    expected = [_calls(client.post("/v1/score", json=batch).json()) for batch in stream.batches]
    for job_id, batch in stream.accepted.items():
        assert _calls(results(client, {"id": job_id})) == expected[batch]
    seconds = [(job.finished_at - job.created_at).total_seconds() for job in stored]
    return {
        "jobs": len(stored),
        "wells": well_count,
        "jobs by attempts": dict(sorted(Counter(job.attempt for job in stored).items())),
        "median seconds to done": round(statistics.median(seconds), 2),
        "most seconds to done": round(max(seconds)),
    }


def _calls(result):
    return [
        (plate["status"], [(well["well"], well["dosage"], well["confidence"]) for well in plate["wells"]])
        for plate in result["plates"]
    ]


def _check_messages(receiver, stream, taken):
    message_ids = defaultdict(set)
    for message in receiver.messages:
        payload = message.payload
        assert payload["type"] == "job.finished"
        message_ids[payload["data"]["id"]].add(message.headers["webhook-id"])
    assert {job_id: len(ids) for job_id, ids in message_ids.items()} == dict.fromkeys(stream.accepted, 1)
    return {"messages taken": len(taken), "taken more than once": sum(count > 1 for count in taken.values())}


def _check_processes(cluster):
    """Those that were not killed have lived through it, and stop when asked. None met an error of our own."""
    for process in cluster.servers + cluster.workers:
        assert process.process.poll() is None, process.log
        process.stop()
    lines = [json.loads(line) for log in cluster.logs for line in log.read_text().splitlines()]
    assert [line for line in lines if line["level"] == "error" and line["logger"] != "dbos"] == []
