"""Paging a study out through BrAPI, against its grid export; and the change feed, against a list of plates.

Times are CPU seconds of the caller, the server and the database together.
"""

import uuid
from functools import partial

import orjson

from benchmarks.interfaces.figures import Figure, take_turns
from benchmarks.interfaces.stand import Line

TARGET = 3
STUDY = "benchmark"


def measure(inputs, stand):
    line, in_turns = Line(stand.start_server()), partial(take_turns, clock=stand.cpu_seconds)
    for one in inputs:
        study = f"{STUDY}{one.wells}"
        line.run_job(orjson.dumps(one.batch() | {"study": study}))
        ways = {
            "BrAPI calls, pages of 1,000": partial(page_calls, line, study, 1000),
            "BrAPI calls, pages of 10,000": partial(page_calls, line, study, 10_000),
            "BrAPI allele matrix": partial(page_matrix, line, study),
        }
        grid = partial(line.get, f"/v1/exports?format=grid&study={study}")
        grid()
        turns = [work for way in ways.values() for work in (partial(unsettle, line), way)]
        floor, *times = in_turns(grid, *turns, fewest=one.fewest_turns)
        for name, ours in zip(ways, times[1::2], strict=True):
            yield Figure(name, one.wells, ours, floor, TARGET)
        pages = (partial(line.get, f"/v1/{name}?limit=1000") for name in ("changes", "plates"))
        yield Figure("changes, first 1,000", one.wells, *in_turns(*pages))
        nothing_new = partial(line.get, f"/v1/changes?cursor={follow(line)}")
        yield Figure("changes, none new", one.wells, *in_turns(nothing_new, partial(line.get, "/v1/sign-off")))


def unsettle(line):
    """After a change to the registry the server must merge the study again, so each turn pays for that."""
    line.post("/v1/assays", orjson.dumps([{"name": uuid.uuid4().hex}]))


def page_calls(line, study, size):
    """Only the first page is parsed, as the grid is not."""
    path = f"/brapi/v2/variantsets/{study}/calls?pageSize={size}"
    for page in range(1, orjson.loads(line.get(path))["metadata"]["pagination"]["totalPages"]):
        line.get(f"{path}&page={page}")


def page_matrix(line, study):
    path = f"/brapi/v2/allelematrix?variantSetDbId={study}"
    variants, call_sets = orjson.loads(line.get(path))["result"]["pagination"]
    assert variants["totalPages"] == 1
    for page in range(1, call_sets["totalPages"]):
        line.get(f"{path}&dimensionCallSetPage={page}")


def follow(line):
    page = {"items": True, "next_cursor": ""}
    while page["items"]:
        page = orjson.loads(line.get(f"/v1/changes?limit=1000&cursor={page['next_cursor']}"))
    return page["next_cursor"]
