"""The walk in test_release.py follows the feed too, through uploads, edits, decisions, alleles and deletions."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient

from orthocall.server.app import create_app
from orthocall.server.jobs import attempts
from orthocall.server.store import feed
from orthocall.server.store.tables.changes import changes
from tests.api import bearer, problem, run_job, simulated
from tests.kept_database.answers import KEYS
from tests.kept_database.test_kept_database import FOLDERS, restore
from tests.reviewing import Entry, doubtful, labelled, stored
from tests.server.following import Follower, released_plates
from tests.server.studies.made_up import STUDY, ok, rows, run
from tests.servers import PATIENCE_SECONDS


def brief(items):
    return [(item["job_id"], item["version"], item["released"], item["deleted"]) for item in items]


def test_a_plates_life_is_given_in_order_and_deletion_leaves_no_names(client):
    follower = Follower(client, limit=1)
    assert follower.catch_up() == [] and follower.cursor
    entry = stored(client, doubtful() | {"external_id": "order-7", "study": STUDY})
    job = entry.job["id"]
    assert follower.catch_up() == []
    entry.change("approve")
    (item,) = follower.catch_up()
    names = {"plate_id": "simulated-1", "assay": "snp1", "study": STUDY, "external_id": "order-7"}
    assert item.items() >= names.items()
    entry.override(A01=None)
    entry.change("approve")
    client.delete(f"/v1/jobs/{job}?reason=Unwanted")
    assert brief(follower.catch_up()) == [(job, 3, False, False), (job, 4, True, False), (job, 5, False, True)]
    first, *_ = Follower(client).catch_up()
    assert first == item | {"plate_id": None, "assay": None, "study": None}


def test_whatever_changes_a_studys_export_is_in_the_feed(client):
    follower, grids = Follower(client), [None]

    def check(response=None):
        assert response is None or response.is_success, response.text
        grids.append(rows(client, "grid", study=STUDY))
        assert grids[-1] != grids[-2]
        new = follower.catch_up()
        assert new and follower.plates == released_plates(client)
        return {item["assay"] for item in new}

    def mend(action, sample, **fields):
        return client.post("/v1/mends", json={"action": action, "sample": sample, "job_id": job["id"], **fields})

    job = run_job(client, run(0, 3, study=STUDY))
    assert check() == {"m0", "m1", "m2"}
    check(excluded := mend("exclude", "S7"))
    check(client.post(f"/v1/mends/{excluded.json()['id']}/undo"))
    check(mend("rename", "S7", other="Seven"))
    assert check(client.post("/v1/assays", json=[{"name": "m1", "inheritance": "organelle"}])) == {"m1"}
    assert check(client.post("/v1/assays", json=[{"name": "m1", "inheritance": "x"}])) == {"m1"}
    males = [{"sample": f"S{n}", "sex": "M"} for n in range(40)]
    assert check(client.post("/v1/samples", json=males)) == {"m1"}
    assert check(client.post("/v1/samples", params={"study": STUDY}, json=[{"sample": "S9"}])) == {"m1"}
    ok(client.post("/v1/samples", params={"study": STUDY}, json=[{"sample": "S9", "individual": "Nine"}]))
    follower.catch_up()
    untested_tube = {"sample": "Spare", "individual": "Nine", "sex": "M"}
    assert check(client.post("/v1/samples", params={"study": STUDY}, json=[untested_tube])) == {"m1"}
    assert check(client.delete("/v1/assays/m1")) == {"m1"}
    other = run_job(client, run(3, 1))
    follower.catch_up()
    assert check(client.patch(f"/v1/jobs/{other['id']}", json={"study": STUDY})) == {"m3"}

    rules = {"require_approval": False, "require_reason": False, "require_second_person": True}
    ok(client.put("/v1/sign-off", json=rules))
    ok(client.post("/v1/assays", json=[{"name": "m0", "chromosome": "2"}]))
    ok(client.post("/v1/samples", json=[{"sample": "S9", "population": "North"}]))
    assert follower.catch_up() == []
    check(mend("exchange", "S8", other="S9"))
    assert list(follower.plates) == [(other["id"], 0)]


def test_a_mixture_that_a_later_job_shows_up_is_in_the_feed_and_so_is_accepting_it(client):
    follower = Follower(client)
    first = run_job(client, run(0, 2, study=STUDY))["id"], 0
    follower.catch_up()
    run_job(client, run(2, 22, study=STUDY))
    follower.catch_up()
    assert follower.plates[first]["wells"][4]["held"] == "mixture"
    ok(client.post("/v1/mends", json={"action": "accept", "study": STUDY, "sample": "S4", "finding": "mixture"}))
    follower.catch_up()
    assert "held" not in follower.plates[first]["wells"][4]


def test_a_plate_that_follows_the_registry_on_arrival_and_is_then_held_is_never_given(client, monkeypatch):
    rejected = stored(client)
    rejected.change("reject")
    follower = Follower(client)
    follower.catch_up()

    def score_then_register(*arguments):
        scored = score(*arguments)
        ok(client.put("/v1/assays/snp1", json={"alleles": {"x": "A", "y": "G"}}))
        return scored

    score = attempts.score_for_project
    monkeypatch.setattr(attempts, "score_for_project", score_then_register)
    assert not stored(client, labelled(simulated(), alleles=None)).load()["released"]
    assert follower.catch_up() == []


def test_a_change_that_commits_late_is_not_skipped(client, monkeypatch):
    slow, quick = (stored(client, labelled(simulated(seed, wells=24), plate_id=f"P{seed}")) for seed in (1, 2))
    follower, written, may_commit = Follower(client), threading.Event(), threading.Event()
    follower.catch_up()

    def add_then_stall(*arguments):
        add(*arguments)
        if not written.is_set():
            written.set()
            may_commit.wait(PATIENCE_SECONDS)

    add = feed.add_entries
    monkeypatch.setattr(feed, "add_entries", add_then_stall)
    with ThreadPoolExecutor() as pool:
        first = pool.submit(slow.change, "reject")
        assert written.wait(PATIENCE_SECONDS)
        second = pool.submit(quick.change, "reject")
        try:
            with pytest.raises(TimeoutError):
                second.result(0.3)
            assert follower.catch_up() == []
        finally:
            may_commit.set()
        first.result(), second.result()
    assert [item["job_id"] for item in follower.catch_up()] == [slow.job["id"], quick.job["id"]]


def test_a_reader_among_writers_sees_each_change_once_and_in_order(project, client):
    def live(seed):
        own = project.client()
        entry = stored(own, labelled(simulated(seed, wells=48, controls=3), plate_id=f"P{seed}"))
        was_released = entry.load()["released"]
        for route in ("reject", "approve") * 3:
            assert entry.send(route).is_success
        assert own.delete(f"/v1/jobs/{entry.job['id']}?reason=Unwanted").is_success
        return entry.job["id"], [1, 2] * was_released + [3, 4, 5, 6, 7, 8]

    follower, seen = Follower(client, limit=3), []
    with ThreadPoolExecutor(6) as pool:
        lives = [pool.submit(live, seed) for seed in range(6)]
        while not all(one.done() for one in lives):
            seen += follower.catch_up()
    seen += follower.catch_up()
    assert brief(seen) == brief(Follower(client).catch_up()) and follower.plates == {}
    for job, versions in (one.result() for one in lives):
        assert [item["version"] for item in seen if item["job_id"] == job] == versions


def test_a_cursor_is_refused_once_a_change_is_lost_though_its_number_is_used_again(project, client, service):
    """As when a disk or a machine is put back to a snapshot, which leaves no other trace."""
    entry = stored(client, simulated(plates=2))
    before = ok(client.get("/v1/changes"))["next_cursor"]
    entry.change("reject")
    ahead = [ok(client.get("/v1/changes", params={"limit": limit}))["next_cursor"] for limit in (1, 100)]
    with service.database.writing() as connection:
        connection.execute(changes.delete().filter_by(project_id=project.id, number=3))
    for route in ("approve", "reject", "approve"):
        for cursor in ahead:
            assert "start again" in problem(client.get("/v1/changes", params={"cursor": cursor}), 410)["detail"]
        entry.change(route)
    assert len(ok(client.get("/v1/changes", params={"cursor": before}))["items"]) == 3


def test_a_cursor_from_another_project_or_list_is_refused(client, other_project):
    problem(
        client.get("/v1/changes", params={"cursor": ok(other_project.client().get("/v1/changes"))["next_cursor"]}), 410
    )
    run_job(client, simulated(plates=2))
    for cursor in ("é", ok(client.get("/v1/plates", params={"limit": 1}))["next_cursor"]):
        problem(client.get("/v1/changes", params={"cursor": cursor}), 422)


def test_the_upgrade_withdraws_a_plate_that_now_waits_and_a_cursor_outlives_a_restart(database_kind, settings):
    script = (FOLDERS[0] / f"{database_kind}.sql").read_text("utf-8")
    table = "public.entries" if settings.database_url else "entries"
    one = f"SELECT min(id) FROM {table} WHERE released AND review = 'none'"
    restore(settings, f"{script}\nUPDATE {table} SET review = 'pending' WHERE id = ({one});")
    with TestClient(create_app(settings, worker=False), headers=bearer(KEYS["wheat"])) as client:
        follower = Follower(client)
        (withdrawn,) = [item for item in follower.catch_up() if not item["released"]]
    with TestClient(create_app(settings, worker=False), headers=bearer(KEYS["wheat"])) as follower.client:
        Entry(follower.client, {"id": withdrawn["job_id"]}, withdrawn["n"]).change("approve")
        assert len(follower.catch_up()) == 1 and follower.plates == released_plates(follower.client)
