import pytest

from tests.api import PATIENCE_SECONDS, problem, run_job, simulated
from tests.cli.plate_files import simulated_table
from tests.reviewing import Entry, doubtful, labelled, stored
from tests.server.queries.lab import listed

PLATE = simulated(wells=48)
pytestmark = pytest.mark.parametrize("database_kind", ["sqlite"])  # test_release.py walks both.


def released(client):
    return {(plate["job_id"], plate["n"]) for plate in listed(client, "/v1/plates", released=True)}


def changed(batch, **fields):
    """With these fields in its first well."""
    (plate,) = batch["plates"]
    return {"plates": [plate | {"wells": [plate["wells"][0] | fields, *plate["wells"][1:]]}]}


def upload(client, name="plate.csv", **form):
    files = {"file": (name, simulated_table(wells=48)[0])}
    return client.post("/v1/jobs", params={"wait": PATIENCE_SECONDS}, files=files, data=form).json()


def rescore(client, job, **form):
    parts = {name: ("map.csv" if name == "plate_map" else None, value) for name, value in form.items()}
    return client.post(f"/v1/jobs/{job['id']}/rescore", params={"wait": PATIENCE_SECONDS}, files=parts or None)


@pytest.mark.parametrize(
    "copy",
    [
        PLATE,
        labelled(PLATE, plate_id="renamed"),
        labelled(PLATE, assay="assay", made_up=["assay"]),
        labelled(PLATE, wells=PLATE["plates"][0]["wells"][::-1]),
    ],
)
def test_the_same_wells_twice_are_one_observation(client, copy):
    first, second = run_job(client, PLATE), run_job(client, copy)
    assert (first["repeats"], second["repeats"]) == ([], [first["id"]])
    assert released(client) == {(second["id"], 0)}
    assert {cell["wells"] for row in listed(client, "/v1/matrix") for cell in row["cells"].values()} == {1}
    assert listed(client, "/v1/trends")[0]["points"][0]["plates"] == 1


def test_other_signals_or_another_assay_are_no_copy(client):
    jobs = [run_job(client, batch) for batch in (PLATE, changed(PLATE, x=1.0), labelled(PLATE, assay="other"))]
    assert [job["repeats"] for job in jobs] == [[]] * 3 and len(released(client)) == 3


@pytest.mark.parametrize("read", [None, 1])
@pytest.mark.parametrize("decision", ["approve", "reject"])
def test_a_copy_never_overrules_a_person(client, read, decision):
    first = stored(client, labelled(PLATE, read=read))
    first.override(A01=None)
    decided = first.change(decision)
    second = stored(client, labelled(PLATE, read=read))
    assert first.load() == decided and not second.load()["current_read"]
    client.delete(f"/v1/jobs/{first.job['id']}?reason=Unwanted")
    assert second.load()["current_read"] and not released(client)
    assert second.change("approve")["released"]


def test_a_copy_of_a_plate_that_waits_waits_too(client):
    batch = doubtful()
    first = stored(client, batch)
    wells = [well | {"role": "omit"} if well["well"] == "H11" else well for well in batch["plates"][0]["wells"]]
    second = stored(client, labelled(batch, wells=wells))
    assert (second.load()["status"], second.load()["review"]) == ("pass", "pending")
    assert first.job["id"] in second.history()[0]["reason"]


def test_two_accounts_of_the_same_wells_wait_for_a_person(client):
    run_job(client, PLATE)
    second = stored(client, changed(PLATE, sample="another"))
    assert not released(client) and "other samples" in second.history()[0]["reason"]


@pytest.mark.parametrize(("first", "decision", "waits"), [(PLATE, "reject", True), (doubtful(wells=48), None, False)])
def test_fresh_reads_are_judged_on_their_own_unless_a_person_objected(client, first, decision, waits):
    entry = stored(client, labelled(first, read=1))
    if decision:
        entry.change(decision)
    for read in (2, 3):
        later = stored(client, labelled(simulated(read, wells=48), read=read)).load()
        assert (later["current_read"], later["released"]) == (True, not waits)


def test_scoring_again_replaces_a_job_and_keeps_its_record(client):
    old = upload(client, role="SIM0001=omit")
    Entry(client, old).change("approve")
    new = rescore(
        client, old, plate_map="well,sample\nA02,Mapped\n", options='{"min_confidence": 0.5}', reason="A map."
    ).json()
    assert (new["replaces"], new["repeats"], new["checksum"]) == (old["id"], [], old["checksum"])
    assert client.get(f"/v1/jobs/{old['id']}").json()["replaced_by"] == new["id"]
    wells = Entry(client, new).load()["wells"]
    assert (wells[0]["role"], wells[1]["sample"]) == ("omit", "Mapped")
    assert released(client) == {(new["id"], 0)}
    assert [line["action"] for line in Entry(client, old).history()] == ["approve", "replace"]
    assert client.get(f"/v1/jobs/{new['id']}/history").json()["items"][0]["reason"] == "A map."
    assert client.get("/v1/references/export").json() == []
    problem(rescore(client, old), 409)
    problem(Entry(client, old).send("choose"), 422)

    newest = rescore(client, new, instrument="Qube").json()
    assert Entry(client, newest).load()["wells"][1]["sample"] == "Mapped"
    assert client.get(f"/v1/jobs/{newest['id']}/results").json()["options"]["min_confidence"] == 0.5
    for job in (new, newest):
        client.delete(f"/v1/jobs/{job['id']}?reason=Unwanted")
    back = Entry(client, old).load()
    assert (back["current_read"], back["review"]) == (True, "pending")


def test_the_right_ploidy_leaves_no_conflict_with_the_wrong_one(client):
    batch = simulated(wells=192, ploidy=4)
    batch["options"] = {}
    wrong = run_job(client, batch)
    Entry(client, wrong).change("approve")
    right = rescore(client, wrong, options='{"ploidy": 4}').json()
    assert Entry(client, right).change("approve")["ploidy"] == 4
    export = client.get("/v1/exports", params={"job": [wrong["id"], right["id"]], "format": "grid"})
    assert export.headers["Orthocall-Conflicts"] == "0" and released(client) == {(right["id"], 0)}


def test_scoring_again_under_other_names_does_not_get_round_a_rejection(client):
    old = upload(client)
    Entry(client, old).change("reject")
    new = rescore(client, old, assay="other", plate_id="other").json()
    assert new["plate_statuses"]["pass"] == 1 and not released(client)


def test_deleting_a_job_needs_a_reason_and_clears_the_webhook_log(client, receiver):
    log = f"/v1/webhooks/{receiver.register(client)['id']}/deliveries"
    job = run_job(client, PLATE | {"external_id": "order-7", "metadata": {"patient": "P-123"}})
    Entry(client, job).change("reject")
    for query in ("", "?reason=%20"):
        problem(client.delete(f"/v1/jobs/{job['id']}{query}"), 422)
    client.delete(f"/v1/jobs/{job['id']}?reason=Consent was withdrawn")
    (notice,) = client.get(log).json()["items"]
    assert notice["payload"]["data"]["plates"] == [
        {"n": 0, "plate_id": "", "assay": "", "version": 3, "released": False}
    ]
    assert not any(text in client.get(log).text for text in ("order-7", "P-123", "simulated-1"))
