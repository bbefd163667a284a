import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from orthocall.formats.writers import breedbase, grids, hapmap, lgc, populations, text, vcf
from tests.made_up_results import export_lines, export_rows, make_plate, make_record

DIALECTS = [text.CSV, text.TABBED, text.PLINK, grids.GRID, grids.FLAPJACK, vcf.IDS, lgc.LGC, breedbase.BREEDBASE]
DIALECTS += [hapmap.TASSEL, populations.GENEPOP, populations.STRUCTURE]
AWKWARD = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "'=1+1", '"=1"', "a\tb", "a\nb", "a\rb", "a b", "a%09b", "a,b"]


@pytest.mark.parametrize("name", ["-:-", "-/A", "-/-/TC", "+/-", "-", "-0.5", "-1e-3", "007", "NA", "50%", "a-b=c"])
def test_numbers_genotypes_and_plain_names_are_unaltered(name):
    assert {dialect.cell(name) for dialect in DIALECTS} == {name}


def test_csv_changes_a_name_only_to_stop_a_formula():
    rows = export_rows("csv", [make_plate([(name, 0) for name in AWKWARD], plate_id="=P", assay="a\nb")])
    assert [row["sample"] for row in rows] == ["'" + name for name in AWKWARD[:6]] + AWKWARD[6:]
    assert {(row["plate_id"], row["assay"]) for row in rows} == {("'=P", "a\nb")}


@pytest.mark.parametrize(
    ("format", "first_line", "rows", "split"),
    [
        ("grid", "DNA", len(AWKWARD), lambda line: line.split(",")),
        ("flapjack", "\t", len(AWKWARD), lambda line: line.split("\t")),
        ("hapmap", "rs#", 1, lambda line: line.split("\t")),
        ("vcf", "#CHROM", 1, lambda line: line.split("\t")),
        ("lgc", "DaughterPlate,MasterPlate", len(AWKWARD), lambda line: next(csv.reader([line]))),
        ("breedbase", "MarkerName", len(AWKWARD), lambda line: next(csv.reader([line]))),
        ("breedbase-markers", "MarkerName", 1, lambda line: next(csv.reader([line]))),
    ],
)
def test_no_name_breaks_a_row_or_starts_a_formula(format, first_line, rows, split):
    assay = "=a,\t\nb\u2028"
    alleles = "A/G" if format in ("vcf", "hapmap", "lgc") else "-1+f(,\t)/=\n:"
    plate = make_plate([(name, 1) for name in AWKWARD], assay=assay, plate_id="@p\r\n", alleles=alleles)
    lines = export_lines(format, [plate], assays={assay: make_record(assay)})
    table = [split(line) for line in lines[[line.startswith(first_line) for line in lines].index(True) :]]
    assert len(table) == rows + 1
    assert len({len(row) for row in table}) == 1
    if format != "vcf":
        assert not [
            cell
            for row in csv.reader(lines, delimiter="\t" if "\t" in lines[-1] else ",")
            for cell in row
            if cell.lstrip().startswith(tuple("=+-@")) and len(cell) > 1
        ]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.text("=-+'\"%# 02359A:\t\n,;\x85", max_size=4), unique=True, max_size=6))
def test_a_column_is_escaped_like_its_cells_and_names_stay_distinct(names):
    for dialect in DIALECTS:
        names_and_cells = list(dict.fromkeys(names + [dialect.cell(name) for name in names]))
        cells = dialect.cells(names_and_cells)
        assert len(set(cells)) == len(cells)
        assert all(dialect.cells([name]) == [dialect.cell(name)] for name in names)
