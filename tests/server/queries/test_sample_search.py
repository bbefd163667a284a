from tests.api import results, run_job, simulated
from tests.server.queries.lab import listed, plate


def test_a_sample_is_found_by_a_part_of_its_name_or_alias(client, other_project):
    batch = simulated(wells=24)
    wells = batch["plates"][0]["wells"]
    for well in wells[1], wells[12]:
        well["alias"] = "Ségou 50% (parent)"
    job = run_job(client, batch)

    def found(text, asker=client):
        return [(one["sample"], one["aliases"]) for one in listed(asker, "/v1/samples", search=text, limit=1)]

    assert found(" SÉGOU 50% ") == [(well["sample"], ["Ségou 50% (parent)"]) for well in (wells[1], wells[12])]
    assert found("im0003") == [("SIM0003", [])]
    assert found("_") == found("égou", other_project.client()) == []
    assert results(client, job)["plates"][0]["wells"][1]["alias"] == "Ségou 50% (parent)"
    assert "Ségou 50% (parent)" in client.get(f"/v1/jobs/{job['id']}/export").text
    client.delete(f"/v1/jobs/{job['id']}", params={"reason": "Unwanted"})
    assert found("égou") == []


def test_every_list_is_searched_in_any_case_and_spacing(client):
    names = ["Line 1", "Line 21", "ΟΔΟΣ_7", "a\\b%", "小麦 9İ"]
    for seed, name in enumerate(names):
        made = plate(seed, f"p {name}", f"a {name}", prefix=f"s {name}~")
        run_job(client, {"plates": [made], "external_id": f"j {name}", "study": f"t {name}"})
    client.post("/v1/assays", json=[{"name": f"a {name}"} for name in names]).raise_for_status()
    lists = {"samples": "sample", "plates": "plate_id", "totals": "assay", "jobs": "external_id"}
    searches = {
        " lINE   1 ": [0],
        "li ne 2": [1],
        "οδος_": [2],
        "οδοσ": [2],
        "\\B%": [3],
        "麦9": [],
        "麦 9İ": [4],
        "l_ne": [],
    }
    for path, key in (lists | {"studies": "name", "assays": "name"}).items():
        for text, wanted in searches.items():
            found = {item[key][2:].partition("~")[0] for item in listed(client, f"/v1/{path}", search=text)}
            assert found == {names[number] for number in wanted}, (path, text)
    assert [job["external_id"] for job in listed(client, "/v1/jobs", search="P line 2")] == ["j Line 21"]


def test_a_samples_figures_follow_new_reads_renamings_and_deletions(client):
    def send(read, dead):
        plates = [plate(seed, "P", f"snp{seed}", wells=48, read=read) for seed in (1, 2)]
        for made in plates:
            made["wells"][dead].update(x=None, y=None)
        return run_job(client, {"plates": plates})["id"]

    def failed():
        return [(one["sample"], one["tested"], one["call_rate"]) for one in listed(client, "/v1/samples", failed=True)]

    first = send(1, 0)
    assert failed() == [("SIM0001", 2, 0)]
    second = send(2, 1)
    assert failed() == [("SIM0002", 2, 0)]
    mend = client.post("/v1/mends", json={"action": "rename", "job_id": second, "sample": "SIM0002", "other": "New"})
    assert failed() == [("New", 2, 0)]
    client.post(f"/v1/mends/{mend.json()['id']}/undo").raise_for_status()
    assert failed() == [("SIM0002", 2, 0)] and listed(client, "/v1/samples", search="new") == []
    client.delete(f"/v1/jobs/{second}", params={"reason": "Unwanted"})
    assert failed() == [("SIM0001", 2, 0)]
    client.delete(f"/v1/jobs/{first}", params={"reason": "Unwanted"})
    assert listed(client, "/v1/samples") == []
