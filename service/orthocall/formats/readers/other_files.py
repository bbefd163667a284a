"""Files that people send in place of an export, and what to tell them."""

import io
import re
import zipfile
from contextlib import suppress

_ABI = "an Applied Biosystems run file. Open it in the instrument's software, analyse it, and export the Results"
_CFX = "a Bio-Rad CFX run file. Open it in CFX Maestro, and export the Allelic Discrimination results"
_RDML = (
    "an RDML run file, as Bio-Rad CFX and the LightCycler 96 save. Open it in the instrument's software, and export"
    " the Allelic Discrimination results (CFX) or the Endpoint Genotyping table (LightCycler)"
)
_LIGHTCYCLER = "a LightCycler run file. Open it in the instrument's software, and export the Endpoint Genotyping table"
_FLUIDIGM = "a Fluidigm chip run. Open it in SNP Genotyping Analysis, and export the Detailed Table Results"
_NO_NUMBERS = ", whose numbers cannot be read. Export the table of results from the instrument's software"

_BY_SUFFIX = {
    **dict.fromkeys((".eds", ".edt", ".sds"), _ABI),
    **dict.fromkeys((".pcrd", ".zpcr"), _CFX),
    **dict.fromkeys((".rdml", ".rdm"), _RDML),
    **dict.fromkeys((".lc96p", ".lc96", ".ixo"), _LIGHTCYCLER),
    ".bml": _FLUIDIGM,
}
_BY_START = {
    rb"%PDF-": "a PDF" + _NO_NUMBERS,
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM.{4}\0{4}|RIFF.{4}WEBP|.{4}ftyp|(<\?xml.{,300})?<svg\b": (
        "a picture" + _NO_NUMBERS
    ),
    rb"(\xef\xbb\xbf)?(<\?xml.{,300})?<(\w+:)?rdml\b": _RDML,
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a": "a compressed archive. Unpack it, and send the results",
}
_BY_PART = {
    r"apldbio/|setup/plate_setup\.json": _ABI,
    r".*\.(pcrd|plateread)$": _CFX,
    r"rdml_data\.xml$": _RDML,
    r"(word|ppt)/": "a Word or PowerPoint document" + _NO_NUMBERS,
    r"content\.xml$": "an OpenDocument file. Save it",
    r"xl/workbook\.bin$": "a binary (xlsb) workbook. Save it",
}


def part_name(name: str) -> str:
    """Bio-Rad's software writes the names in a zip in lower case, with backslashes."""
    return name.replace("\\", "/").lower().lstrip("/")


def describe_other_file(data: bytes) -> str | None:
    """The refusal, for a file that is known to be neither a table nor a workbook."""
    return _refusal(_zip_kind(data) if data.startswith(b"PK") else _kind_by_start(data))


def describe_suffix(suffix: str) -> str | None:
    """The refusal, for an unreadable file whose name says what it is."""
    return _refusal(_BY_SUFFIX.get(suffix.lower()))


def _refusal(kind: str | None) -> str | None:
    return kind and f"The file is {kind} as text or for Excel."


def _kind_by_start(data: bytes) -> str | None:
    return next((kind for start, kind in _BY_START.items() if re.match(start, data, re.DOTALL)), None)


def _zip_kind(data: bytes) -> str | None:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except Exception:  # It is text that starts with PK, or damage that the workbook's reader will report.
        return None
    names = {part_name(name): name for name in archive.namelist()}
    if "xl/workbook.xml" in names:
        return None
    for pattern, kind in _BY_PART.items():
        if any(re.match(pattern, name) for name in names):
            return kind
    # CFX names the one part of its RDML after the run.
    with suppress(Exception), archive.open(next(names[name] for name in names if name.endswith(".xml"))) as part:
        if _kind_by_start(part.read(1024)) == _RDML:
            return _RDML
    return "a zip archive but not an Excel workbook. Unpack it, and send the results"
