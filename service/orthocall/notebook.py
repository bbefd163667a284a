"""`orthocall.score`: one plate's arrays in, arrays of calls out. `orthocall.judge`: files in, verdicts out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import compress
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from orthocall.errors import InputError
from orthocall.formats.assay_table import parse_assay_table
from orthocall.formats.readers.files import read_file
from orthocall.formats.readers.options import ReadOptions
from orthocall.formats.reference_file import choose_references
from orthocall.formats.sample_sheet import parse_sample_sheet
from orthocall.samples.judging import judge_samples
from orthocall.samples.screening import SampleFacts, accept_all
from orthocall.samples.shelf import Shelf
from orthocall.schemas.batch import Options
from orthocall.schemas.result import Flag, PlateResult, Status
from orthocall.schemas.sample import Judgement
from orthocall.schemas.validation import validate_batch
from orthocall.scoring import score_batch
from orthocall.scoring.reads import compare_files


@dataclass(frozen=True, repr=False)
class Calls:
    """One value a well, in the order given. `plate` is the whole result, and its `wells` make a data frame."""

    plate: PlateResult

    @property
    def status(self) -> Status:
        return self.plate["status"]

    @property
    def flags(self) -> list[Flag]:
        return self.plate["flags"]

    @property
    def dosage(self) -> NDArray[np.float64]:
        """Copies of the Y allele; NaN where there is no call."""
        return np.array([well["dosage"] for well in self.plate["wells"]], dtype=float)

    @property
    def confidence(self) -> NDArray[np.float64]:
        return np.array([well["confidence"] for well in self.plate["wells"]], dtype=float)

    @property
    def call(self) -> list[str | None]:
        return [well["call"] for well in self.plate["wells"]]

    @property
    def genotype(self) -> list[str | None]:
        return [well["genotype"] for well in self.plate["wells"]]

    @property
    def reason(self) -> list[str | None]:
        return [well["reason"] for well in self.plate["wells"]]

    def __repr__(self) -> str:
        qc, flags = self.plate["qc"], "".join(f", {flag['code']}" for flag in self.flags)
        return f"<Calls: {self.status}, {qc['called']} of {qc['samples']} samples called{flags}>"

    def _repr_svg_(self) -> str:
        """A notebook shows the cluster plot."""
        from orthocall.plots.plot import draw_plot

        return draw_plot(self.plate)


def score(
    x: ArrayLike,
    y: ArrayLike,
    *,
    roles: Iterable[str | None] | None = None,
    samples: Iterable[object] | None = None,
    wells: Iterable[object] | None = None,
    rox: ArrayLike | None = None,
    expected_dosages: ArrayLike | None = None,
    alleles: tuple[str, str] | None = None,
    **options: Unpack[Options],
) -> Calls:
    """Score one assay on one plate. NaN is a failed read. Other keywords, such as `ploidy`, are a batch's options."""
    columns: dict[str, list[Any]] = {"x": _numbers("x", x), "y": _numbers("y", y)}
    size = len(columns["x"])
    columns["well"] = _texts(range(1, size + 1) if wells is None else wells)
    if roles is not None:
        columns["role"] = [role or "sample" for role in _texts(roles)]
    if samples is not None:
        columns["sample"] = _texts(samples)
    if rox is not None:
        columns["rox"] = _numbers("rox", rox)
    if expected_dosages is not None:
        dosages = _numbers("expected_dosages", expected_dosages)
        columns["expected_dosage"] = [int(d) if d is not None and d.is_integer() else d for d in dosages]
    for name, column in columns.items():
        if len(column) != size:
            raise InputError(f"x has {size} values, but {name} has {len(column)}.")
    plate: dict[str, Any] = {"plate_id": "plate", "assay": "assay", "made_up": ["plate_id", "assay"]}
    plate["wells"] = [dict(zip(columns, well, strict=True)) for well in zip(*columns.values(), strict=True)]
    if alleles is not None:
        plate["alleles"] = {"x": alleles[0], "y": alleles[1]}
    plain = {name: value.item() if isinstance(value, np.generic) else value for name, value in options.items()}
    batch = validate_batch({"plates": [plate], "options": plain})
    references = choose_references((), batch["options"])  # There are none here, so this refuses a version.
    return Calls(next(score_batch(batch, references=references).plates()))


def judge(
    *files: str | PathLike[str],
    samples: str | PathLike[str] | None = None,
    assays: str | PathLike[str] | None = None,
    accept: Iterable[str] = (),
    unreleased: bool = False,
    reading: ReadOptions | None = None,
    **options: Unpack[Options],
) -> Judgement:
    """Score the files as one study, and judge its samples. `samples` is the sample sheet, and `assays` the registry."""
    registry = parse_assay_table(Path(assays).read_bytes()).assays if assays else {}
    facts = SampleFacts(parse_sample_sheet(Path(samples).read_bytes()) if samples else {}, accept_all(accept))
    labels: Any = {"options": options} if options else {}
    batches = Shelf(partial(score_batch, assays=registry))
    for path in map(Path, files):
        batches.make_room()
        batches[str(path)] = read_file(path.read_bytes(), path.name, reading or ReadOptions(), labels).batch
    current, _ = compare_files(batches)

    def current_plates(name: str) -> Iterator[PlateResult]:
        yield from compress(batches.scored(name).plates(), current[name])

    jobs = {name: current_plates(name) for name in batches}
    return judge_samples(jobs, registry, facts, unreleased=unreleased)


def _numbers(name: str, values: ArrayLike) -> list[float | None]:
    try:
        array: NDArray[np.float64] = np.ma.asarray(values, dtype=float).filled(np.nan)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must be numbers: {error}") from None
    if array.ndim != 1:
        raise InputError(f"{name} must have one dimension, and has the shape {array.shape}.")
    return [value if value == value else None for value in array.tolist()]


def _texts(values: Iterable[object]) -> list[str | None]:
    """A data frame's NaN or NA is a blank."""
    return [
        str(value) if isinstance(value, str) or str(value) not in ("None", "nan", "<NA>") else None for value in values
    ]
