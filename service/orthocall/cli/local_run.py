"""The work of `orthocall score`: read each file, score it as the server would score a job, and write the calls."""

import hashlib
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import IO, cast

import orjson
from numba.core import event

from orthocall.cli.summary import SampleTally, Tally
from orthocall.cli.terminal import reporting_errors, say
from orthocall.formats.assay_table import parse_assay_table
from orthocall.formats.readers.files import read_file
from orthocall.formats.readers.frame import quoted
from orthocall.formats.readers.options import ReadOptions, as_form
from orthocall.formats.readers.sheets import MAX_FILE_BYTES
from orthocall.formats.reference_file import choose_references, read_references
from orthocall.formats.sample_sheet import parse_sample_sheet
from orthocall.formats.writers import FormatName, Rewalkable, write_export
from orthocall.samples.judging import judge_matrix
from orthocall.samples.matrix import filled_matrix
from orthocall.samples.screening import NO_FACTS, SampleFacts, accept_all
from orthocall.samples.shelf import Shelf
from orthocall.samples.wells import screen_plate
from orthocall.schemas.assay import Assay, Reference
from orthocall.schemas.batch import Batch, Options
from orthocall.schemas.contents import describe_contents
from orthocall.schemas.release import settle_release
from orthocall.schemas.result import PlateResult
from orthocall.schemas.sample import Judgement
from orthocall.scoring import ScoredBatch, score_batch
from orthocall.scoring.reads import compare_files
from orthocall.scoring.settings import DEFAULT_OPTIONS
from orthocall.version import VERSION


class LocalRun:
    def __init__(self, assay_table: Path | None, references: Sequence[Path], show: Callable[[str], None]) -> None:
        self.notes: list[str] = []
        self._show = show
        self._batches = Shelf(self._score)
        self._layouts: dict[str, str] = {}
        self._sources: dict[str, tuple[str, Options, list[str]]] = {}
        self._reading = ReadOptions()
        self._sizes: dict[str, int] = {}
        self._contents: dict[str, str] = {}
        self._tallies: dict[str, Tally] = {}
        self._assays: dict[str, Assay] = {}
        self._references: list[Reference] = []
        self._current: dict[str, list[bool]] = {}
        self._facts = NO_FACTS
        self._compile_notice = CompileNotice()
        self._samples = SampleTally()
        if assay_table:
            with reporting_errors(assay_table):
                self._assays, ignored = parse_assay_table(_contents(assay_table))
            if ignored:
                self.notes.append(f"{assay_table}: these columns were not read: {quoted(ignored)}.")
        for path in references:
            with reporting_errors(path):
                self._references += read_references(_contents(path))

    def describe_samples(self, sheet: Path | None, accepted: Sequence[str]) -> None:
        with reporting_errors(sheet):
            self._facts = SampleFacts(parse_sample_sheet(_contents(sheet)) if sheet else {}, accept_all(accepted))

    def read(self, files: Sequence[Path], reading: ReadOptions, scoring: Options) -> None:
        """All of them before any is scored, so that a bad one costs no time and leaves no output."""
        assays: list[str] = []
        self._reading = reading
        for path in dict.fromkeys(files):
            self._show(f"Reading {path}")
            self._batches.make_room()
            with reporting_errors(path):
                name = "" if str(path) == "-" else _as_text(path.name)
                data = _contents(path)
                batch, layout, notes = read_file(data, name, reading, {"options": scoring} if scoring else {})
            key = _as_text(str(path))
            self._batches[key], self._layouts[key], self._sizes[key] = batch, layout, len(batch["plates"])
            self._contents[key] = describe_contents(batch)
            self.notes += [f"{path}: {note}" if len(files) > 1 else note for note in notes]
            self._sources[key] = hashlib.sha256(data).hexdigest(), DEFAULT_OPTIONS | batch.get("options", {}), notes
            assays += [plate["assay"] for plate in batch["plates"]]
            del batch, data  # So that the next is not read beside it.
        if self._assays and (absent := [assay for assay in assays if assay not in self._assays]):
            self.notes.append(f"The table of assays has no row for {quoted(absent)}.")
        if len(self._batches) > 1:
            self._current, notes = compare_files(self._batches)
            self.notes += notes

    def write(
        self, format: str, out: IO[bytes], title: str | None = None, judge: bool = False, **choices: bool
    ) -> None:
        """With `judge` the samples are judged for the summary, whatever the format."""
        if format == "batch":
            out.writelines(orjson.dumps(batch) + b"\n" for batch in self._batches.values())
            return
        self._batches.score_all()
        jobs = {name: Rewalkable(partial(self._plates, name)) for name in self._batches}
        # A lone file has no name in the output, so that a file and its JSON give the same bytes.
        named = jobs if len(jobs) > 1 else {"": next(iter(jobs.values()))}
        unreleased = choices.get("unreleased", False)
        if format == "json":
            self._write_results(jobs, out, unreleased)
        elif format == "html":
            self._take(self._write_report(jobs, out, title, unreleased))
        else:
            watch = self._samples.take if judge or self._facts.sheet else None
            written = write_export(
                cast(FormatName, format),
                named,
                out,
                assays=self._assays,
                facts=self._facts,
                watch_verdicts=watch,
                **choices,
            )
            self.notes += written["notes"]

    def summary(self) -> Iterator[str]:
        for name, tally in self._tallies.items():
            yield from tally.lines(f"{name} ({self._layouts[name]})", self._contents[name])
        if self._samples.doubtful or self._facts.sheet:
            yield from self._samples.lines()

    def flag_notes(self) -> Iterator[str]:
        for tally in self._tallies.values():
            yield from tally.note_lines()

    def all_passed(self) -> bool:
        """Samples count only where a sheet was given."""
        has_doubtful_samples = self._facts.sheet and self._samples.doubtful
        return not (has_doubtful_samples or any(tally.doubtful for tally in self._tallies.values()))

    def _write_results(self, jobs: Mapping[str, Rewalkable], out: IO[bytes], unreleased: bool) -> None:
        with filled_matrix(jobs, self._assays, self._facts, unreleased) as matrix:
            for name, plates in jobs.items():
                summary = self._batches.scored(name).summary
                screened = [screen_plate(matrix, name, plate) for plate in plates]
                out.write(orjson.dumps({**summary, "plates": screened}) + b"\n")
                if conflicts := len(summary["qc"]["replicate_conflicts"]):
                    self.notes.append(f"{name}: Samples and assays whose replicates disagree: {conflicts:,}.")
            if self._facts.sheet or matrix.held_names:
                self._take(judge_matrix(matrix))

    def _write_report(
        self, jobs: Mapping[str, Rewalkable], out: IO[bytes], title: str | None, unreleased: bool
    ) -> Judgement:
        from orthocall.plots.report import Provenance, write_report

        reading: dict[str, object] = {
            name: ", ".join(values) for name, values in as_form(self._reading).items() if values
        }
        if self._reading.plate_map is not None:
            reading["plate_map"] = f"SHA-256 {hashlib.sha256(self._reading.plate_map).hexdigest()}"
        provenance = {
            name: Provenance(Path(name).name, datetime.now(UTC), checksum, VERSION, options, reading, notes)
            for name, (checksum, options, notes) in self._sources.items()
        }
        title = title or ", ".join(source.name for source in provenance.values())
        return write_report(jobs, out, title, provenance, assays=self._assays, facts=self._facts, unreleased=unreleased)

    def _take(self, judgement: Judgement) -> None:
        self._samples.take(judgement["samples"])
        self.notes += [note for note in judgement["notes"] if self._facts.sheet and note not in self.notes]

    def _score(self, batch: Batch) -> ScoredBatch:
        self._show("Scoring")
        with event.install_listener("numba:compile", self._compile_notice):
            return score_batch(batch, self._assays, choose_references(self._references, batch.get("options", {})))

    def _plates(self, name: str) -> Iterator[PlateResult]:
        tally = self._tallies[name] = Tally()
        for number, plate in enumerate(self._batches.scored(name).plates(), 1):
            self._show(f"Writing {name}: plate {number:,} of {self._sizes[name]:,}")
            if self._current and not self._current[name][number - 1]:
                plate["current_read"] = False
                settle_release(plate)
            tally.add(plate)
            yield plate
        unused = f"No assay memory matches the assay, alleles, ploidy and instrument of any plate of {name}."
        if self._references and not tally.with_reference and unused not in self.notes:
            self.notes.append(unused)


class CompileNotice(event.Listener):  # type: ignore[misc]
    """numba sends this event only when its cache has nothing to load."""

    said = False

    def on_start(self, _: object) -> None:
        if not self.said:
            self.said = True
            say("Compiling the engine for this machine. It takes up to a minute, on the first run only.")

    def on_end(self, _: object) -> None:
        pass


def _contents(path: Path) -> bytes:
    """One byte past the limit is enough to be refused."""
    if str(path) == "-":
        return sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    with path.open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)


def _as_text(name: str) -> str:
    """A file's name need not be valid Unicode."""
    return name.encode(errors="replace").decode()
