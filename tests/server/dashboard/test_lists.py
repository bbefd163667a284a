"""What every list does, and the pages that are lists."""

import csv
import html
import io
import re
from datetime import UTC, datetime

import pytest

from orthocall.server.dashboard.listing import ROWS_A_PAGE
from orthocall.server.store.tables.outbox import webhooks
from tests.api import problem, run_job, simulated
from tests.server.studies.made_up import SHEET, STUDY, run

sqlite_only = pytest.mark.parametrize("database_kind", ["sqlite"])


def get(client, path, **params):
    response = client.get(path, params=params or None)
    assert response.status_code == 200, response.text
    return response.text


def downloaded(client, path, **params):
    return list(csv.DictReader(io.StringIO(get(client, path, download="true", **params).removeprefix("\ufeff"))))


def follow(client, page, rel):
    return get(client, html.unescape(re.search(rf'rel="{rel}" href="(.+?)"', page)[1]))


def samples_on(page):
    return re.findall(r'/samples\?name=[^"]+">(.+?)</a>', page)


def test_a_list_counts_pages_both_ways_and_downloads_all_that_it_shows(client):
    batch = simulated()
    batch["plates"][0]["wells"][0]["sample"] = "=SIM(1)"
    job = run_job(client, batch)["id"]
    for path in ("/samples", f"/jobs/{job}/verdicts"):
        first = get(client, path, search="sim", sort="-sample")
        second = follow(client, first, "next")
        names = samples_on(first + second)
        assert names == sorted(set(names), reverse=True) and len(names) == 94
        assert f"{ROWS_A_PAGE + 1} to 94 of 94" in second and 'rel="next"' not in second
        assert samples_on(follow(client, second, "prev")) == names[:ROWS_A_PAGE]
        assert samples_on(get(client, path, search="sim", sort="-sample", page=9)) == names[ROWS_A_PAGE:]
        rows = downloaded(client, path, search="sim", sort="-sample", page=2)
        assert [row["Sample"] for row in rows] == [*names[:-1], "'=SIM(1)"]
        assert "Nothing here matches “tube”" in get(client, path, search=" tube ")


def test_every_stored_list_sorts_by_each_heading_under_each_tab(client):
    run_job(client, simulated(plates=2, wells=24) | {"study": "trial"})
    client.put("/v1/assays/snp1", json={"chromosome": "1"})
    for path in ("/", "/plates", "/samples", "/assays", "/assays/history", "/studies"):
        links = re.findall(r'href="([^"]*\?(?:sort|show)=[^"]*)"', get(client, path))
        assert len(links) >= 3
        for link in links:
            assert "found" in get(client, html.unescape(link) + "&search=s")


@sqlite_only
def test_a_studys_pages_follow_each_change(client):
    job = run_job(client, run(markers=20, study=STUDY))["id"]
    run_job(client, run(first=20, markers=20, study=STUDY))

    def verdicts():
        return {
            row["Sample"]: row["Evidence"] for row in downloaded(client, "/studies/verdicts", name=STUDY, show="check")
        }

    assert list(verdicts()) == ["S4"]
    client.post("/v1/samples", params={"study": STUDY}, json=SHEET).raise_for_status()
    assert verdicts()["S2"].startswith("Selfed: ")
    client.post("/v1/mends", json={"action": "accept", "study": STUDY, "sample": "S2", "finding": "selfed"})
    assert list(verdicts()) == ["S4"]
    assert [row["Sample"] for row in downloaded(client, "/studies/next-steps", name=STUDY, show="extract")] == ["S4"]

    table = {row.pop("Sample"): row for row in downloaded(client, "/studies/genotypes", name=STUDY)}
    own = {row["Assay"]: row["Genotype"] for row in downloaded(client, "/samples", name="S7")}
    (merged,) = client.get("/v1/matrix", params={"sample": "S7"}).json()["items"]
    assert table["S7"] == own == {assay: cell["genotype"] or "No call" for assay, cell in merged["cells"].items()}
    assert "Held back" in table["S4"].values() and len(own) == 40
    assay = next(iter(table["S7"]))
    client.post(
        f"/v1/jobs/{job}/plates/0/reject", json={"version": client.get(f"/v1/jobs/{job}/plates/0").json()["version"]}
    )
    assert downloaded(client, "/studies/genotypes", name=STUDY, search="S7")[0][assay] == "Held back"

    assert downloaded(client, "/studies/traits", name=STUDY) == []
    client.put(f"/v1/assays/{list(own)[-1]}", json={"trait": "Rust", "favourable_allele": "Y"}).raise_for_status()
    assert downloaded(client, "/studies/traits", name=STUDY)[0]["Rust"] == "2"


@sqlite_only
def test_the_registry_and_a_sheet_load_again_as_they_were_downloaded(client):
    record = {"alleles": {"x": "A", "y": "-"}, "dyes": {"x": "FAM", "y": "HEX"}, "chromosome": "1", "position": 12345}
    record |= {"strand": "-", "reference_allele": "T", "trait": "=Rust", "favourable_allele": "A", "inheritance": "x"}
    client.put("/v1/assays/+odd", json=record).raise_for_status()
    row = {"sample": "-S 1", "individual": None, "mother": "M", "father": None, "sex": "F", "population": None}
    client.post("/v1/samples", json=[row | {"metadata": {"Plot": "7"}}])
    assert downloaded(client, "/assays/registry")[0]["A VCF still needs"] == "anchor base"
    for page, route in (("/assays/registry", "/v1/assays"), ("/samples/sheet", "/v1/samples")):
        saved = client.post(route, files={"file": get(client, page, download="true").encode()}).json()
        assert (saved["created"], saved["updated"], saved["unchanged"]) == (0, 0, 1)


@sqlite_only
def test_the_worst_assay_comes_first_and_its_page_says_why(client):
    batch = simulated(plates=3, proportions=(1, 2, 1))
    wells = batch["plates"][1]["wells"]
    for well in wells[-2:]:
        well.update(x=wells[0]["x"], y=wells[0]["y"])
    wells[1].update(x=None)
    run_job(client, batch)
    assert downloaded(client, "/assays", show="worst")[0]["Assay"] == "snp2"
    page = get(client, "/assays", name="snp2")
    assert "NTC amplified." in page and "Failed read" in page


@sqlite_only
def test_a_browser_gets_a_page_for_an_error_and_a_program_gets_json(client):
    for path in ("/nowhere", "/v1/jobs/none/report"):
        problem(client.get(path), 404)
        page = client.get(path, headers={"Accept": "text/html,*/*"})
        assert page.status_code == 404 and "Back to the jobs" in page.text


@sqlite_only
def test_a_chip_is_not_plates_and_a_sample_has_all_its_wells(client):
    wells = [{"well": f"S{n}-A01", "sample": "S", "x": None, "y": None} for n in range(501)]
    run_job(client, {"plates": [{"plate_id": "P", "assay": assay, "wells": wells} for assay in "ab"]})
    assert "2 assays on 1 chip" in get(client, "/")
    assert "1,001 to 1,002 of 1,002" in get(client, "/samples/wells", name="S", page=21)


@sqlite_only
def test_a_stopped_webhook_says_since_when(client, service):
    hook = client.post("/v1/webhooks", json={"url": "http://127.0.0.1/hook"}).json()["id"]
    with service.database.writing() as connection:
        connection.execute(webhooks.update().filter_by(id=hook).values(disabled_at=datetime(2026, 3, 1, tzinfo=UTC)))
    assert all("2026-03-01 00:00" in get(client, path) for path in ("/admin/webhooks", f"/admin/webhooks/{hook}"))
