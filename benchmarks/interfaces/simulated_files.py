"""Simulated plates as files with a row a well."""

import io

from rustpy_xlsxwriter import write_worksheet

COLUMNS = ("plate", "assay", "well", "sample", "role", "x", "y")


def as_text(plates):
    return "".join(",".join(map(str, row)) + "\r\n" for row in (COLUMNS, *_rows(plates))).encode()


def as_workbook(plates):
    out = io.BytesIO()
    write_worksheet((dict(zip(COLUMNS, row, strict=True)) for row in _rows(plates)), out)
    return out.getvalue()


def _rows(plates):
    for plate in plates:
        for well in plate["wells"]:
            labels = well["well"], well.get("sample", ""), well.get("role", "sample")
            yield plate["plate_id"], plate["assay"], *labels, well["x"], well["y"]
