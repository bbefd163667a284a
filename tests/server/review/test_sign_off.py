from orthocall.schemas.review import SignOff
from tests.api import problem, run_job, simulated
from tests.reviewing import Entry, doubtful, stored

OFF = dict.fromkeys(SignOff.__annotations__, False)
NO_CALL = [{"well": "A01", "dosage": None}]


def require(client, rule):
    assert client.get("/v1/sign-off").json() == OFF
    client.put("/v1/sign-off", json=OFF | {rule: True}).raise_for_status()
    assert client.get("/v1/sign-off/history").json()["items"][0]["created_by"] == "test admin"


def test_every_plate_can_be_made_to_wait(client):
    earlier = stored(client)
    require(client, "require_approval")
    entry = stored(client, simulated(2))
    assert [(one.load()["status"], one.load()["released"]) for one in (earlier, entry)] == [
        ("pass", True),
        ("pass", False),
    ]
    assert not client.post("/v1/score", json=simulated()).json()["plates"][0]["released"]
    assert entry.change("approve")["released"] and not earlier.override(A01=None)["released"]


def test_every_edit_can_be_made_to_give_a_reason(client):
    require(client, "require_reason")
    entry = stored(client)
    problem(entry.send("calls", wells=NO_CALL, reason=" "), 422)
    entry.change("calls", wells=NO_CALL, reason="A bubble.")
    for refused in (entry.send("undo"), entry.send("rescore"), client.post(f"/v1/jobs/{entry.job['id']}/rescore")):
        assert "reason" in problem(refused, 422)["detail"]
    assert entry.change("approve")["version"] == 3


def test_an_editor_can_be_kept_from_approving(client, project):
    require(client, "require_second_person")
    job = run_job(client, simulated())
    ann, ann_again, ben = (Entry(project.client("review", name), job) for name in ("Ann", "Ann", "Ben"))
    assert not ann.override(A01=None)["released"]
    for entry in (ann, ann_again):
        assert "someone else" in problem(entry.send("approve"), 422)["detail"]
    assert ben.change("approve")["released"]
    ben.override(A02=None)
    problem(ben.send("approve"), 422)
    assert ann.change("approve")["released"]


def test_several_plates_are_decided_on_together_or_not_at_all(client):
    job = run_job(client, doubtful(plates=2))

    def decide(action, *versions):
        plates = [{"n": n, "version": version} for n, version in enumerate(versions)]
        return client.post(f"/v1/jobs/{job['id']}/{action}", json={"plates": plates})

    problem(decide("approve", 1, 7), 409)
    problem(decide("approve", 1, 1, 1), 404)
    for action, version, is_released in (("approve", 1, True), ("reject", 2, False)):
        plates = decide(action, version, version).json()["items"]
        assert [(plate["released"], "wells" in plate) for plate in plates] == [(is_released, False)] * 2
