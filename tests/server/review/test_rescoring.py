import pytest
import sqlalchemy as sa

from orthocall.server.store.tables.entries import entries, wells
from tests.api import results, run_job, simulated
from tests.reviewing import Entry, dosages, doubtful, stored

CROSS = {"kind": "f1", "parents": ["SIM0001", "SIM0002"]}


@pytest.mark.parametrize("options", [{}, {"details": True, "population": CROSS}, {"method": "classic"}])
def test_an_entry_scored_again_alone_keeps_what_its_batch_gave_it(client, options):
    batch = simulated(plates=12, wells=24, one_chip=True, failed_samples=1, controls=2)
    batch["options"] |= options
    batch["plates"][3]["wells"][5] |= {"rox": 1.0, "source_well": "B2", "vendor_call": "A:A", "metadata": {"tube": 7}}
    job = run_job(client, batch)
    old = results(client, job)
    Entry(client, job, 3).change("rescore")
    old["plates"][3]["version"] = 2
    assert results(client, job) == old


def test_omitting_a_well_scores_that_entry_alone_and_can_be_taken_back(client, service, announced):
    job = run_job(client, doubtful(plates=2))
    entry, old = Entry(client, job), results(client, job)["plates"]
    assert (old[0]["status"], old[0]["review"], job["plate_statuses"]["review"]) == ("review", "pending", 2)

    plate = entry.omit("H11")
    assert (plate["status"], plate["review"], plate["released"], announced) == ("pass", "pending", False, [])
    assert (plate["wells"][94]["role"], plate["wells"][94]["reason"]) == ("omit", "omitted")
    assert client.get(f"/v1/jobs/{job['id']}").json()["plate_statuses"] == {"pass": 1, "review": 1, "fail": 0}
    assert results(client, job)["plates"][1] == old[1]

    assert entry.omit("H11", omit=False) == old[0] | {"version": 3}
    assert announced == []
    assert client.get(f"/v1/jobs/{job['id']}").json() == job
    runs = sa.select(wells.c.role).join(entries, entries.c.id == wells.c.entry_id).order_by(wells.c.run)
    with service.database.connect() as connection:
        roles = connection.scalars(
            runs.where(entries.c.job_id == job["id"], entries.c.position == 0, wells.c.well == "H11")
        )
        assert roles.all() == ["ntc", "omit", "ntc"]


def test_overrides_survive_a_rescore_except_on_an_omitted_well(client):
    entry = stored(client)
    entry.override(A01=None, A02=2, A03=0)
    entry.omit("A03")
    plate = entry.change("rescore")
    assert [(well["dosage"], well["manual"]) for well in plate["wells"][:3]] == [(None, True), (2, True), (None, False)]
    assert (plate["qc"]["samples"], plate["qc"]["called"]) == (93, 92)
    assert sum(cluster["count"] for cluster in plate["clusters"]) == 92


def test_the_latest_reference_settles_a_lone_cluster(client):
    lone = stored(client, simulated(2, wells=12, ntcs=0, proportions=(0, 1, 0)))
    assert not lone.load()["released"]
    teacher = stored(client)
    teacher.change("approve")
    assert lone.omit("A01")["reference_version"] is None

    plate = lone.change("rescore")
    assert (plate["reference_version"], plate["status"], dosages(plate)) == (1, "pass", [None] + [1] * 11)
    teacher.change("reopen")
    assert lone.omit("A02")["reference_version"] == 1
    assert lone.change("rescore")["reference_version"] is None


def test_an_approved_plate_is_not_scored_against_itself(client):
    entry = stored(client)
    entry.change("approve")
    plate = entry.change("rescore")
    assert (plate["review"], plate["reference_version"]) == ("pending", None)


def test_a_change_in_the_registry_does_not_change_what_calls_mean(client):
    batch = simulated()
    del batch["plates"][0]["alleles"]
    client.put("/v1/assays/snp1", json={"name": "snp1", "alleles": {"x": "A", "y": "G"}, "ploidy": 2})
    entry = stored(client, batch)
    old = entry.load()
    client.put("/v1/assays/snp1", json={"name": "snp1", "alleles": {"x": "C", "y": "T"}, "ploidy": 4})
    plate = entry.change("rescore")
    assert (plate["ploidy"], dosages(plate), plate["released"]) == (2, dosages(old), True)


SWAP = [{"dosage": 0, "new_dosage": 2}, {"dosage": 2, "new_dosage": 0}]


@pytest.mark.parametrize(
    "steps", ["swap omit back", "omit swap back", "swap omit swap swap back", "swap omit rescore back"]
)
def test_a_well_that_is_taken_back_follows_its_clusters_new_name(client, steps):
    entry = stored(client)
    expected = [None if dosage is None else 2 - dosage for dosage in dosages(entry.load())]
    well = entry.load()["wells"][expected.index(0)]["well"]
    for step in steps.split():
        if step in ("omit", "back"):
            entry.omit(well, omit=step == "omit")
        else:
            entry.change("clusters", clusters=SWAP) if step == "swap" else entry.change(step)
    assert dosages(entry.load()) == expected


def test_a_well_that_is_taken_back_gets_its_manual_call_again(client):
    entry = stored(client)
    overridden = entry.override(A01=None)
    entry.omit("A01")
    assert entry.omit("A01", omit=False)["wells"] == overridden["wells"]
