"""The LGC / Intertek genotyping report, as Gigwa reads it: a block of markers, then a row a well.

Gigwa keeps only the last run of rows for a marker, and in it only the last row for a sample.
"""

import pickle
from collections import Counter, defaultdict
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple

import numpy as np

from orthocall.errors import InputError
from orthocall.formats.strands import BASES
from orthocall.formats.writers.export import Export, ploidies
from orthocall.formats.writers.spelling import allele_names
from orthocall.formats.writers.text import LINE_BREAKERS, Dialect, join_rows, number_cells, write_lines
from orthocall.samples.matrix import BYTES_IN_MEMORY, CallMatrix
from orthocall.schemas.result import PlateResult
from orthocall.scoring.markers import Marker
from orthocall.scoring.replicates import State
from orthocall.scoring.signals import plotted_signals
from orthocall.version import VERSION

# Gigwa's parser takes a backslash for an escape.
LGC = Dialect(encoded=LINE_BREAKERS + "\\", quoted='",;')
ROLE_CALLS = {"ntc": "NTC", "empty": "empty"}
NO_CALL = "?"

# The copies of Y, and the ploidy.
_Genotype = tuple[int, int]


class _Rows(NamedTuple):
    """An entry's wells, waiting for their marker's turn."""

    samples: list[str]
    before: list[str]
    calls: list[_Genotype | str]
    after: list[str]


def write_report(export: Export, out: IO[bytes]) -> None:
    with SpooledTemporaryFile(BYTES_IN_MEMORY) as spool:
        offsets: defaultdict[int, list[int]] = defaultdict(list)
        daughters: Counter[tuple[str, int]] = Counter()
        for job, plate in export.entries:
            if plate["current_read"]:
                marker, mirrored = export.matrix.index.place(job, plate)
                offsets[marker.number].append(spool.tell())
                daughter = _claim_daughter(plate["plate_id"], marker, daughters)
                pickle.dump(_rows(export.matrix, job, plate, marker, mirrored, daughter), spool)
        markers = export.require("The LGC report", _find_lacks)
        ploidy, samples = _common_ploidy(export.matrix, markers), list(export.matrix.samples)
        write_lines(out, _preamble(markers))
        for marker in markers:
            entries = (pickle.load(spool) for _ in map(spool.seek, offsets[marker.number]))
            _write_marker(out, entries, _spell_calls(marker, ploidy), _merged_calls(export.matrix, marker, samples))


def _find_lacks(marker: Marker) -> list[str]:
    alleles = [allele.upper() for allele in allele_names(marker)]
    if all(map(BASES.fullmatch, alleles)) or set(alleles) == {"INS", "DEL"}:
        return []
    return ["alleles written as bases" if marker.alleles else "alleles"]


def _common_ploidy(matrix: CallMatrix, markers: list[Marker]) -> int:
    """Gigwa stops at a second ploidy. A haploid call can be written out to any."""
    found = {ploidy for marker in markers for ploidy in ploidies(matrix, marker)} - {1}
    if len(found) > 1:
        raise InputError(
            f"The LGC report holds one ploidy, and these calls have {' and '.join(map(str, sorted(found)))}. "
            "Export them apart, or use the format `vcf` or `dosage`."
        )
    return max(found, default=2)


def _preamble(markers: list[Marker]) -> Iterator[str]:
    yield from ("KBiosciences genotyping report", f"Orthocall {VERSION}", "Export version,1.21", "")
    yield from ("SNPs", "SNPID,SNPNum,AlleleY,AlleleX,Sequence")
    for marker in markers:
        x, y = map(str.upper, allele_names(marker))
        yield f"{LGC.cell(marker.name)},{marker.number + 1},{y},{x},BLANK"
    yield from ("", "Scaling", "DaughterPlate,SNPNum,Xmin,Xmax,Ymin,Ymax,Notes,Reader", "", "Data")
    yield "DaughterPlate,MasterPlate,MasterWell,Call,X,Y,SNPID,SubjectID,Norm,Carrier,DaughterWell,LongID"


def _rows(matrix: CallMatrix, job: str, plate: PlateResult, marker: Marker, mirrored: bool, daughter: str) -> _Rows:
    wells, is_held = plate["wells"], matrix.holds_back(plate)
    x, y = plotted_signals(wells)
    samples = matrix.name_samples(job, plate, wells)
    calls: list[_Genotype | str] = []
    for well in wells:
        if (dosage := well["dosage"]) is None or is_held:
            calls.append(ROLE_CALLS.get(well["role"], NO_CALL))
        else:
            ploidy = len(well["call"] or "")
            calls.append((ploidy - dosage if mirrored else dosage, ploidy))
    before = [
        [LGC.cell(daughter)],
        LGC.cells([well.get("source_plate") or daughter for well in wells]),
        LGC.cells([well.get("source_well") or well["well"] for well in wells]),
    ]
    after = [
        number_cells(y if mirrored else x),
        number_cells(x if mirrored else y),
        [LGC.cell(marker.name)],
        LGC.cells(samples),
        [","],
        LGC.cells([well["well"] for well in wells]),
        [""],
    ]
    return _Rows(samples, list(join_rows(before, ",")), calls, list(join_rows(after, ",")))


def _merged_calls(matrix: CallMatrix, marker: Marker, samples: list[str]) -> dict[str, _Genotype | None]:
    cells = matrix.cells(marker)
    dosages = np.where(cells["state"] == State.CALLED.value, cells["dosage"].astype(np.int8), -1)
    merged = zip(cells["sample"].tolist(), dosages.tolist(), cells["ploidy"].tolist(), strict=True)
    return {samples[sample]: None if dosage < 0 else (dosage, ploidy) for sample, dosage, ploidy in merged}


def _write_marker(
    out: IO[bytes], entries: Iterator[_Rows], spellings: dict[_Genotype, str], merged: dict[str, _Genotype | None]
) -> None:
    """A call stands only if it is its sample's merged call, and a row that has it is the sample's last."""
    lines: list[str | None] = []
    last_calls: dict[str, int] = {}
    overwritten = set()
    for rows in entries:
        for sample, before, call, after in zip(*rows, strict=True):
            if isinstance(call, tuple) and merged.get(sample, call) == call:
                text, last_calls[sample] = spellings.get(call, NO_CALL), len(lines)
                overwritten.discard(sample)
            else:
                text = call if isinstance(call, str) else NO_CALL
                if sample and sample in last_calls:
                    overwritten.add(sample)
            lines.append(f"{before},{text},{after}")
    for row in sorted(last_calls[sample] for sample in overwritten):
        lines.append(lines[row])
        lines[row] = None
    write_lines(out, filter(None, lines))


def _spell_calls(marker: Marker, ploidy: int) -> dict[_Genotype, str]:
    """LGC puts allele Y first."""
    x, y = map(str.upper, allele_names(marker))
    calls = {(dosage, ploidy): ":".join([y] * dosage + [x] * (ploidy - dosage)) for dosage in range(ploidy + 1)}
    return calls | {(0, 1): calls[0, ploidy], (1, 1): calls[ploidy, ploidy]}


def _claim_daughter(plate_id: str, marker: Marker, daughters: Counter[tuple[str, int]]) -> str:
    """A plate and a marker make one cluster plot, so another inlet's or job's entry needs another plate name."""
    name = plate_id
    while daughters[name, marker.number]:
        daughters[plate_id, marker.number] += 1
        name = f"{plate_id}_{daughters[plate_id, marker.number]}"
    daughters[name, marker.number] = 1
    return name
