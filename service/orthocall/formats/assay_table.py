"""The assay registry as a table: a row an assay, in any file that the readers can open."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from orthocall.errors import MAX_FAULTS, Fault, InputError, TooLargeError
from orthocall.formats.readers.frame import unescape
from orthocall.formats.readers.headings import heading_key
from orthocall.formats.readers.number_formats import shown
from orthocall.formats.readers.sheets import Sheet, filled_rows, line_error, read_sheets
from orthocall.formats.strands import BASES, find_contradiction
from orthocall.schemas.assay import Assay

MAX_TABLE_BYTES = 16 * 2**20
MAX_ASSAYS = 100_000

# In order of preference, for a table that has both an assay's name and its SNP's.
NAME_HEADINGS = ("assay", "assayname", "name", "assayid", "marker", "markername", "markerid", "snp", "snpid", "id")
HEADINGS = {
    "allele_x": ("allelex", "xallele", "allele1"),
    "allele_y": ("alleley", "yallele", "allele2"),
    "alleles": ("alleles",),
    "dye_x": ("dyex", "xdye", "dye1", "allele1reporter", "reporter1", "reporter1dye"),
    "dye_y": ("dyey", "ydye", "dye2", "allele2reporter", "reporter2", "reporter2dye"),
    "chromosome": ("chromosome", "chrom", "chr"),
    "position": ("position", "pos", "bp", "positionbp", "posbp"),
    "strand": ("strand",),
    "reference_allele": ("referenceallele", "refallele", "reference", "ref"),
    "anchor_base": ("anchorbase", "anchor", "basebefore", "precedingbase"),
    "ploidy": ("ploidy",),
    "inheritance": ("inheritance", "inheritancemode", "modeofinheritance"),
    "trait": ("trait", "traitname"),
    "favourable_allele": ("favourableallele", "favorableallele", "favallele", "favourable", "favorable"),
}
INHERITANCES = {
    **{kind + ending: kind for kind in "xyzw" for ending in ("", "linked")},
    **dict.fromkeys(("autosomal", "autosome", "auto"), "autosomal"),
    **dict.fromkeys(("organelle", "mitochondrial", "mt", "mtdna", "chloroplast", "plastid"), "organelle"),
    **dict.fromkeys(("presence", "presenceabsence"), "presence"),
}
STRANDS = {
    **dict.fromkeys(("+", "+1", "1", "plus", "forward", "fwd"), "+"),
    **dict.fromkeys(("-", "-1", "minus", "reverse", "rev"), "-"),
}
UNKNOWN = frozenset(("", ".", "?", "na", "n/a", "#n/a", "nan", "null", "none", "unknown"))

_DASHES = str.maketrans(dict.fromkeys("\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}", "-"))
_WHOLE = re.compile(r"\+?([0-9]{1,16})([.,]0+)?")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([,.'\N{RIGHT SINGLE QUOTATION MARK}\s])([0-9]{2,3}\1){0,4}[0-9]{3}")
_SCIENTIFIC = re.compile(r"([1-9])[.,]([0-9]+)[eE]\+?([0-9]{1,2})")
_ASSAY = TypeAdapter(Assay)


class AssayTable(NamedTuple):
    assays: dict[str, Assay]
    """A record has a field for each column of the table, which is None where the cell is blank."""
    ignored_columns: list[str]


class _Row(NamedTuple):
    sheet: str
    line: int
    cells: dict[str, str]


def parse_assay_table(data: bytes) -> AssayTable:
    if len(data) > MAX_TABLE_BYTES:
        raise TooLargeError(f"The assay table is larger than {MAX_TABLE_BYTES // 2**20} MB. Send it in parts.")
    rows: list[_Row] = []
    ignored: list[str] = []
    for sheet in read_sheets(data):
        for row in _read_rows(sheet, ignored):
            rows.append(row)
            if len(rows) > MAX_ASSAYS:
                raise TooLargeError(f"The assay table has more than {MAX_ASSAYS:,} rows. Send it in parts.")
    if not rows:
        raise InputError(
            "The file has no assay table. It needs rows under a heading line with `assay` and at least one of "
            f"{', '.join(f'`{field}`' for field in HEADINGS)}."
        )
    return AssayTable(_build_records(rows), list(dict.fromkeys(ignored)))


def _read_rows(sheet: Sheet, ignored: list[str]) -> Iterator[_Row]:
    rows = filled_rows(sheet, show=lambda cell: cell)  # A position is wanted plain.
    for line, header in rows:
        if columns := _find_columns(sheet.name, line, header):
            break
    else:
        return
    ignored += [heading for index, heading in enumerate(header) if heading and index not in columns.values()]
    for line, cells in rows:
        if any(cells[len(header) :]):
            raise line_error(sheet.name, line, "there are more cells than headings. Is a separator inside a value?")
        if cells != header:
            cells += [""] * (len(header) - len(cells))
            fields = {field: str(cells[index]) for field, index in columns.items()}
            yield _Row(sheet.name, line, fields | {"name": shown(cells[columns["name"]])})


def _find_columns(sheet: str, line: int, header: Sequence[str]) -> dict[str, int] | None:
    keys = [heading_key(heading) for heading in header]
    name = next((key for key in NAME_HEADINGS if key in keys), None)
    if name is None:
        return None
    found = {
        field: indexes
        for field, headings in {"name": (name,), **HEADINGS}.items()
        if (indexes := [index for index, key in enumerate(keys) if key in headings])
    }
    if len(found) < 2:
        return None
    for field, indexes in found.items():
        if len(indexes) > 1:
            raise line_error(sheet, line, f"{header[indexes[0]]!r} and {header[indexes[1]]!r} both give the {field}.")
    if ("allele_x" in found) != ("allele_y" in found):
        raise line_error(sheet, line, "one allele has a column and the other has none. Give `allele_x` and `allele_y`.")
    if "allele_x" in found:
        found.pop("alleles", None)
    return {field: indexes[0] for field, indexes in found.items()}


def _build_records(rows: Sequence[_Row]) -> dict[str, Assay]:
    # Only a mark that some position has twice is surely between thousands.
    grouped = filter(None, (_GROUPED.fullmatch(row.cells.get("position", "")) for row in rows))
    thousands_marks = {match[1] for match in grouped if match[2]}
    assays: dict[str, Assay] = {}
    faults: list[Fault] = []
    for row in rows:
        try:
            record = _build_record(row.cells, thousands_marks)
            if record["name"] in assays:
                raise ValueError("an earlier row has the same assay")
            assays[record["name"]] = record
        except ValueError as error:
            name = row.cells["name"][:200]
            faults += line_error(row.sheet, row.line, f"in assay {name!r}, {error}." if name else f"{error}.").faults
            if len(faults) == MAX_FAULTS:
                break
    if faults:
        raise InputError(faults[0]["message"] + (" There are more faults." if faults[1:] else ""), faults)
    return assays


def _build_record(cells: dict[str, str], thousands_marks: set[str]) -> Assay:
    if not cells["name"]:
        raise ValueError("the assay has no name")
    if not any(text for field, text in cells.items() if field != "name"):
        raise ValueError("there is nothing but a name. Fill in the row, or remove it")
    known = {field: None if text.lower() in UNKNOWN else text.translate(_DASHES) for field, text in cells.items()}
    record: dict[str, Any] = {"name": unescape(cells["name"])}
    if "alleles" in known or "allele_x" in known:
        record["alleles"] = _parse_alleles(known)
    if "dye_x" in known or "dye_y" in known:
        dyes = {"x": known.get("dye_x"), "y": known.get("dye_y")}
        record["dyes"] = dyes if any(dyes.values()) else None
    if "chromosome" in known:
        # A data frame saves a column of whole numbers as 1.0 once any is blank.
        chromosome = re.sub(r"^(\d+)[.,]0+$", r"\1", known["chromosome"] or "-")
        record["chromosome"] = None if chromosome == "-" else chromosome
    for field in known.keys() & {"position", "ploidy"}:
        record[field] = _parse_whole_number(field, known[field], thousands_marks)
    if "strand" in known:
        record["strand"] = _parse_strand(known["strand"])
    for field in known.keys() & {"reference_allele", "anchor_base", "favourable_allele"}:
        record[field] = _parse_allele(known[field])
    if "inheritance" in known:
        kind = known["inheritance"]
        record["inheritance"] = kind and INHERITANCES.get(heading_key(kind), kind)
    if "trait" in known:
        record["trait"] = known["trait"] and unescape(cells["trait"])
    try:
        assay = _ASSAY.validate_python(record)
    except ValidationError as error:
        detail = error.errors()[0]
        raise ValueError(f"the {detail['loc'][0]} is not valid ({detail['msg'].lower()})") from None
    if contradiction := find_contradiction(assay):
        raise ValueError(contradiction)
    return assay


def _parse_alleles(known: dict[str, str | None]) -> dict[str, str] | None:
    if together := known.get("alleles"):
        pair: Sequence[str | None] = re.split(r"\s*[/:>|]\s*", together.strip("[]"))
    else:
        pair = known.get("allele_x"), known.get("allele_y")
    alleles = [allele for text in pair if (allele := _parse_allele(text))]
    if not alleles:
        return None
    if len(alleles) != 2:
        raise ValueError("there must be two alleles, X and then Y. Write a deletion as -")
    return {"x": alleles[0], "y": alleles[1]}


def _parse_allele(text: str | None) -> str | None:
    # A spreadsheet user types an apostrophe to keep a lone minus from starting a formula.
    text = text and text.removeprefix("'")
    return text.upper() if text and BASES.fullmatch(text.upper()) else text


def _parse_strand(text: str | None) -> str | None:
    if text is None:
        return None
    if strand := STRANDS.get(re.sub(r"[.,]0+$", "", text.removeprefix("'").lower())):
        return strand
    raise ValueError(f"the strand {text[:50]!r} is neither + nor -. Leave it blank if it is not known")


def _parse_whole_number(field: str, text: str | None, thousands_marks: set[str]) -> int | None:
    if text is None or text == "-":
        return None
    if grouped := _GROUPED.fullmatch(text):
        if grouped[1] in ",." and grouped[1] not in thousands_marks:
            raise ValueError(f"the {field} {text!r} could be thousands or a fraction. Write it with digits only")
        return int(text.replace(grouped[1], ""))
    if whole := _WHOLE.fullmatch(text):
        return int(whole[1])
    # 7.926132E+06 has every digit; 7.93E+06 has been rounded.
    if (scientific := _SCIENTIFIC.fullmatch(text)) and len(scientific[2]) == int(scientific[3]):
        return int(scientific[1] + scientific[2])
    raise ValueError(f"the {field} {text[:50]!r} is not a whole number. Write all its digits, or leave it blank")
