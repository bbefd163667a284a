"""The LGC / Intertek genotyping report: a block of markers, then a row a well."""

from collections import Counter
from collections.abc import Iterator
from shutil import copyfileobj
from tempfile import SpooledTemporaryFile
from typing import IO

from orthocall.formats.writers.export import Export
from orthocall.formats.writers.spelling import allele_names
from orthocall.formats.writers.text import LINE_CSV, join_rows, number_cells, write_lines
from orthocall.samples.matrix import BYTES_IN_MEMORY
from orthocall.schemas.result import PlateResult
from orthocall.scoring.markers import Marker
from orthocall.scoring.signals import plotted_signals
from orthocall.version import VERSION

ROLE_CALLS = {"ntc": "NTC", "empty": "empty"}


def write_report(export: Export, out: IO[bytes]) -> None:
    # The markers head the report, but are known only once every plate has been seen.
    with SpooledTemporaryFile(BYTES_IN_MEMORY) as data:
        daughters: Counter[tuple[str, int]] = Counter()
        for job, plate in export.entries:
            if plate["current_read"]:
                write_lines(data, _data_rows(export, job, plate, daughters))
        write_lines(out, _preamble(export.matrix.markers))
        data.seek(0)
        copyfileobj(data, out)


def _preamble(markers: list[Marker]) -> Iterator[str]:
    yield from ("KBiosciences genotyping report", f"Orthocall {VERSION}", "Export version,1.21", "")
    yield from ("SNPs", "SNPID,SNPNum,AlleleY,AlleleX,Sequence")
    for marker in markers:
        x, y = allele_names(marker)
        yield f"{LINE_CSV.cell(marker.name)},{marker.number + 1},{y},{x},BLANK"
    yield from ("", "Scaling", "DaughterPlate,SNPNum,Xmin,Xmax,Ymin,Ymax,Notes,Reader", "", "Data")
    yield "DaughterPlate,MasterPlate,MasterWell,Call,X,Y,SNPID,SubjectID,Norm,Carrier,DaughterWell,LongID"


def _data_rows(export: Export, job: str, plate: PlateResult, daughters: Counter[tuple[str, int]]) -> Iterator[str]:
    marker, mirrored = export.matrix.index.place(job, plate)
    wells = plate["wells"]
    x, y = plotted_signals(wells)
    calls: dict[int | None, str] = {}
    if export.matrix.holds_back(plate):
        export.held_controls += sum(well["role"] == "control" and well["dosage"] is not None for well in wells)
    else:
        calls |= _spell_calls(marker, plate["ploidy"], mirrored)
    daughter = _claim_daughter(plate["plate_id"], marker, daughters)
    names = [well["well"] for well in wells]
    columns = [
        [LINE_CSV.cell(daughter)],
        LINE_CSV.cells([well.get("source_plate") or daughter for well in wells]),
        LINE_CSV.cells([well.get("source_well") or well["well"] for well in wells]),
        [ROLE_CALLS.get(well["role"]) or calls.get(well["dosage"], "?") for well in wells],
        number_cells(y if mirrored else x),
        number_cells(x if mirrored else y),
        [LINE_CSV.cell(marker.name)],
        LINE_CSV.cells(export.matrix.name_samples(job, plate, wells)),
        [""],
        [""],
        LINE_CSV.cells(names),
        [""],
    ]
    return join_rows(columns, ",")


def _spell_calls(marker: Marker, ploidy: int, mirrored: bool) -> dict[int | None, str]:
    """LGC puts allele Y first. A haploid call is doubled, because Gigwa takes a call with no colon for missing."""
    x, y = allele_names(marker)
    copies = 2 if ploidy == 1 else 1
    return {
        ploidy - dosage if mirrored else dosage: ":".join(([y] * dosage + [x] * (ploidy - dosage)) * copies)
        for dosage in range(ploidy + 1)
    }


def _claim_daughter(plate_id: str, marker: Marker, daughters: Counter[tuple[str, int]]) -> str:
    """A plate and a marker make one cluster plot, so another inlet's or job's entry needs another plate name."""
    name = plate_id
    while daughters[name, marker.number]:
        daughters[plate_id, marker.number] += 1
        name = f"{plate_id}_{daughters[plate_id, marker.number]}"
    daughters[name, marker.number] = 1
    return name
