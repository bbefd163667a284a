import re
from urllib.parse import quote

import pytest

from tests.api import problem, results, run_job, simulated
from tests.servers import CHECKOUT

RECORD = {
    "name": "snp1",
    "alleles": {"x": "A", "y": "G"},
    "ploidy": None,
    "chromosome": "1",
    "position": 2**40,
    "strand": "+",
    "reference_allele": "G",
    "anchor_base": None,
}


def upload(client, table):
    return client.post("/v1/assays", files={"file": ("assays.csv", table)})


def registry(client):
    return {item["name"]: {field: item[field] for field in RECORD} for item in client.get("/v1/assays").json()["items"]}


def test_a_record_is_created_replaced_and_deleted(project):
    client = project.client("review", "Curator")
    created = client.put("/v1/assays/snp1", json=RECORD)
    assert (created.status_code, created.json()["updated_by"]) == (201, "Curator")
    assert client.get("/v1/assays/snp1").json() == created.json()
    assert registry(client) == {"snp1": RECORD}
    assert client.put("/v1/assays/snp1", json=created.json() | {"ploidy": 4}).json()["ploidy"] == 4
    replaced = client.put("/v1/assays/snp1", json={"chromosome": "2"})
    assert replaced.status_code == 200
    assert registry(client) == {"snp1": dict.fromkeys(RECORD) | {"name": "snp1", "chromosome": "2"}}
    assert client.delete("/v1/assays/snp1").status_code == 204
    problem(client.get("/v1/assays/snp1"), 404)
    problem(client.delete("/v1/assays/snp1"), 404)


def test_an_indels_anchor_is_kept(client):
    upload(client, "assay,alleles,base before\nindel,-/TC,g\n")
    assert registry(client)["indel"]["anchor_base"] == "G"


def test_a_name_may_hold_a_slash(client):
    assert client.put("/v1/assays/rs1%20A%2FG", json={}).json()["name"] == "rs1 A/G"
    assert client.get("/v1/assays/rs1 A/G").status_code == 200


def test_the_documented_table_loads(client):
    page = (CHECKOUT / "docs/assays.md").read_text()
    [table] = re.findall(r"```csv\n(assay,.*?)```", page, re.DOTALL)
    assert upload(client, table).json() == {"created": 3, "updated": 0, "unchanged": 0, "ignored_columns": []}
    first = client.get("/v1/assays", params={"limit": 2}).json()
    rest = client.get("/v1/assays", params={"cursor": first["next_cursor"]}).json()
    assert [item["name"] for item in first["items"] + rest["items"]] == ["snp1", "snp2", "indel1"]


def test_an_absent_column_keeps_its_value_and_a_blank_cell_clears_it(client):
    assert client.post("/v1/assays", json=[RECORD, RECORD | {"name": "snp2"}]).json()["created"] == 2
    table = "Marker;Pos;Strand;Notes\nsnp1;77;;moved\nsnp2;1099511627776;+;\nsnp3;5;-;\n"
    answer = client.post("/v1/assays", content=table, headers={"Content-Type": "text/csv"}).json()
    assert answer == {"created": 1, "updated": 1, "unchanged": 1, "ignored_columns": ["Notes"]}
    assert registry(client)["snp1"] == RECORD | {"position": 77, "strand": None}


def test_bad_input_names_its_cause_and_saves_nothing(client):
    client.put("/v1/assays/snp1", json=RECORD)
    refusals = {
        "Line 3": upload(client, "assay,position\nnew,5\nother,five\n"),
        "'snp1', the reference allele G is neither": upload(client, "assay,strand\nnew,+\nsnp1,-\n"),
        "given twice": client.post("/v1/assays", json=[{"name": "new"}, {"name": "new"}]),
        "1.position": client.post("/v1/assays", json=[{"name": "new"}, {"name": "other", "position": 0}]),
        "Invalid JSON": client.post("/v1/assays", content="[", headers={"Content-Type": "application/json"}),
        "part named `file`": client.post("/v1/assays", files={"table": ("a.csv", "assay,pos\nnew,1")}),
        "stand": client.put("/v1/assays/new", json={"stand": "+"}),
        "the path names": client.put("/v1/assays/new", json={"name": "other"}),
    }
    for cause, response in refusals.items():
        assert cause in problem(response, 422)["detail"]
    assert registry(client) == {"snp1": RECORD}


@pytest.mark.parametrize("database_kind", ["sqlite"])
def test_changes_need_the_review_role(project, client):
    client.put("/v1/assays/snp1", json=RECORD)
    weak = project.client("submit")
    for response in (weak.put("/v1/assays/snp1", json={}), weak.delete("/v1/assays/snp1"), upload(weak, "")):
        problem(response, 403)
    assert registry(project.client("read")) == {"snp1": RECORD}


def test_projects_have_their_own_registries(client, other_project):
    other = other_project.client()
    client.put("/v1/assays/snp1", json=RECORD | {"ploidy": 4})
    problem(other.get("/v1/assays/snp1"), 404)
    problem(other.delete("/v1/assays/snp1"), 404)
    assert registry(other) == {}
    assert other.post("/v1/score", json=simulated()).json()["plates"][0]["ploidy"] == 2
    assert other.put("/v1/assays/snp1", json={}).status_code == 201
    assert registry(client)["snp1"]["ploidy"] == 4


def test_both_ways_of_scoring_use_the_registry(client):
    batch = simulated(plates=3)
    del batch["plates"][0]["alleles"]
    records = [{"name": name, "alleles": {"x": "C", "y": "T"}, "ploidy": 2} for name in ("snp1", "snp2")]
    client.post("/v1/assays", json=records)
    for result in (client.post("/v1/score", json=batch).json(), results(client, run_job(client, batch))):
        filled, conflicting, unregistered = result["plates"]
        assert (filled["alleles"], filled["ploidy_source"], filled["status"]) == (
            {"x": "C", "y": "T"},
            "registry",
            "pass",
        )
        assert (conflicting["status"], conflicting["reason"]) == ("review", "allele_conflict")
        assert (unregistered["status"], unregistered["ploidy_source"]) == ("pass", "options")


@pytest.mark.parametrize("name", ["snp1\n", "snp\n1", "snp1/"])
def test_an_odd_name_is_a_record_of_its_own(client, name):
    path = f"/v1/assays/{quote(name, safe='')}"
    client.put("/v1/assays/snp1", json=RECORD)
    assert client.put(path, json={"ploidy": 4}).json()["name"] == name
    assert client.delete(path).status_code == 204
    assert registry(client) == {"snp1": RECORD}
