"""A report of every entry, as one HTML file that asks nothing of any server."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from datetime import datetime
from shutil import copyfileobj
from tempfile import TemporaryFile
from types import MappingProxyType
from typing import IO, Any, NamedTuple

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined

from orthocall.plots.plot import draw_plot
from orthocall.plots.words import describe_change, name_action
from orthocall.samples.judging import judge_matrix
from orthocall.samples.matrix import CallMatrix
from orthocall.samples.screening import NO_FACTS, SampleFacts
from orthocall.schemas.assay import Assay
from orthocall.schemas.batch import Options
from orthocall.schemas.genotypes import label_dosages
from orthocall.schemas.job import Job
from orthocall.schemas.result import PlateResult, ReplicateConflict
from orthocall.schemas.review import HistoryItem
from orthocall.schemas.sample import Judgement
from orthocall.scoring.replicates import State, cells_of_samples, merge_replicates

LOW_CALL_RATE = 0.8

SECTIONS = {
    "review": "Waiting for review",
    "failed": "Failed or rejected",
    "released": "Released",
    "superseded": "Other reads",
}

_templates = Environment(
    loader=PackageLoader("orthocall.plots"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {"action": name_action, "describe_change": describe_change}
_templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False}


class Provenance(NamedTuple):
    """What an auditor asks of one job, or of one file that was scored with no server."""

    name: str
    date: datetime
    checksum: str
    engine_version: str
    options: Options
    reading: Mapping[str, object]
    """The reader's options that were given."""
    notes: Sequence[str]
    job: Job | None = None
    history: Sequence[HistoryItem] = ()


def write_report(
    jobs: Mapping[str, Iterable[PlateResult]],
    out: IO[bytes],
    title: str,
    provenance: Mapping[str, Provenance],
    *,
    assays: Mapping[str, Assay] = MappingProxyType({}),
    facts: SampleFacts = NO_FACTS,
    unreleased: bool = False,
    download: str | None = None,
) -> Judgement:
    """Walk each job's plates once, and write them with the doubtful ones first. `download` is a link to offer.

    Returns the samples' verdicts, as `judge_samples` would.
    """
    parts: Any = _templates.get_template("report.html").module
    entries: Counter[str] = Counter()
    labels: dict[str, list[Sequence[str]]] = {job: [] for job in jobs}
    tested = called = 0
    with ExitStack() as stack:
        cards = {section: stack.enter_context(TemporaryFile()) for section in SECTIONS}
        matrix = CallMatrix(assays, unreleased=unreleased, several_jobs=len(jobs) > 1, facts=facts)
        stack.callback(matrix.close)
        for job, plates in jobs.items():
            approvals = {line["plate"]: line for line in provenance[job].history if line["action"] == "approve"}
            for n, plate in enumerate(plates):
                matrix.add(job, plate)
                labels[job].append(label_dosages(plate))
                section = _section(plate)
                dosages = [well["dosage"] for well in plate["wells"] if well["role"] == "sample"]
                calls = len(dosages) - dosages.count(None)
                tested += len(dosages) if plate["current_read"] else 0
                called += calls if plate["released"] else 0
                plot = draw_plot(plate, titled=False)
                cards[section].write(
                    parts.card(entries.total(), plate, plot, len(dosages), calls, approvals.get(n)).encode()
                )
                entries[section] += 1
        sections = {section: heading for section, heading in SECTIONS.items() if entries[section]}
        out.write(parts.opening(title, sections, entries, tested, called, download).encode())
        judgement = judge_matrix(matrix)
        out.write(_templates.get_template("samples.html").render(judgement).encode())
        out.write(parts.batch_qc(_weak_samples(matrix), LOW_CALL_RATE, list(_conflicts(matrix))).encode())
        for section, heading in sections.items():
            out.write(parts.section_opening(section, heading, entries[section]).encode())
            cards[section].seek(0)
            copyfileobj(cards[section], out)
            out.write(parts.section_closing().encode())
        out.write(_templates.get_template("record.html").render(provenance=provenance, labels=labels).encode())
        out.write(parts.closing().encode())
    return judgement


def _weak_samples(matrix: CallMatrix) -> list[tuple[float, str, int]]:
    """Each one's call rate, name and wells, worst first."""
    tested, failed = np.zeros((2, len(matrix.samples)), dtype=int)
    for marker in matrix.markers:
        wells = matrix.wells(marker, unreleased=True)
        np.add.at(tested, wells["sample"], 1)
        np.add.at(failed, wells["sample"], wells["state"] == State.NO_CALL.value)
    rates = zip((1 - failed / tested).tolist(), matrix.samples, tested.tolist(), strict=True)
    return sorted(sample for sample in rates if round(sample[0], 9) < LOW_CALL_RATE)


def _conflicts(matrix: CallMatrix) -> Iterator[ReplicateConflict]:
    names = list(matrix.samples)
    for marker in matrix.markers:
        cells = merge_replicates(wells := matrix.wells(marker, unreleased=True))
        if disputed := cells["sample"][cells["state"] == State.CONFLICT.value].tolist():
            calls = np.sort(wells[wells["state"] == State.CALLED.value], order=["sample", "dosage"])
            for sample in disputed:
                dosages = cells_of_samples(calls, sample, 1)["dosage"].tolist()
                yield {"sample": names[sample], "assay": marker.name, "dosages": dosages}


def _section(plate: PlateResult) -> str:
    if not plate["current_read"]:
        return "superseded"
    if plate["released"]:
        return "released"
    return "failed" if plate["status"] == "fail" or plate.get("review") == "rejected" else "review"
