"""A study's way through a server, over HTTP: in, judged, shown and out again."""

import uuid
from functools import partial

import orjson

from benchmarks.interfaces.figures import Task, cost_headings, measure_costs, print_table
from benchmarks.interfaces.simulated_files import as_text
from benchmarks.interfaces.stand import Line, Stand

EXPORTS = {"grid": "`grid`", "csv": "`csv`", "xlsx": "Excel"}


def measure(studies):
    sqlite, postgres = costs_on("sqlite", studies), costs_on("postgres", studies[-2:])
    print_table(
        [*cost_headings(studies), f"Postgres, {studies[-1].wells:,}", "Growth"],
        ([name, *sqlite[name].cells(), postgres[name].milliseconds[-1], postgres[name].growth] for name in sqlite),
    )


def costs_on(database, studies):
    with Stand(database) as stand:
        server = stand.start_server()
        upload(server, "/v1/assays", studies[0].registry)
        return measure_costs(studies, partial(tasks, server), stand.take_peak)


def tasks(server, study):
    line = Line(server)

    def get(name, path, prepare=tuple):
        return Task(name, partial(line.get, path), prepare)

    def unsettle():
        """After a change to the registry, the server must merge the study again."""
        line.post("/v1/assays", orjson.dumps([{"name": uuid.uuid4().hex}]))
        return ()

    yield Task("`/v1/score`", partial(line.post, "/v1/score", study.body))
    yield Task(
        "A job from CSV", partial(upload, server, "/v1/jobs?wait=300"), lambda: [as_text(study.another().plates())]
    )
    named = f"study={study.name}"
    line.run_job(study.body)
    upload(server, f"/v1/samples?{named}", study.sheet)
    yield get("Verdicts", f"/v1/verdicts?{named}")
    yield get("The report", f"/v1/reports?{named}")
    for format, name in EXPORTS.items():
        yield get(f"Export: {name}", f"/v1/exports?{named}&format={format}")
    yield Task("Every page of BrAPI calls", partial(page_calls, line, study.name), unsettle)
    yield get("A study's first page after a change", f"/studies/verdicts?name={study.name}", unsettle)
    yield get("Its genotypes page, afterwards", f"/studies/genotypes?name={study.name}")


def upload(server, path, table):
    answer = server.client.post(path, files={"file": ("table.csv", table)})
    assert answer.is_success and answer.json().get("status", "done") == "done", answer.text


def page_calls(line, study):
    path = f"/brapi/v2/variantsets/{study}/calls?pageSize=1000"
    for page in range(1, orjson.loads(line.get(path))["metadata"]["pagination"]["totalPages"]):
        line.get(f"{path}&page={page}")
