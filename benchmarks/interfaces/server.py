"""A study's way through a server, over HTTP: in, judged, mended, shown and out again."""

import uuid
from functools import partial

import orjson

from benchmarks.interfaces.figures import Task, print_growth
from benchmarks.interfaces.simulated_files import as_text
from benchmarks.interfaces.stand import Line
from orthocall.formats.writers import FORMATS

STUDY_PAGES = ("verdicts", "genotypes", "next-steps", "lines", "traits", "error-rates", "sheet", "mends")


def measure(studies, stand):
    server = stand.start_server()
    upload(server, "/v1/assays", studies[0].registry)
    print_growth(studies, partial(tasks, server), stand.take_peak)


def tasks(server, study):
    line = Line(server)

    def get(name, path, prepare=tuple):
        return Task(name, partial(line.get, path), prepare)

    def unsettle():
        """After a change to the registry, the server must merge the study again."""
        line.post("/v1/assays", orjson.dumps([{"name": uuid.uuid4().hex}]))
        return ()

    def rename_and_undo():
        mend = {"action": "rename", "job_id": job, "sample": study.samples[5], "other": "renamed"}
        made = server.client.post("/v1/mends", json=mend).raise_for_status().json()
        server.client.post(f"/v1/mends/{made['id']}/undo", json={}).raise_for_status()

    yield Task("score", partial(line.post, "/v1/score", study.body))
    yield Task("job from JSON", line.run_job, lambda: [study.another().body])
    yield Task("job from CSV", partial(upload, server, "/v1/jobs?wait=300"), lambda: [as_text(study.another())])
    job, named = line.run_job(study.body), f"study={study.name}"
    yield Task("sample sheet", partial(upload, server, f"/v1/samples?{named}", study.sheet))
    yield get("results", f"/v1/jobs/{job}/results")
    yield get("verdicts", f"/v1/verdicts?{named}")
    yield get("report", f"/v1/reports?{named}")
    for name in FORMATS:
        yield get(f"export {name}", f"/v1/exports?{named}&format={name}")
    yield Task("BrAPI calls, every page", partial(page_calls, line, study.name), unsettle)
    yield Task("BrAPI allele matrix, every page", partial(page_matrix, line, study.name), unsettle)
    yield Task("change feed, from its start", partial(follow_changes, line))
    yield get("search", f"/search?search={study.samples[5]}")
    yield get("job's page", f"/jobs/{job}")
    yield get("plate's page", f"/jobs/{job}/plates/0")
    yield get("study's page, first after a change", f"/studies/verdicts?name={study.name}", unsettle)
    for page in STUDY_PAGES:
        yield get(f"study's page: {page}", f"/studies/{page}?name={study.name}")
    yield Task("rename a sample, and undo it", rename_and_undo)


def upload(server, path, table):
    answer = server.client.post(path, files={"file": ("table.csv", table)})
    assert answer.is_success and answer.json().get("status", "done") == "done", answer.text


def page_calls(line, study):
    path = f"/brapi/v2/variantsets/{study}/calls?pageSize=1000"
    for page in range(1, orjson.loads(line.get(path))["metadata"]["pagination"]["totalPages"]):
        line.get(f"{path}&page={page}")


def page_matrix(line, study):
    path = f"/brapi/v2/allelematrix?variantSetDbId={study}"
    variants, call_sets = orjson.loads(line.get(path))["result"]["pagination"]
    assert variants["totalPages"] == 1
    for page in range(1, call_sets["totalPages"]):
        line.get(f"{path}&dimensionCallSetPage={page}")


def follow_changes(line):
    page = {"items": True, "next_cursor": ""}
    while page["items"]:
        page = orjson.loads(line.get(f"/v1/changes?limit=1000&cursor={page['next_cursor']}"))
