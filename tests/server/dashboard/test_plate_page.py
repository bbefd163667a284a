"""What the plate page is told: an edit's further effects, and the assay's other plates."""

import html
import json
import re

import pytest

from tests.api import run_job, simulated
from tests.reviewing import Entry, doubtful, labelled, stored

pytestmark = pytest.mark.parametrize("database_kind", ["sqlite"])


def effects(entry, route, **body):
    version = entry.change(route, **body)["version"]
    page = entry.client.get(entry.path.removeprefix("/v1"), params={"change": version}).text
    return json.loads(html.unescape(re.search("data-json='(.*?)'", page)[1]))["effects"]


def said(entry, route, **body):
    return " ".join(effects(entry, route, **body)["said"])


def test_an_edit_says_what_else_it_did(project):
    first = stored(project.client("review", "Day shift"), doubtful(proportions=(1, 1, 1)))
    second = Entry(project.client("review", "Night shift"), first.job)
    no_call = {"wells": [{"well": "A01", "dosage": None}]}
    assert said(first, "calls", **no_call) == ""
    assert said(second, "revert") == "It replaced what Day shift had set by hand on A01."
    assert said(first, "undo") == "The edit that was undone was by Night shift: back to automatic."
    assert said(first, "undo") == ""
    assert said(first, "clusters", clusters=[{"dosage": 0, "new_dosage": 2}, {"dosage": 2, "new_dosage": 0}]) == ""
    first.change("approve")
    merged = said(first, "clusters", clusters=[{"dosage": 1, "new_dosage": 2}])
    assert re.search("A/G and G/G are now one, called G/G.*approval was withdrawn.*held back", merged)


def test_scoring_again_names_the_other_calls_that_it_changed(client):
    entry = stored(client)
    wells = entry.load()["wells"]
    told = effects(entry, "wells", wells=[{"well": well["well"], "omit": True} for well in wells[2:]])
    assert "A01" in told["recalled"] and "→ No call: A01" in " ".join(told["said"])
    assert "Its status went from Pass to Fail." in told["said"]


def test_only_like_plates_of_the_assay_go_behind_and_only_released_calls_have_colour(client):
    entry = stored(client)

    def behind():
        others = client.get(f"{entry.path.removeprefix('/v1')}/others").json()
        return others["plates"], len(others["groups"]), sum(len(group["signals"]) for group in others["groups"])

    run_job(client, labelled(simulated(2), plate_id="2", assay="another"))
    run_job(client, labelled(simulated(3, ploidy=4), plate_id="3"))
    assert behind() == (0, 0, 0)
    other = stored(client, labelled(doubtful(4, proportions=(1, 1, 1)), plate_id="4"))
    assert behind() == (1, 1, 94)
    other.change("approve")
    assert behind()[1] >= 3
    other.change("reject")
    assert behind() == (0, 0, 0)
