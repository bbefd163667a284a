"""Scores a batch, or one entry again in the context that its batch gave it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any, cast

from orthocall.engine.classic import call_classic
from orthocall.engine.robust import call_robust
from orthocall.schemas.assay import Assay, Reference, ReferenceKey
from orthocall.schemas.batch import Batch, Options, Plate
from orthocall.schemas.result import PlateResult, Result, ResultSummary
from orthocall.schemas.wells import find_likely_blanks
from orthocall.scoring.arrays import to_arrays
from orthocall.scoring.checks import check_labels
from orthocall.scoring.contexts import StoredContext, restore_context, store_contexts
from orthocall.scoring.inheritance import apply_inheritance, hide_absences, working_samples
from orthocall.scoring.layout_flags import layout_flags
from orthocall.scoring.plates import add_details, figures_by_entry, summarise_plate, well_results
from orthocall.scoring.reads import rank_reads
from orthocall.scoring.samples import SampleWells, batch_qc, gather_wells
from orthocall.scoring.settings import DEFAULT_OPTIONS, EntrySettings, Memories, key_of, settings_for
from orthocall.version import VERSION

_NOTHING: Mapping[Any, Any] = MappingProxyType({})


class ScoredBatch:
    """A scored batch. Its wells' results are built an entry at a time, so that a large one can be streamed."""

    def __init__(
        self,
        batch: Batch,
        settings: Sequence[EntrySettings],
        references: Sequence[Reference | None],
        context: StoredContext | None = None,
    ) -> None:
        self._batch, self._settings = batch, settings
        self._options = options = DEFAULT_OPTIONS | batch.get("options", {})
        is_classic = options["method"] == "classic"
        if is_classic:
            references = [None] * len(references)
        plates = hide_absences(batch["plates"], settings)
        self._arrays = wells, entries, _ = to_arrays(plates, settings, references)
        if is_classic:
            origin = options.get("origin", {"x": 0.0, "y": 0.0})
            lines = options.get("clusters")
            self._outcome = call_classic(wells, entries, options["min_confidence"], lines, (origin["x"], origin["y"]))
        else:
            restored = restore_context(self._arrays, context) if context else None
            self._outcome = call_robust(wells, entries, float(options["min_confidence"]), options["details"], restored)
        self._plates = [
            summarise_plate(plate, setting, figures, is_classic, reference["version"] if reference else None)
            for plate, setting, figures, reference in zip(
                batch["plates"], settings, figures_by_entry(entries, self._outcome), references, strict=True
            )
        ]
        rank_reads(self._plates)

    @cached_property
    def sample_wells(self) -> SampleWells:
        return gather_wells(self._arrays, self._outcome.calls, self._plates)

    @cached_property
    def summary(self) -> ResultSummary:
        qc = batch_qc(self.sample_wells)
        own = {name: value for name, value in self._batch.items() if name in ("external_id", "metadata")}
        return cast(ResultSummary, {"engine_version": VERSION, "options": self._options, **own, "qc": qc})

    @cached_property
    def contexts(self) -> list[StoredContext]:
        """What each entry took from the rest of the batch, as JSON."""
        return store_contexts(self._arrays, self._outcome.context)

    @cached_property
    def _working(self) -> set[str]:
        return working_samples(self._arrays.samples, self._arrays.wells["sample"], self._outcome.calls["dosage"])

    def plates(self) -> Iterator[PlateResult]:
        start, likely_blanks = 0, find_likely_blanks(self._arrays.samples)
        for sent, settings, summary in zip(self._batch["plates"], self._settings, self._plates, strict=True):
            rows = slice(start, start + len(sent["wells"]))
            start = rows.stop
            calls = self._outcome.calls[rows]
            plate = cast(PlateResult, {**summary, "wells": well_results(sent, settings, calls)})
            if settings.inheritance != "autosomal":
                apply_inheritance(plate, settings, self._working)
            if self._options["details"]:
                add_details(plate, self._arrays.wells, self._outcome, rows)
            plate["alleles_source"] = "entry" if sent.get("alleles") else "registry" if settings.alleles else None
            plate["flags"] = [*layout_flags(plate, likely_blanks), *plate["flags"]]
            check_labels(plate, settings.record)
            yield plate

    def result(self) -> Result:
        return {**self.summary, "plates": list(self.plates())}


def score_batch(
    batch: Batch, assays: Mapping[str, Assay] = _NOTHING, references: Mapping[ReferenceKey, Reference] = _NOTHING
) -> ScoredBatch:
    """Score a validated batch, with the registry's records and whichever references the caller has chosen."""
    plates, options = batch["plates"], batch.get("options", {})
    settings = [settings_for(plate, options, assays.get(plate["assay"])) for plate in plates]
    keys, are_named = map(key_of, plates, settings), (bool(plate.get("alleles")) for plate in plates)
    return ScoredBatch(batch, settings, list(map(Memories(references).find, keys, are_named)))


def rescore_plate(
    plate: Plate, options: Options, context: StoredContext, assay: Assay | None, reference: Reference | None
) -> PlateResult:
    """Score one entry alone. Unchanged, it gets the calls that it got in its batch."""
    batch: Batch = {"plates": [plate], "options": options}
    return next(ScoredBatch(batch, [settings_for(plate, options, assay)], [reference], context).plates())
