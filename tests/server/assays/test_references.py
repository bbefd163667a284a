import pytest
import sqlalchemy as sa

from orthocall.formats.reference_file import choose_references, read_references
from orthocall.scoring import score_batch
from orthocall.server.assays import references, teaching
from tests.api import problem, results, run_job, simulated
from tests.reviewing import Entry, dosages, labelled, stored

LONE = simulated(2, wells=12, ntcs=0, proportions=(0, 1, 0))


def approved(client, seed=1, **labels):
    entry = stored(client, labelled(simulated(seed, wells=48), **labels))
    entry.change("approve")
    return entry


def asking(batch, reference):
    return {**batch, "options": batch["options"] | {"reference": reference}}


def score(client, batch):
    response = client.post("/v1/score", json=batch)
    assert response.status_code == 200, response.text
    return response.json()


def used(client, batch):
    return [plate["reference_version"] for plate in score(client, batch)["plates"]]


def latest(client):
    """Each reference's version, and how many plates it holds."""
    items = reversed(client.get("/v1/references").json()["items"])
    return [(item["version"], item["reference"] and item["reference"]["plates"]) for item in items]


def test_only_an_approval_teaches_and_both_routes_then_use_it(client, other_project):
    entry = stored(client)
    entry.override(A01=None)
    assert latest(client) == []
    assert not score(client, LONE)["plates"][0]["released"]

    entry.change("approve")
    for (plate,) in (score(client, LONE)["plates"], results(client, run_job(client, LONE))["plates"]):
        assert (plate["reference_version"], plate["status"], dosages(plate)) == (1, "pass", [1] * 12)
    assert used(client, asking(LONE, "none")) == used(other_project.client(), LONE) == [None]


def test_it_learns_from_the_final_calls(client):
    entry = stored(client)
    entry.change("clusters", clusters=[{"dosage": 2, "new_dosage": None}])
    plate = entry.change("approve")
    (reference,) = client.get("/v1/references/export").json()
    assert [(genotype["dosage"], genotype["wells"]) for genotype in reference["genotypes"]] == [
        (dosage, dosages(plate).count(dosage)) for dosage in (0, 1)
    ]


def test_each_assay_allele_order_ploidy_and_instrument_has_its_own(client):
    kinds = [{}, {"assay": "a/b"}, {"alleles": {"x": "G", "y": "A"}}, {"alleles": None}, {"ploidy": 4}]
    kinds.append({"instrument": "Reader 2"})
    for labels in kinds:
        approved(client, **labels)
    assert latest(client) == [(version, 1) for version in range(1, 7)]
    kinds += [{"instrument": "Reader 3"}, {"made_up": ["assay"]}]
    plates = [LONE["plates"][0] | labels | {"plate_id": str(number)} for number, labels in enumerate(kinds)]
    assert used(client, {"plates": plates}) == [1, 2, 3, 4, 5, 6, None, None]
    for filters in ({"assay": "a/b"}, {"instrument": "Reader 2"}):
        (item,) = client.get("/v1/references", params=filters).json()["items"]
        assert client.get("/v1/references/export", params=filters).json() == [item["reference"]]


def test_alleles_and_ploidy_from_the_registry_find_the_reference(client):
    approved(client, ploidy=4)
    client.put("/v1/assays/snp1", json={"name": "snp1", "alleles": {"x": "A", "y": "G"}, "ploidy": 4})
    assert used(client, labelled(LONE, alleles=None)) == [1]


def test_what_teaches_nothing(client):
    approved(client, made_up=["assay"])
    stored(client, simulated(amplification=0)).change("approve")
    stored(client, simulated() | {"options": {"method": "classic"}}).change("approve")
    assert latest(client) == []


@pytest.mark.parametrize("undoing", ["reopen", "reject", "edit", "delete"])
def test_taking_back_an_approval_unteaches_it_in_a_new_version(client, undoing):
    approved(client, 1)
    (first,) = client.get("/v1/references/export").json()
    entry = approved(client, 3)
    entry.change("approve")
    assert latest(client) == [(2, 2)]
    before = score(client, LONE)
    if undoing == "delete":
        client.delete(f"/v1/jobs/{entry.job['id']}?reason=Unwanted")
    elif undoing == "edit":
        entry.override(A01=None)
    else:
        entry.change(undoing)
    assert client.get("/v1/references/export").json() == [first | {"version": 3}]
    assert score(client, asking(LONE, 2)) == before


def test_a_plate_read_again_or_submitted_twice_counts_once(client):
    approved(client, 1, read=1)
    approved(client, 2, read=2)
    approved(client, 3)
    approved(client, 3)
    assert latest(client) == [(4, 2)]


def test_only_recent_plates_are_learnt_from(client, monkeypatch):
    monkeypatch.setattr(teaching, "RECENT_PLATES", 2)
    job = run_job(client, simulated(plates=3, wells=48, shared_samples=False))
    plates = [Entry(client, job, n) for n in (2, 0, 1)]
    plates[0].override(A01=None, A02=None)
    for entry in plates:
        entry.change("approve")

    def wells():
        return sum(genotype["wells"] for genotype in client.get("/v1/references/export").json()[0]["genotypes"])

    called = [entry.load()["qc"]["called"] for entry in plates]
    assert wells() == called[1] + called[2] != called[0] + called[1]
    plates[2].change("reject")
    assert wells() == called[0] + called[1]


@pytest.mark.parametrize("most_names", [1000, 1])
def test_a_batch_of_assays_at_different_versions_is_reproduced_from_its_options(client, monkeypatch, most_names):
    monkeypatch.setattr(references, "_MOST_NAMES", most_names)
    batch = simulated(5, plates=4, wells=12)
    for seed, assay in enumerate(["snp1", "snp3", "snp2", "snp2"]):
        approved(client, seed, assay=assay)
    (third,) = client.get("/v1/references", params={"assay": "snp3"}).json()["items"]
    client.post(f"/v1/references/{third['id']}/reset")
    result = score(client, batch)
    assert [plate["reference_version"] for plate in result["plates"]] == [1, 4, None, None]
    assert result["options"]["reference"] == 5 == results(client, run_job(client, batch))["options"]["reference"]

    for number in range(1, 5):
        approved(client, 7, assay=f"snp{number}")
    assert used(client, batch) == [6, 7, 8, 9]
    again = batch | {"options": result["options"]}
    assert score(client, again) == result
    exported = read_references(client.get("/v1/references/export", params={"version": 5}).content)
    assert score_batch(again, {}, choose_references(exported, again["options"])).result() == result


def test_a_version_that_cannot_be_used_is_refused_on_both_routes(client):
    def refusals(batch):
        details = {problem(client.post(path, json=batch), 422)["detail"] for path in ("/v1/score", "/v1/jobs")}
        (detail,) = details
        return detail

    assert "has none yet" in refusals(asking(LONE, 1))
    approved(client, assay="another")
    approved(client)
    assert "latest is 2" in refusals(asking(LONE, 3))
    assert "no memory then matched" in refusals(asking(LONE, 1))
    assert "classic" in refusals(LONE | {"options": {"method": "classic", "reference": 2}})
    assert len(client.get("/v1/jobs").json()["items"]) == 2
    problem(client.get("/v1/references/export", params={"version": 3}), 422)


def test_a_reset_starts_afresh_and_keeps_old_versions(client, project, other_project):
    entry = approved(client)
    (first,) = client.get("/v1/references").json()["items"]
    path = f"/v1/references/{first['id']}"
    problem(project.client("submit").post(f"{path}/reset"), 403)
    stranger = other_project.client()
    for response in (stranger.get(path), stranger.get(f"{path}/versions"), stranger.post(f"{path}/reset")):
        problem(response, 404)

    reset = project.client("review", "Second shift").post(f"{path}/reset", json={"reason": "A new lot."}).json()
    assert [reset[name] for name in ("version", "reference", "created_by", "reason")] == [
        2,
        None,
        "Second shift",
        "A new lot.",
    ]
    assert client.post(f"{path}/reset").json() == client.get(path).json() == reset
    assert client.get(f"{path}/versions").json()["items"] == [reset, first]
    assert client.get(path, params={"version": 1}).json() == first
    assert (used(client, LONE), used(client, asking(LONE, 1))) == ([None], [1])
    assert client.get("/v1/references/export").json() == []
    assert entry.load()["review"] == "approved"
    approved(client, 3)
    entry.change("reject")
    assert latest(client) == [(3, 1)]


def test_references_cost_scoring_one_statement(client, service):
    approved(client)
    statements = []

    def note(connection, cursor, statement, *_):
        statements.append(statement)

    sa.event.listen(service.database.engine, "before_cursor_execute", note)
    try:
        assert used(client, LONE) == [1]
    finally:
        sa.event.remove(service.database.engine, "before_cursor_execute", note)
    assert sum("memories" in statement for statement in statements) == 1
