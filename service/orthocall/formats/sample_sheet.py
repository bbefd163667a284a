"""What is known of the samples, as a table: a row a sample, in any file that the readers can open."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import TypeAdapter, ValidationError

from orthocall.errors import MAX_FAULTS, Fault, InputError, TooLargeError
from orthocall.formats.assay_table import MAX_TABLE_BYTES, UNKNOWN
from orthocall.formats.readers.frame import unescape
from orthocall.formats.readers.headings import bare_key
from orthocall.formats.readers.sheets import Sheet, filled_rows, line_error, read_sheets
from orthocall.schemas.sample import SampleRecord, find_contradiction

MAX_SAMPLES = 200_000

# Each in order of preference, for a sheet that has two of them.
HEADINGS = {
    "sample": "sample samplename sampleid subjectid tube tubeid dna dnaid name id",
    "individual": "individual individualid individualname line lineid linename animal animalid accession variety clone",
    "mother": "mother motherid dam damid femaleparent seedparent parent1 parenta p1",
    "father": "father fatherid sire sireid maleparent pollenparent parent2 parentb p2",
    "sex": "sex gender",
    "population": "population pop populationid",
}
SEXES = dict.fromkeys(("f", "female", "\N{FEMALE SIGN}"), "F") | dict.fromkeys(("m", "male", "\N{MALE SIGN}"), "M")
_BLANKS = UNKNOWN | {"-"}
_RECORD = TypeAdapter(SampleRecord)


def parse_sample_sheet(data: bytes) -> dict[str, SampleRecord]:
    """A record has a field for each column of the sheet, which is None where the cell is blank."""
    if len(data) > MAX_TABLE_BYTES:
        raise TooLargeError(f"The sample sheet is larger than {MAX_TABLE_BYTES // 2**20} MB. Send it in parts.")
    records: dict[str, SampleRecord] = {}
    faults: list[Fault] = []
    for sheet in read_sheets(data):
        for line, cells in _read_rows(sheet):
            try:
                record = _build_record(cells)
                if records.setdefault(record["sample"], record) != record:
                    record = records[record["sample"]] = _join(records[record["sample"]], record)
            except ValueError as error:
                name = cells["sample"][:200]
                faults += line_error(sheet.name, line, f"in sample {name!r}, {error}." if name else f"{error}.").faults
            if len(faults) == MAX_FAULTS:
                break
            if len(records) > MAX_SAMPLES:
                raise TooLargeError(f"The sample sheet has more than {MAX_SAMPLES:,} rows. Send it in parts.")
    if faults:
        raise InputError(faults[0]["message"] + (" There are more faults." if faults[1:] else ""), faults)
    if not records:
        raise InputError(
            "The file has no sample sheet. It needs rows under a heading line with `sample` and at least one more "
            "column, such as `individual`, `mother`, `father`, `sex` or `population`."
        )
    return records


def _read_rows(sheet: Sheet) -> Iterator[tuple[int, dict[str, Any]]]:
    rows = filled_rows(sheet)
    for line, header in rows:
        if columns := _find_columns(sheet.name, line, header):
            break
    else:
        return
    others = {heading: index for index, heading in enumerate(header) if heading and index not in columns.values()}
    for line, cells in rows:
        if any(cells[len(header) :]):
            raise line_error(sheet.name, line, "there are more cells than headings. Is a separator inside a value?")
        if cells != header:
            cells += [""] * (len(header) - len(cells))
            row: dict[str, Any] = {field: cells[index] for field, index in columns.items()}
            if others:
                row["metadata"] = {heading: cells[index] for heading, index in others.items()}
            yield line, row


def _find_columns(sheet: str, line: int, header: Sequence[str]) -> dict[str, int] | None:
    keys = [bare_key(heading) for heading in header]
    chosen = {field: key for field, choices in HEADINGS.items() for key in reversed(choices.split()) if key in keys}
    # A pedigree often lists only individuals, whose tubes bear their names.
    if "sample" not in chosen and "individual" in chosen and len(chosen) > 1:
        chosen["sample"] = chosen.pop("individual")
    # A title line such as `Name: Trial 4` is not the heading.
    if "sample" not in chosen or (len(chosen) < 2 and not (chosen["sample"].startswith("sample") and all(keys[:2]))):
        return None
    for field, key in chosen.items():
        if keys.count(key) > 1:
            raise line_error(sheet, line, f"two columns headed {header[keys.index(key)]!r} give the {field}.")
    return {field: keys.index(key) for field, key in chosen.items()} if len(header) > 1 else None


def _build_record(cells: dict[str, Any]) -> SampleRecord:
    if not cells["sample"]:
        raise ValueError("the sample has no name")
    fields = dict(cells)
    for field in HEADINGS.keys() & cells.keys():
        text = cells[field]
        # Pedigree files write 0 for a parent that is not known.
        is_blank = field != "sample" and (text.lower() in _BLANKS or (text == "0" and field in ("mother", "father")))
        fields[field] = None if is_blank else unescape(text)
    if sex := fields.get("sex"):
        if sex.lower() not in (*SEXES, "u", "0"):
            raise ValueError(f"the sex {sex[:50]!r} is neither F nor M. Leave it blank if it is not known")
        fields["sex"] = SEXES.get(sex.lower())
    try:
        record = _RECORD.validate_python(fields)
    except ValidationError as error:
        detail = error.errors()[0]
        raise ValueError(f"the {detail['loc'][0]} is not valid ({detail['msg'].lower()})") from None
    if contradiction := find_contradiction(record):
        raise ValueError(contradiction)
    return record


def _join(earlier: Any, later: Any) -> SampleRecord:
    """A sample may have a row for each of its wells. The first row's other columns are the ones kept."""
    for field in HEADINGS:
        if earlier.get(field) and later.get(field) and earlier[field] != later[field]:
            raise ValueError(f"an earlier row gives the {field} as {earlier[field]!r}, and this one {later[field]!r}")
    joined: SampleRecord = later | {field: value for field, value in earlier.items() if value}
    return joined
