"""Codes and figures as a person would say them. These are the templates' filters."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import PurePath
from typing import Any, NamedTuple
from urllib.parse import quote

from markupsafe import Markup, escape

from orthocall.plots.plot import describe_entry
from orthocall.plots.words import describe_change, in_words, name_action
from orthocall.schemas.contents import counted
from orthocall.schemas.genotypes import label_dosages
from orthocall.schemas.result import PlateSummary


class Standing(NamedTuple):
    label: str
    tone: str  # a class in base.css


def standing(plate: Mapping[str, Any]) -> Standing:
    """An entry's status, review and read in one word. It takes an entry, a read or a listed call."""
    status = plate.get("status") or plate["plate_status"]
    if not plate["current_read"]:
        return Standing("Other read", "note")
    if plate["review"] in ("approved", "rejected"):
        return Standing(in_words(plate["review"]), "pass" if plate["released"] else "fail")
    if status == "fail":
        return Standing("Failed", "fail")
    if plate["review"] == "pending":
        return Standing("To review", "review")
    return Standing("Passed", "pass")


def identify_plate(job_id: str, n: int, plate: PlateSummary) -> dict[str, object]:
    """What a script needs to decide on a plate, and to say what that did."""
    standing = {"version": plate["version"], "review": plate["review"], "released": plate["released"]}
    return {"job": job_id, "n": n, "name": describe_entry(plate), **standing}


class Genotype(NamedTuple):
    """A sample's merged calls for one assay."""

    state: str
    spelt: str | None
    dosage: int | None
    ploidy: int

    def __str__(self) -> str:
        return self.spelt or _STATES[self.state]


_JOB_ID = re.compile(r"(Plate (?P<n>[0-9]{1,9}) of job )?(?P<job>[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})")
_EVENTS = {
    "job.finished": "A job is scored",
    "job.failed": "A job fails",
    "job.cancelled": "A job is cancelled",
    "calls.changed": "Released calls change",
    "ping": "A test",
}
_STATES = {"not_released": "Held back", "absent": "Absent", "no_call": "No call", "conflict": "Replicates disagree"}


def job_name(job: Mapping[str, Any]) -> str:
    return job["external_id"] or job["file_name"] or f"Job {job['id'][:8]}"


def link_jobs(text: str, url: Callable[[str], str]) -> Markup:
    """The service's own reasons name jobs by their ids, and count plates from 0, where pages count from 1."""

    def link(found: re.Match[str]) -> str:
        job, n = found["job"], found["n"]
        path = f"/jobs/{job}/plates/{n}" if n else f"/jobs/{job}"
        name = f"Plate {int(n) + 1} of job {job[:8]}" if n else job[:8]
        return Markup('<a href="{}">{}</a>').format(url(path), name)

    return Markup(_JOB_ID.sub(link, escape(text)))


def percent(share: float | None, places: int = 1) -> str:
    """Anything short of all stays short of 100%."""
    return (
        "\N{EN DASH}" if share is None else f"{share if share >= 1 else min(share, 1 - 0.01 / 10**places):.{places}%}"
    )


FILTERS = {
    "action": name_action,
    "counted": counted,
    "describe_change": describe_change,
    "event": lambda event: _EVENTS.get(event, event),
    "figure": lambda value, form=".1f": "\N{EN DASH}" if value is None else format(value, form),
    "file_stem": lambda job: job["external_id"] or PurePath(job_name(job)).stem,
    "genotypes": label_dosages,
    "identity": lambda plate: identify_plate(plate["job_id"], plate["n"], plate),
    "in_words": in_words,
    "job_name": job_name,
    "link_jobs": link_jobs,
    "number": "{:,}".format,
    "number_keys": lambda rows: {key for row in rows for key, cell in row.items() if type(cell) in (int, float)},
    "percent": percent,
    "quoted": partial(quote, safe=""),
    "standing": standing,
}
