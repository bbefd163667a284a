"""A report of every entry, as one HTML file that asks nothing of any server."""

from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from orthocall.plots.plot import draw_plot
from orthocall.schemas.result import PlateResult, ResultSummary
from orthocall.schemas.sample import Judgement

LOW_CALL_RATE = 0.8
LONGEST_LIST = 200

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


def write_report(
    plates: Iterable[PlateResult],
    out: IO[bytes],
    title: str,
    summary: ResultSummary | None = None,
    *,
    judgement: Judgement | None = None,
) -> None:
    """Walk the plates once, and write them with the doubtful ones first. `summary` adds the batch's own QC."""
    parts: Any = _templates.get_template("report.html").module
    entries: Counter[str] = Counter()
    tested = called = 0
    with ExitStack() as stack:
        cards = {section: stack.enter_context(TemporaryFile()) for section in SECTIONS}
        for number, plate in enumerate(plates):
            section = _section(plate)
            dosages = [well["dosage"] for well in plate["wells"] if well["role"] == "sample"]
            calls = len(dosages) - dosages.count(None)
            entries[section] += 1
            tested += len(dosages) if plate["current_read"] else 0
            called += calls if plate["released"] else 0
            card = parts.card(number, plate, draw_plot(plate, titled=False), len(dosages), calls)
            cards[section].write(card.encode())
        sections = {section: heading for section, heading in SECTIONS.items() if entries[section]}
        out.write(parts.opening(title, sections, entries, tested, called, summary).encode())
        if judgement:
            out.write(_templates.get_template("samples.html").render(judgement, longest=LONGEST_LIST).encode())
        if summary:
            weak = sorted(
                (sample for sample in summary["qc"]["samples"] if sample["call_rate"] < LOW_CALL_RATE),
                key=lambda sample: sample["call_rate"],
            )
            out.write(parts.batch_qc(weak, LOW_CALL_RATE, summary["qc"]["replicate_conflicts"], LONGEST_LIST).encode())
        for section, heading in sections.items():
            out.write(parts.section_opening(section, heading, entries[section]).encode())
            cards[section].seek(0)
            copyfileobj(cards[section], out)
            out.write(parts.section_closing().encode())
        out.write(parts.closing().encode())


def _section(plate: PlateResult) -> str:
    if not plate["current_read"]:
        return "superseded"
    if plate["released"]:
        return "released"
    return "failed" if plate["status"] == "fail" or plate.get("review") == "rejected" else "review"
