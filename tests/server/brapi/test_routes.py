import json
import re
from urllib.parse import unquote

import jsonschema_rs
import pytest

from orthocall.server.brapi import genotypes, library, routes
from orthocall.server.brapi.search import Search
from orthocall.server.studies import scope
from tests.api import run_job, simulated
from tests.reviewing import Entry, doubtful, labelled
from tests.server.brapi.reading import ROOT, calls, get, listed, matrix, search
from tests.server.studies.made_up import STUDY, ok, rows, run
from tests.servers import CHECKOUT

SCHEMAS = CHECKOUT.parent / "shared/brapi"
ID = "Trial~204~2Fb"
ODD_NAME = 'é "7", a.b/c~'
SITES = [
    {"name": "m0", "chromosome": "3B", "position": 100, "strand": "+", "reference_allele": "G"},
    {"name": "m1", "chromosome": "3B", "position": 200, "strand": "-", "reference_allele": "C"},
    {"name": "m2", "chromosome": "4", "position": 100},
]
on_sqlite = pytest.mark.parametrize("database_kind", ["sqlite"])


@pytest.fixture
def small(client):
    """Two studies, and a job that is in neither."""
    ok(client.post("/v1/assays", json=[site | {"alleles": {"x": "A", "y": "G"}} for site in SITES]))
    ok(client.post("/v1/samples", json=[{"sample": name, "individual": "Line 1"} for name in ("S1", "S2")]))
    run_job(client, simulated(3, wells=24) | {"study": "Other"})
    run_job(client, simulated(4, wells=24))
    return run_job(client, labelled(run(0, 3, study=STUDY), alleles={"x": "A", "y": "G"}))


def grid(client):
    table = rows(client, "grid", study=STUDY)
    return {
        (unquote(name), assay): cell
        for row in table
        for name in [row.pop("DNA \\ Assay")]
        for assay, cell in row.items()
    }


def check_against_grid(client):
    """Returns the calls."""
    expected, given = grid(client), calls(client, f"variantsets/{ID}/calls", 173)
    assert dict.fromkeys(expected, "?") | given == expected
    in_order = {key: "?" if cell == "-" else ":".join(sorted(cell.split(":"))) for key, cell in expected.items()}
    assert matrix(client, ID) == in_order
    return given


def every_request(client):
    ids = {name: listed(client, kind)[-1][name] for kind, name in routes.ID_NAMES.items()}
    ids = {name: one[0] if isinstance(one, list) else one for name, one in ids.items()}
    services = get(client, "serverinfo")["result"]["calls"]
    return [(one["methods"][0], one["service"], ROOT + one["service"].format_map(ids)) for one in services]


def test_paging_gives_the_grids_genotypes_and_no_call_that_is_held_back(client):
    ok(
        client.post(
            "/v1/assays", json=[{"name": "m23", "inheritance": "y"}, {"name": "m22", "inheritance": "organelle"}]
        )
    )
    batch = run(0, 24, study=STUDY)
    for number, well in enumerate(batch["plates"][23]["wells"]):
        well |= {"x": 0.25 + number / 2000 + (number < 15), "y": 0.25 + number % 5 / 200}
    batch["plates"][0]["wells"][9] |= {"sample": ODD_NAME}
    batch["plates"][0]["wells"][8] |= {"x": None}
    Entry(client, run_job(client, batch), 23).change("approve")
    again = Entry(client, run_job(client, labelled(run(1, 1, seed=5, study=STUDY), plate_id="again")))
    again.override(W7=(again.load()["wells"][7]["dosage"] + 1) % 3)
    run_job(client, labelled(doubtful(), assay="waits") | {"study": STUDY})
    potato = labelled(simulated(5, ploidy=4, controls=2), assay="potato", ploidy=4)
    Entry(client, run_job(client, potato | {"study": STUDY})).change("approve")

    given = check_against_grid(client)
    assert {cell for (sample, assay), cell in given.items() if sample == "S4" or assay == "waits"} == {"?"}
    assert (given["S7", "m1"], given["S20", "m23"]) == ("?", "-") and ":" in given[ODD_NAME, "m0"]
    assert {cell.count(":") for cell in given.values()} == {0, 1, 3}
    signals = [row["genotypeMetadata"][0]["fieldValue"] for row in listed(client, f"variants/{ID}.m0/calls")]
    first = batch["plates"][0]["wells"][0]
    assert [float(value) for value in signals[0].split(",")] == pytest.approx([first["x"], first["y"]], abs=1e-4)
    assert signals[8] is None
    page = get(client, "allelematrix", variantDbId=f"{ID}.m0", dataMatrixAbbreviations="GT,FI")["result"]
    assert page["dataMatrices"][1]["dataMatrix"][0][:40] == [text or "." for text in signals]


def test_the_next_page_shows_every_change_and_only_a_changed_study_is_merged_again(client, small, monkeypatch):
    merged, merge, seen = [], library.merge_study, [calls(client, "calls", studyDbId=ID)]
    monkeypatch.setattr(library, "merge_study", lambda *arguments: merged.append(1) or merge(*arguments))

    def check(response=None):
        assert response is None or response.is_success, response.text
        expected = grid(client)
        seen.append(calls(client, "calls", 50, studyDbId=ID))
        assert seen[-1] != seen[-2] and dict.fromkeys(expected, "?") | seen[-1] == expected
        assert len(merged) == len(seen) - 1

    run_job(client, simulated(9, wells=24) | {"study": "Other"})
    assert calls(client, "calls", studyDbId=ID) == seen[0] and not merged
    check(Entry(client, small).send("reject"))
    check(client.post("/v1/mends", json={"action": "rename", "job_id": small["id"], "sample": "S7", "other": "7"}))
    check(client.post("/v1/assays", json=[{"name": "m1", "inheritance": "organelle"}]))
    check(client.post("/v1/assays", json=[{"name": "m1", "inheritance": "x"}]))
    check(client.post("/v1/samples", json=[{"sample": f"S{n}", "sex": "M"} for n in range(40)]))
    waiting = run_job(client, doubtful() | {"study": STUDY})
    check()
    check(client.delete(f"/v1/jobs/{waiting['id']}?reason=Unwanted"))
    ok(client.patch(f"/v1/jobs/{small['id']}", json={"study": "Other"}))
    assert [study["studyName"] for study in listed(client, "studies")] == ["Other"]


@on_sqlite
def test_every_route_meets_the_validators_schemas(client, small):
    if not SCHEMAS.is_dir():
        pytest.skip("needs the schemas of BrAPI's validator, in ../shared/brapi")

    def check(name, answer):
        jsonschema_rs.validate(json.loads((SCHEMAS / f"{name}.json").read_text()), answer, validate_formats=True)

    for method, service, url in every_request(client):
        if service != "token":
            answer = ok(client.request(method, url))
            kind = re.sub(r"/\{\w+}$", "", service).split("/")[-1]
            check("metadata", answer)
            if service.endswith("}"):  # The validator has no schema for a record alone.
                answer["result"].get("availableFormats", [])[1:] = []
                answer["result"] = {"data": [answer["result"]]}
            check(
                "getVariantsetsVariantsetdbidCallsResponse"
                if service.endswith("}/calls")
                else f"get{kind.title()}Response",
                answer,
            )


@on_sqlite
def test_the_ways_of_qbms_flapjack_and_snpclust(project, small):
    client = project.client(None)
    assert {"studies", "token"} < {one["service"] for one in get(client, "serverinfo")["result"]["calls"]}
    sign_in = {"username": "anyone", "password": project.key("read")}
    token = ok(client.post(ROOT + "token", json=sign_in))
    assert ok(client.post(ROOT + "token", data=sign_in)) == token
    client.headers["Authorization"] = f"Bearer {token['access_token']}"

    (program,) = listed(client, "programs", commonCropName="wheat")
    (trial,) = listed(client, "trials", programDbId=program["programDbId"])
    studies = listed(client, "studies", trialDbId=trial["trialDbId"], studyType="genotype")
    assert [(study["studyDbId"], study["studyName"]) for study in studies] == [("Other", "Other"), (ID, STUDY)]
    (variant_set,) = listed(client, "variantsets", programDbId=program["programDbId"], studyDbId=ID)
    assert (variant_set["variantCount"], variant_set["callSetCount"]) == (3, 40)
    files = {
        one["dataFormat"]: one["fileURL"] for one in get(client, f"variantsets/{ID}")["result"]["availableFormats"]
    }
    assert client.get(files["Flapjack"]).text.startswith("# fjFile = GENOTYPE\n\tm0\tm1\tm2\nS0\t")

    path = f"variantsets/{ID}/calls"
    token = get(client, path, pageSize=100)["metadata"]["pagination"]["nextPageToken"]
    last = get(client, path, pageSize=100, pageToken=token)
    assert (len(last["result"]["data"]), last["metadata"]["pagination"]["nextPageToken"]) == (20, None)
    assert search(client, "calls", variantSetDbIds=[ID], page=1, pageToken=1, pageSize=100) == last

    ids = [row["callSetDbId"] for row in listed(client, "calls", variantDbId=f"{ID}.m1", variantSetDbId=ID)]
    ids = [row["sampleDbId"] for row in search(client, "callsets", callSetDbIds=ids)["result"]["data"]]
    samples = search(client, "samples", sampleDbIds=ids)["result"]["data"]
    assert [row["sampleName"] for row in samples] == [f"S{n}" for n in range(40)]


@on_sqlite
def test_filters_and_spellings(client, small):
    def found(kind, field, **filters):
        return [row[field] for row in search(client, kind, **filters)["result"]["data"]]

    def variants(**filters):
        return [names[0] for names in found("variants", "variantNames", **filters)]

    assert variants(referenceDbIds=["3B"]) == variants(positionRanges=["3B:100-200"]) == ["m0", "m1"]
    assert variants(start=99, end=100) == variants(positionRanges=["3B:-199", "4"]) == ["m0", "m2"]
    assert variants(start=100) == ["m1"] and variants(variantDbIds=["m0"]) == []
    sites = [(one["start"], one["end"], one["referenceBases"]) for one in listed(client, f"variantsets/{ID}/variants")]
    assert sites == [(99, 100, "G"), (199, 200, "G"), (99, 100, "A")]
    check_against_grid(client)
    assert found("callsets", "callSetName", germplasmNames=["Line 1"]) == ["S1", "S2"]
    assert found("variantsets", "studyDbId", sampleNames=["SIM0001"]) == ["Other"]
    assert found("calls", "variantName", callSetDbIds=[f"{ID}.S3"], referenceDbIds=["3B"]) == ["m0", "m1"]
    for nothing in ({"programDbIds": ["9"]}, {"studyTypes": ["Yield"]}, {"plateDbIds": ["1"]}, {"page": 9}):
        assert found("calls", "callSetName", **nothing) == []
    assert set(found("calls", "genotypeValue", studyNames=[STUDY], expandHomozygotes=False)) - {"."} == {
        "A",
        "A/G",
        "G",
    }
    (warning,) = get(client, "studies", colour="red")["metadata"]["status"]
    assert "'colour'" in warning["message"]


@on_sqlite
def test_lists_run_through_every_study_however_little_is_kept(client, small, app, monkeypatch):
    monkeypatch.setattr(app.state.library.cells, "_room", 0)
    monkeypatch.setattr(genotypes, "MAX_MATRIX_CELLS", 200)
    each = [listed(client, "calls", studyDbId=study) for study in ("Other", ID)]
    assert listed(client, "calls", 17) == each[0] + each[1]
    page = get(client, "allelematrix")["result"]
    assert [(one["pageSize"], one["totalCount"]) for one in page["pagination"]] == [(3, 4), (1000, 62)]
    other, m0, _ = page["dataMatrices"][0]["dataMatrix"]
    assert set(other[22:] + m0[:22]) == {"."} and "0/1" in m0[22:]


@on_sqlite
def test_a_large_study_is_merged_in_a_child_process(client, small, monkeypatch):
    monkeypatch.setattr(scope, "LARGE_WELLS", 0)
    assert calls(client, "calls", studyDbId=ID) == grid(client)


@on_sqlite
def test_keys_and_projects_hold_and_every_error_is_a_json_string(project, other_project, client, small):
    def refusal(response, status):
        assert (response.status_code, response.headers["content-type"]) == (status, "application/json"), response.text
        assert isinstance(response.json(), str)

    nobody, stranger = project.client(None), other_project.client()
    for method, service, url in every_request(client):
        if service != "serverinfo":
            refusal(nobody.request(method, url), 401)
        if "{" in service:
            refusal(stranger.request(method, url), 404)
        elif service not in ("serverinfo", "token"):
            text = stranger.request(method, url).raise_for_status().text
            assert "Other" not in text and project.name not in text
    refusal(client.get(ROOT + "germplasm"), 404)
    refusal(client.put(ROOT + "calls"), 405)
    refusal(client.get(ROOT + "calls?page=-1"), 400)
    for body in (b"[]", b"{", b"\xff"):
        refusal(client.post(ROOT + "search/calls", content=body), 400)
    refusal(nobody.post(ROOT + "token", json={"password": "x" * 5000}), 400)
    for field in Search.model_fields.values():
        for value in (-1, 2**63, "\0:-", [[]], {"a": 1}, [{"dimension": 7}]):
            for kind in ("calls", "allelematrix"):
                response = client.post(f"{ROOT}search/{kind}", json={field.alias: value})
                assert response.status_code in (200, 400), (field.alias, value)
