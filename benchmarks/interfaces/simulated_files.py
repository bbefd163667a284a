"""A simulated study as the files that instruments write, in the layouts that can hold many plates."""

import io
from typing import NamedTuple

from rustpy_xlsxwriter import write_worksheet


class Layout(NamedTuple):
    opening: str
    row: str
    # How it spells a sample's role and a no-template control's.
    roles: tuple[str, str]


LAYOUTS = {
    "plain.csv": Layout(
        "plate,assay,well,sample,role,x,y",
        "{plate_id},{assay},{well},{sample},{role},{x},{y}",
        ("sample", "ntc"),
    ),
    "lgc.csv": Layout(
        "KBiosciences genotyping report\n\nData\n"
        "DaughterPlate,MasterPlate,MasterWell,Call,X,Y,SNPID,SubjectID,Norm,Carrier,DaughterWell,LongID",
        "{plate_id},M1,{well},{role},{x},{y},{assay},{sample},,,{well},",
        ("A:G", "NTC"),
    ),
    "taqman-genotyper.txt": Layout(
        "# Study Name : Simulated\n\n"
        "Assay Name\tAssay ID\tSample ID\tCall\tVIC(Rn)\tFAM(Rn)\tROX\tTask\tWell\tExperiment Name\tPlate Barcode",
        "{assay}\t{assay}\t{sample}\tVIC/FAM\t{x}\t{y}\t5000\t{role}\t{well}\t{plate_id}\t",
        ("Unknown", "No Template Control"),
    ),
    "a-row-a-dye.csv": Layout(
        "Plate,Well,Fluor,Target,Content,Sample,End RFU",
        "{plate_id},{well},FAM,{assay},{role},{sample},{x}\r\n{plate_id},{well},HEX,{assay},{role},{sample},{y}",
        ("Unkn", "NTC"),
    ),
    "two-cycles.csv": Layout(
        "Plate,Assay,Well,Sample,Role,Cycle,FAM,VIC",
        "{plate_id},{assay},{well},{sample},{role},1,0.2,0.2\r\n{plate_id},{assay},{well},{sample},{role},2,{x},{y}",
        ("sample", "ntc"),
    ),
}
COLUMNS = 24


def as_text(study, name="plain.csv"):
    return plates_as_text(study.plates(), name)


def plates_as_text(plates, name="plain.csv"):
    layout = LAYOUTS[name]
    rows = (layout.row.format_map(row) for row in _rows(plates, layout.roles))
    return "\r\n".join([layout.opening, *rows, ""]).encode()


def as_grids(study):
    lines = []
    for plate in study.plates():
        lines += [f"ID1: {plate['plate_id']}", ""]
        for dye, axis in (("FAM", "x"), ("HEX", "y")):
            lines += [dye, ",".join(["", *map(str, range(1, COLUMNS + 1))])]
            for start in range(0, len(plate["wells"]), COLUMNS):
                row = plate["wells"][start : start + COLUMNS]
                lines.append(",".join([row[0]["well"][0], *(str(well[axis]) for well in row)]))
            lines.append("")
    return "\r\n".join(lines).encode()


def as_workbook(study):
    out = io.BytesIO()
    write_worksheet(_rows(study.plates(), LAYOUTS["plain.csv"].roles), out)
    return out.getvalue()


def _rows(plates, roles):
    for plate in plates:
        for well in plate["wells"]:
            labels = {"plate_id": plate["plate_id"], "assay": plate["assay"], "sample": well.get("sample", "")}
            yield labels | {"well": well["well"], "role": roles["role" in well], "x": well["x"], "y": well["y"]}
