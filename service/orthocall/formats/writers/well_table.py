"""The columns of the table with a row a well, which the long CSV and the workbook share."""

from collections.abc import Iterator
from operator import itemgetter
from typing import Any, Literal, NamedTuple

from orthocall.formats.writers.export import Export
from orthocall.schemas.release import flatten_well, is_well_released
from orthocall.schemas.result import PlateResult, WellResult
from orthocall.scoring.vendor import vendor_agreement

ROWS_AT_A_TIME = 8192

Kind = Literal["text", "number", "boolean"]


class Column(NamedTuple):
    name: str
    level: Literal["plate", "well"]
    kind: Kind


COLUMNS = (
    Column("plate_id", "plate", "text"),
    Column("assay", "plate", "text"),
    Column("well", "well", "text"),
    Column("sample", "well", "text"),
    Column("role", "well", "text"),
    Column("x", "well", "number"),
    Column("y", "well", "number"),
    Column("call", "well", "text"),
    Column("dosage", "well", "number"),
    Column("confidence", "well", "number"),
    Column("reason", "well", "text"),
    Column("plate_status", "plate", "text"),
    Column("genotype", "well", "text"),
    Column("released", "well", "boolean"),
    Column("review", "plate", "text"),
    Column("manual", "well", "boolean"),
    Column("auto_dosage", "well", "number"),
    Column("vendor_call", "well", "text"),
    Column("ploidy", "well", "number"),
    Column("allele_x", "plate", "text"),
    Column("allele_y", "plate", "text"),
    Column("read", "plate", "number"),
    Column("current_read", "plate", "boolean"),
    Column("inlet", "plate", "text"),
    Column("rox", "well", "number"),
    Column("source_plate", "well", "text"),
    Column("source_well", "well", "text"),
    Column("job", "plate", "text"),
    Column("provisional_call", "well", "text"),
    Column("vendor_agrees", "well", "boolean"),
    Column("replicate_conflict", "well", "boolean"),
    Column("dye_x", "plate", "text"),
    Column("dye_y", "plate", "text"),
    Column("flags", "plate", "text"),
    Column("flag_messages", "plate", "text"),
    Column("alias", "well", "text"),
)
_OF_WELL = {column.name for column in COLUMNS if column.level == "well"}


def plate_values(job: str, plate: PlateResult) -> dict[str, Any]:
    alleles, dyes = plate.get("alleles"), plate.get("dyes")
    return {
        **plate,
        "job": job,
        "plate_status": plate["status"],
        "allele_x": alleles and alleles["x"],
        "allele_y": alleles and alleles["y"],
        "dye_x": dyes and dyes["x"],
        "dye_y": dyes and dyes["y"],
        "flags": " ".join(flag["code"] for flag in plate["flags"]) or None,
        "flag_messages": " ".join(flag["message"] for flag in plate["flags"]) or None,
    }


def column_blocks(export: Export, job: str, plate: PlateResult) -> Iterator[list[tuple[Kind, list[Any]]]]:
    """A plate's rows, some thousands at a time, as columns. A column of one value has it in every row."""
    of_plate = plate_values(job, plate)
    for start in range(0, len(plate["wells"]), ROWS_AT_A_TIME):
        final = plate["wells"][start : start + ROWS_AT_A_TIME]
        fields = set().union(*final)
        is_plain = plate["released"] and "held" not in fields
        wells: list[Any] = final if is_plain else [flatten_well(plate, well, export.unreleased) for well in final]
        columns: dict[str, list[Any]] = {
            "released": [True] if is_plain else [is_well_released(plate, well) for well in final],
            "vendor_agrees": vendor_agreement(plate, final),
            "ploidy": [1 if "one_copy" in well else plate["ploidy"] for well in final],
            "replicate_conflict": export.find_conflicts(job, plate, final),
            # A result that was never stored has no review fields, and every call in it is the engine's.
            "manual": [well.get("manual", False) for well in wells],
            "auto_dosage": [well.get("auto_dosage", well["dosage"]) for well in wells],
        }
        for name in (fields if is_plain else set().union(*wells)) & _OF_WELL - columns.keys():
            is_in_all = name in WellResult.__required_keys__
            columns[name] = list(map(itemgetter(name), wells)) if is_in_all else [well.get(name) for well in wells]
        yield [
            (kind, _shrunk(columns.get(name, [None])) if level == "well" else [of_plate.get(name)])
            for name, level, kind in COLUMNS
        ]


def _shrunk(values: list[Any]) -> list[Any]:
    return values[:1] if values[0] == values[-1] and values.count(values[0]) == len(values) else values
