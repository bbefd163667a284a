from functools import partial

from orthocall.server.studies import scope
from orthocall.server.studies.screening import screen_studies
from tests.api import finished, problem, results, run_job, simulated
from tests.samples.simulated_studies import as_table, batch_of
from tests.server.studies.made_up import MARKERS, SHEET, STUDY, findings, genotypes, ok, rows, run
from tests.servers import eventually


def calls_of(result):
    fields = "sample", "call", "dosage", "genotype", "reason", "held", "provisional_call", "one_copy"
    return [[well.get(field) for field in fields] for plate in result["plates"] for well in plate["wells"]]


def test_a_study_is_judged_exported_and_reported_whole(client):
    first = run_job(client, run(0, 20, study=STUDY))
    upload = {"files": {"file": ("second.csv", as_table(run(20, 20)))}, "params": {"wait": 60}}
    second = ok(client.post("/v1/jobs", data={"study": STUDY}, **upload))
    run_job(client, simulated())
    assert ok(client.post("/v1/samples", json=SHEET)) == {"created": 2, "updated": 0, "unchanged": 0}

    assert findings(client, study=STUDY) == {"S2": ["selfed"], "S4": ["mixture"]}
    assert {row["sample"]: row["findings"] for row in rows(client, "samples", study=STUDY)}["S2"] == "selfed"
    assert {row["assay"] for row in rows(client, "consensus", study=STUDY)} == {f"m{n}" for n in range(MARKERS)}
    report = client.get("/v1/reports", params={"study": STUDY}).text
    assert f"<h1>{STUDY}</h1>" in report and "fits a self of S0" in report
    assert [job["id"] for job in ok(client.get("/v1/jobs", params={"study": STUDY}))["items"]] == [
        second["id"],
        first["id"],
    ]
    [study] = ok(client.get("/v1/studies"))["items"]
    assert (study["name"], study["jobs"], study["well_count"]) == (STUDY, 2, 44 * MARKERS)


def test_a_job_joins_and_leaves_a_study_and_keeps_it_when_scored_again(client):
    job = run_job(client, simulated())
    path = f"/v1/jobs/{job['id']}"
    problem(client.get("/v1/exports", params={"study": STUDY}), 404)
    assert ok(client.patch(path, json={"study": STUDY, "reason": "Late."}))["study"] == STUDY
    [line] = ok(client.get(f"{path}/history"))["items"]
    assert (line["action"], line["before"], line["after"]) == ("move", {"study": None}, {"study": STUDY})
    again = ok(client.post(f"{path}/rescore", params={"wait": 60}))
    assert {row["job"] for row in rows(client, "csv", study=STUDY)} == {again["id"]}
    assert ok(client.patch(f"/v1/jobs/{again['id']}", json={"study": None}))["study"] is None


def test_part_of_a_study_never_passes_for_the_whole(client):
    run_job(client, simulated() | {"study": STUDY})
    queued = ok(client.post("/v1/jobs", json=simulated(2) | {"study": STUDY}))
    assert "has not finished" in problem(client.get("/v1/exports", params={"study": STUDY}), 409)["detail"]
    ok(client.post(f"/v1/jobs/{queued['id']}/cancel"))
    assert len(rows(client, "csv", study=STUDY)) == 96
    problem(client.get("/v1/exports"), 422)
    problem(client.get("/v1/exports", params={"study": STUDY, "job": queued["id"]}), 422)


def test_a_mixture_is_held_back_on_every_route(client, service, project):
    job = run_job(client, run())
    released = partial(genotypes, client, service, project, job=job["id"])
    assert released("S4") == {} != released("S5")
    held = {
        (well["sample"], well["held"], well["genotype"])
        for plate in results(client, job)["plates"]
        for well in plate["wells"]
        if "held" in well
    }
    assert held == {("S4", "mixture", None)}
    assert calls_of(ok(client.post("/v1/score", json=run()))) == calls_of(results(client, job))
    assert any(
        plate["wells"][4]["call"] for plate in ok(client.post("/v1/score?unreleased=true", json=run()))["plates"]
    )
    calls = ok(client.get("/v1/calls", params={"sample": "S4"}))["items"]
    assert {(call["released"], call["reason"]) for call in calls} == {(False, "mixture")}
    assert any(call["provisional_call"] for call in calls)
    assert any(
        call["call"] for call in ok(client.get("/v1/calls", params={"sample": "S4", "unreleased": True}))["items"]
    )


def test_a_mixture_with_no_name_is_held_back_and_can_be_accepted(client):
    batch = run(0, 24)
    for plate in batch["plates"]:
        del plate["wells"][4]["sample"]
    job = run_job(client, batch)
    assert results(client, job)["plates"][0]["wells"][4]["held"] == "mixture"
    ok(
        client.post(
            "/v1/mends", json={"action": "accept", "job_id": job["id"], "sample": "P1:W4", "finding": "mixture"}
        )
    )
    assert any(row["call"] for row in rows(client, "csv", job=job["id"]) if row["well"] == "W4")


def test_a_mixture_is_found_across_small_jobs_and_the_earlier_ones_follow(client, service, project, receiver):
    first = run_job(client, run(0, 2, study=STUDY))
    assert "held" not in results(client, first)["plates"][0]["wells"][4]
    webhook = receiver.register(client, events=["calls.changed"])
    for marker in range(2, 26, 6):
        run_job(client, run(marker, 6, study=STUDY))
    assert genotypes(client, service, project, "S4", study=STUDY) == {}
    assert ok(client.get(f"/v1/jobs/{first['id']}/history"))["items"][0]["after"] == {"samples": "Held back mixed DNA"}
    assert first["id"] in client.get(f"/v1/webhooks/{webhook['id']}/deliveries").text
    client.delete(f"/v1/webhooks/{webhook['id']}")


def test_a_burst_of_queued_jobs_is_screened(client, worker):
    jobs = [ok(client.post("/v1/jobs", json=run(marker, 4, study=STUDY))) for marker in range(0, 24, 4)]
    first, *_ = [finished(client, job) for job in jobs]
    assert eventually(lambda: results(client, first)["plates"][0]["wells"][4].get("held")) == "mixture"


def test_a_large_study_is_screened_by_the_worker(client, service, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(scope, "LARGE_WELLS", 0)
        jobs = [run_job(client, run(marker, 4, study=STUDY)) for marker in range(0, 24, 4)]
    assert "held" not in results(client, jobs[0])["plates"][0]["wells"][4]
    screen_studies(service)
    assert results(client, jobs[0])["plates"][0]["wells"][4]["held"] == "mixture"


def test_a_sheet_is_changed_by_column_and_a_studys_own_comes_first(client):
    run_job(client, run(study=STUDY))

    def load(text, **params):
        return client.post("/v1/samples", files={"file": ("sheet.csv", text)}, params=params)

    assert ok(load("sample,mother,father,plot\nS3,S0,S9,7\nelsewhere,,,\n"))["created"] == 2
    assert ok(load("Sample;Sex;Row\nS3;female;2\n")) == {"created": 0, "updated": 1, "unchanged": 0}
    record = {"sample": "S3", "mother": "S0", "father": "S9", "sex": "F", "metadata": {"plot": "7", "Row": "2"}}
    assert ok(client.get("/v1/sample-sheet", params={"limit": 1}))["items"] == [record]
    assert findings(client, study=STUDY)["S3"] == ["parent_excluded"]
    assert not any("elsewhere" in note for note in ok(client.get("/v1/verdicts", params={"study": STUDY}))["notes"])
    ok(load("sample,mother,father\nS3,S0,S1\n", study=STUDY))
    assert "S3" not in findings(client, study=STUDY)

    assert "Line 2" in problem(load("sample,sex\nS3,2\n"), 422)["detail"]
    problem(client.post("/v1/samples", json=[{"sample": "new"}, {"sample": "new"}]), 422)
    assert len(ok(client.get("/v1/sample-sheet"))["items"]) == 2


def test_the_registry_gives_inheritance_and_traits(client):
    batch = run(0, 4)
    for number, well in enumerate(batch["plates"][3]["wells"]):
        well |= {"x": 0.25 + number / 2000 + (number < 15), "y": 0.25 + number % 5 / 200}
    record = {"name": "m3", "inheritance": "y", "trait": "Male", "favourable_allele": "present"}
    ok(client.post("/v1/assays", json=[record]))
    assert ok(client.get("/v1/assays/m3")).items() >= record.items()
    job = run_job(client, batch)
    assert [row["sex"] for row in rows(client, "samples", job=job["id"])][5:] == ["M"] * 10 + ["F"] * 25
    assert [row["Male"] for row in rows(client, "traits", job=job["id"])][:15] == ["1"] * 15
    [row] = ok(client.get("/v1/matrix", params={"sample": "S20", "assay": "m3"}))["items"]
    assert row["cells"]["m3"]["state"] == "absent"

    path = f"/v1/jobs/{job['id']}/plates/3"
    omitted = ok(client.patch(f"{path}/wells", json={"version": 1, "wells": [{"well": "W0", "omit": True}]}))
    assert (omitted["status"], omitted["wells"][20]["reason"]) == ("pass", "absent")
    edited = ok(client.patch(f"{path}/calls", json={"version": 2, "wells": [{"well": "W1", "dosage": 0}]}))
    assert edited["qc"]["call_rate"] > 0.9


def test_a_male_has_one_copy_of_x_on_every_route(client, service, project):
    def on_x(sample, **scope):
        return genotypes(client, service, project, sample, **scope).get("x")

    x = batch_of([[n % 3] for n in range(30)], plate_id="X") | {"study": STUDY}
    y = batch_of([[0 if n < 15 else float("nan")] for n in range(30)]) | {"study": STUDY}
    x["plates"][0]["assay"] = "x"
    y["plates"] += batch_of([[n % 3] for n in range(30)], first_marker=1)["plates"]
    job = run_job(client, x)
    ok(client.post("/v1/samples", json=[{"sample": name, "sex": "M"} for name in ("S1", "S2")]))
    assert on_x("S2", study=STUDY) == "G/G"
    ok(client.post("/v1/assays", json=[{"name": "x", "inheritance": "x"}, {"name": "m0", "inheritance": "y"}]))
    assert calls_of(results(client, job)) == calls_of(ok(client.post("/v1/score", json=x)))
    assert [on_x(name, study=STUDY) for name in ("S1", "S2", "S5")] == [None, "G", "G/G"]
    assert client.delete("/v1/sample-sheet", params={"sample": "S2"}).status_code == 204
    problem(client.delete("/v1/sample-sheet", params={"sample": "S2"}), 404)
    assert on_x("S2", study=STUDY) == "G/G"

    sexing = run_job(client, y)
    assert [on_x(f"S{n}", study=STUDY) for n in (3, 5, 16)] == ["A", "G", "A/G"]
    assert rows(client, "grid", job=job["id"])[5]["x"] == "G"
    [call] = ok(client.get("/v1/calls", params={"sample": "S5", "assay": "x"}))["items"]
    assert (call["call"], call["dosage"], call["ploidy"], call["auto_dosage"]) == ("Y", 1, 1, 2)
    ok(client.post(f"/v1/jobs/{sexing['id']}/plates/0/reject", json={"version": 1}))
    assert on_x("S5", study=STUDY) == "G/G"
