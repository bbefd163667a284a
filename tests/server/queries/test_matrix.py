from itertools import count

from orthocall.server.queries import matrix, samples
from tests.api import problem, run_job
from tests.server.queries.lab import listed, pages, plate, set_entry

SEEDS = count()  # The same signals twice would be one plate.


def run_with_calls(service, client, calls, review="approved", assay="a", **labels):
    job = run_job(client, {"plates": [plate(next(SEEDS), "P1", assay, wells=6, **labels)]})
    set_entry(service, job, 0, dict(enumerate(calls)), review=review)


def column(client, name, field, **parameters):
    return [row["cells"][name][field] for row in listed(client, "/v1/matrix", **parameters)]


def test_replicates_merge_across_jobs_and_dye_orders(service, client):
    run_with_calls(service, client, [0, 1, None, None])
    run_with_calls(service, client, [2, 0, 0, None], alleles={"x": "G", "y": "A"})
    run_with_calls(service, client, [1, 1, 1, 1], review="rejected")
    assert column(client, "a", "state") == ["called", "conflict", "called", "not_released"]
    assert column(client, "a", "genotype", limit=1) == ["A/A", None, "G/G", None]
    assert column(client, "a", "wells") == [3] * 4
    assert column(client, "a", "dosage", unreleased=True) == [None, None, None, 1]
    assert client.get("/v1/matrix").json()["columns"] == [{"name": "a", "assay": "a", "alleles": {"x": "A", "y": "G"}}]


def test_a_made_up_assay_name_joins_no_two_jobs(service, client):
    for calls in ([0] * 4, [2] * 4):
        run_with_calls(service, client, calls, made_up=["assay"])
    assert [cell["dosage"] for cell in listed(client, "/v1/matrix")[0]["cells"].values()] == [0, 2]


def test_rows_are_the_samples_asked_for_or_those_tested(service, client, monkeypatch):
    for assay, prefix in [("a", "A"), ("b", "B"), ("c", "B"), ("a", "Z")]:
        run_with_calls(service, client, [1] * 4, assay=assay, prefix=prefix)

    def rows(**parameters):
        return [(row["sample"], *row["cells"]) for row in listed(client, "/v1/matrix", limit=3, **parameters)]

    def named(prefix, *assays):
        return [(f"{prefix}{number:04}", *assays) for number in range(1, 5)]

    for budget in (1, 1000):
        monkeypatch.setattr(samples, "WELLS_FOR_A_NAME", budget)
        assert rows() == named("A", "a") + named("B", "b", "c") + named("Z", "a")
        assert rows(assay="a") == named("A", "a") + named("Z", "a")
        assert rows(assay=["c", "unknown"]) == named("B", "c")
        assert rows(assay="unknown") == []
        assert rows(sample=["Z0001", "NTC", "B0002", "B0002"], assay="b") == [("B0002", "b"), ("NTC",), ("Z0001",)]


def test_a_page_is_cut_short_before_it_holds_too_many_wells(service, client, monkeypatch):
    for assay in "abc":
        run_with_calls(service, client, [1] * 4, assay=assay)
    whole = listed(client, "/v1/matrix")
    monkeypatch.setattr(matrix, "MAX_PAGE_WELLS", 7)
    assert [page["items"] for page in pages(client, "/v1/matrix")] == [whole[:2], whole[2:]]
    monkeypatch.setattr(matrix, "MAX_PAGE_WELLS", 2)
    assert "SIM0001" in problem(client.get("/v1/matrix"), 422)["detail"]
    assert len(listed(client, "/v1/matrix", assay="b")) == 4
