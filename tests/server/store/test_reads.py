from itertools import count

import pytest
import sqlalchemy as sa

from orthocall.server.store.tables.review import history
from tests.api import finished, results, run_job, simulated
from tests.reviewing import Entry

SEEDS = count()


def reads(*numbers, sample=lambda name: name, **labels):
    """Each batch has signals of its own."""
    (plate,) = simulated(next(SEEDS), wells=48)["plates"]
    wells = [well | {"sample": sample(well["sample"])} if well.get("sample") else well for well in plate["wells"]]
    return {"plates": [plate | labels | {"read": number, "wells": wells} for number in numbers]}


def current(client, *jobs):
    plates = [plate for job in jobs for plate in results(client, job)["plates"]]
    assert all(plate["released"] == (plate["current_read"] and plate["status"] == "pass") for plate in plates)
    return [plate["current_read"] for plate in plates]


@pytest.mark.parametrize(
    ("earlier", "later", "expected"),
    [
        (reads(1), reads(2), [False, True]),
        (reads(1), reads(1), [False, True]),
        (reads(None), reads(2), [False, True]),
        (reads(3), reads(2), [True, False]),
        (reads(2, 1), reads(4, 3), [False, False, True, False]),
        (reads(None), reads(None), [True, True]),
        (reads(1), reads(None), [True, True]),
        (reads(1), reads(2, sample=lambda name: name + "b"), [True, True]),
        (reads(1, sample=lambda _: None), reads(2, sample=lambda _: None), [True, True]),
        (reads(1), reads(2, inlet="B"), [True, True]),
        (reads(1, made_up=["plate_id"]), reads(2, made_up=["plate_id"]), [True, True]),
        (reads(1, made_up=["assay"]), reads(2), [True, True]),
    ],
)
def test_which_read_is_current(client, earlier, later, expected):
    assert current(client, run_job(client, earlier), run_job(client, later)) == expected


def test_reads_never_cross_projects(client, other_project):
    job = run_job(client, reads(1))
    run_job(other_project.client(), reads(2))
    assert current(client, job) == [True]


def test_deleting_the_later_job_brings_the_earlier_read_back(client, service):
    first, second, third = (run_job(client, batch) for batch in (reads(None), reads(2), reads(3)))
    client.delete(f"/v1/jobs/{third['id']}?reason=Unwanted")
    assert current(client, first, second) == [False, True]
    client.delete(f"/v1/jobs/{second['id']}?reason=Unwanted")
    assert current(client, first) == [True]
    assert results(client, first)["plates"][0]["version"] == 3
    with service.database.connect() as connection:
        actions = sa.select(history.c.action).where(history.c.job_id == first["id"]).order_by(history.c.id)
        assert connection.scalars(actions).all() == ["supersede", "reinstate"]


def test_the_order_in_which_jobs_finish_does_not_matter(client, request):
    earlier = client.post("/v1/jobs", json=reads(None)).json()
    later = run_job(client, reads(2))
    request.getfixturevalue("worker")
    assert current(client, finished(client, earlier), later) == [False, True]


def test_a_reviewers_pick_holds_until_a_later_read_arrives(client):
    job = run_job(client, reads(1, 2))
    Entry(client, job).change("choose")
    assert current(client, job) == [True, False]
    later = run_job(client, reads(3))
    assert current(client, job, later) == [False, False, True]
    client.delete(f"/v1/jobs/{later['id']}?reason=Unwanted")
    assert current(client, job) == [True, False]
