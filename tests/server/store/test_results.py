import pytest
import sqlalchemy as sa

from orthocall.scoring import score_batch
from orthocall.server.jobs import routes
from orthocall.server.store import results as reading
from orthocall.server.store.errors import NotFoundError
from orthocall.server.store.lookup import find_job
from orthocall.server.store.storing import store_run
from orthocall.server.store.tables.entries import entries, runs, wells
from orthocall.server.store.tables.review import history, overrides
from tests.api import results, run_job, simulated


def entry_ids(connection, job):
    return connection.scalars(sa.select(entries.c.id).where(entries.c.job_id == job["id"]).order_by("id")).all()


def test_overrides_give_the_final_call_and_survive_a_new_run(client, project, service):
    batch = simulated(plates=3)
    batch["plates"][1]["alleles"] = {"x": "C", "y": "T"}
    job = run_job(client, batch)
    before = results(client, job)["plates"]
    batch["plates"][1]["wells"][2]["role"] = "omit"
    scored = score_batch(batch)
    with service.database.writing() as connection:
        entry = entry_ids(connection, job)[1]
        connection.execute(
            overrides.insert(), [{"entry_id": entry, "position": n, "dosage": [1, None][n]} for n in (0, 1)]
        )
        store_run(connection, project.id, entry, 2, list(scored.plates())[1], scored.summary)
    after = results(client, job)["plates"]
    recalled, uncalled, omitted, untouched = after[1]["wells"][:4]
    assert (recalled["call"], recalled["genotype"], recalled["confidence"], recalled["manual"]) == (
        "XY",
        "C/T",
        None,
        True,
    )
    assert (uncalled["dosage"], uncalled["genotype"], uncalled["reason"]) == (None, None, "manual")
    assert uncalled["auto_dosage"] == before[1]["wells"][1]["dosage"]
    assert (omitted["role"], untouched["manual"]) == ("omit", False)
    assert (after[0], after[2]) == (before[0], before[2])


@pytest.mark.parametrize(
    ("status", "review", "released"),
    [("pass", "none", True), ("pass", "rejected", False), ("review", "pending", False), ("fail", "approved", True)],
)
def test_release_follows_status_and_review(client, service, status, review, released):
    job = run_job(client, simulated())
    with service.database.writing() as connection:
        connection.execute(entries.update().where(entries.c.job_id == job["id"]).values(status=status, review=review))
    assert results(client, job)["plates"][0]["released"] is released


def test_a_job_deleted_while_it_streams_is_never_passed_off_as_whole(client, project, service, monkeypatch):
    monkeypatch.setattr(reading, "WELLS_AT_ONCE", 1)
    job = run_job(client, simulated(plates=2))
    with service.database.connect() as connection:
        row = find_job(connection, project.id, job["id"])
        plates = reading.stream_plates(service.database, reading.list_entries(connection, row))
    next(plates)
    client.delete(f"/v1/jobs/{job['id']}?reason=Unwanted")
    with pytest.raises(NotFoundError):
        next(plates)
    with pytest.raises(NotFoundError), service.database.connect() as connection:
        reading.list_entries(connection, row)


def test_a_result_is_the_same_streamed_or_whole(client, monkeypatch):
    path = f"/v1/jobs/{run_job(client, simulated(plates=2))['id']}/results"
    whole = client.get(path)
    monkeypatch.setattr(routes, "WELLS_AT_ONCE", 1)
    streamed = client.get(path)
    assert streamed.content == whole.content
    assert "content-length" not in streamed.headers


def test_the_database_keeps_runs_and_history_as_written(client, service):
    job = run_job(client, simulated())
    cancelled = client.post("/v1/jobs", json=simulated()).json()["id"]
    client.post(f"/v1/jobs/{cancelled}/cancel")
    with service.database.connect() as connection:
        (entry,) = entry_ids(connection, job)
    for change in (
        wells.update().where(wells.c.entry_id == entry).values(dosage=0),
        runs.update().where(runs.c.entry_id == entry).values(engine_version="x"),
        history.update().where(history.c.job_id == cancelled).values(actor="someone else"),
        history.delete().where(history.c.job_id == cancelled),
    ):
        with pytest.raises(sa.exc.IntegrityError, match="only be added to"), service.database.writing() as connection:
            connection.execute(change)
    assert client.delete(f"/v1/jobs/{cancelled}?reason=Unwanted").status_code == 204
