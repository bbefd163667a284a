"""Plate readers' grids, in the shapes that different makers' software saves."""

import random

import pytest

from tests.formats.readers.samples import as_text, as_workbook, column, export, plates, read, refusal


def made_up_plate(height, width):
    """FAM, HEX and ROX, each a list of rows."""
    rng = random.Random(width)
    ranges = [(2000, 30000), (2000, 20000), (8500, 9500)]
    return [[[rng.randint(*ends) for _ in range(width)] for _ in range(height)] for ends in ranges]


def letter(row):
    return "A" * (row > 25) + chr(65 + row % 26)


def grid(rows, corner=""):
    return [[corner, *range(1, len(rows[0]) + 1)], *([letter(n), *row] for n, row in enumerate(rows))]


def titled(*titles):
    return lambda dyes: as_text(row for one in zip(titles, dyes, strict=True) for row in [[one[0]], *grid(one[1]), []])


def tecan(dyes):
    rows = [["Application: i-control"], ["Plate", "", "384 black"], []]
    for number, (filters, dye) in enumerate(zip([(485, 520), (535, 556), (575, 610)], dyes, strict=True), 1):
        rows += [[f"Label: Label{number}"], ["Excitation Wavelength", "", filters[0], "nm"]]
        rows += [["Emission Wavelength", "", filters[1], "nm"], ["Integration Time", "", 500, "µs"]]
        rows += [["", "Temperature: 25.4 °C"], *grid(dye, "<>"), [], ["End Time:", "10:41"], []]
    return as_workbook(Sheet1=rows)


def gen5(dyes):
    rows = [["Read", "KASP"], ["", "Excitation: 485/20, Emission: 528/20"], ["Results"], ["", *grid(dyes[0])[0]]]
    for n in range(len(dyes[0])):
        for title, dye in zip(["485/20,528/20", "530/25,560/15", "575/15,620/15"], dyes, strict=True):
            rows.append(["", letter(n) if dye is dyes[0] else "", *dye[n], f"Read 1:{title}"])
    return as_text(rows, delimiter="\t")


def side_by_side(dyes):
    gap = [""] * (len(dyes[0][0]) + 1)
    return as_text([["FAM", *gap, "HEX", *gap, "ROX"], *([*a, "", *b, "", *c] for a, b, c in zip(*map(grid, dyes)))])  # noqa: B905


SHAPES = {
    "dyes": titled("FAM", "VIC", "ROX"),
    "filters": titled("1. Raw Data (485-12/520 1)", "2. Raw Data (544/590 2)", "3. Raw Data (584/620 3)"),
    "emissions": titled("520 nm", "560 nm", "610 nm"),
    "reversed": lambda dyes: titled("ROX", "HEX", "FAM")(dyes[::-1]),
    "corners": lambda dyes: as_text(grid(dyes[0], "FAM") + grid(dyes[1], "HEX") + grid(dyes[2], "ROX")),
    "sheets": lambda dyes: as_workbook(HEX=grid(dyes[1]), FAM=grid(dyes[0]), ROX=grid(dyes[2])),
    "spaces": lambda dyes: titled("FAM", "HEX", "ROX")(dyes).replace(",", " "),
    "dyes listed above": lambda dyes: "Dyes,FAM,HEX\nGain,1200,1400\n" + titled("FAM", "HEX", "ROX")(dyes),
    "Tecan": tecan,
    "Gen5": gen5,
    "side by side": side_by_side,
}


@pytest.mark.parametrize("size", [(8, 12), (16, 24), (32, 48)])
@pytest.mark.parametrize("shape", SHAPES)
def test_each_well_gets_its_own_three_signals(shape, size):
    dyes = made_up_plate(*size)
    (plate,) = plates(SHAPES[shape](dyes))
    assert {well["well"]: [well["x"], well["y"], well["rox"]] for well in plate["wells"]} == {
        f"{letter(row)}{number + 1}": [dye[row][number] for dye in dyes]
        for row in range(size[0])
        for number in range(size[1])
    }


def test_titles_that_tell_no_dye_have_to_be_named():
    dyes = made_up_plate(2, 3)
    text = titled("Raw Data", "Raw Data", "Raw Data")(dyes)
    assert "Name them, as x=Raw Data and y=Raw Data#2" in refusal(text)
    assert column(text, "x", columns={"x": "Raw Data#2", "y": "Raw Data"}) == dyes[1][0] + dyes[1][1]


def test_raw_data_is_preferred_and_other_rivals_are_refused():
    dyes = made_up_plate(2, 3)
    reading = read(titled("Blank corrected FAM", "Raw FAM", "Raw HEX")(dyes))
    assert reading.batch["plates"][0]["wells"][0]["x"] == dyes[1][0][0]
    assert "The signals for 'Blank corrected FAM' were not read." in reading.notes
    assert "could be y" in refusal(titled("FAM", "HEX", "VIC")(dyes))
    assert "Export both dyes" in refusal(titled("FAM")(dyes[:1]))


def test_a_cell_that_is_no_signal():
    text = export("grids.csv")
    assert column(text.replace("1.25", "OVER"), "y")[1] is None
    assert refusal(text.replace("1.25", "z")).startswith("Line 16:")
    assert "under no column number" in refusal(text.replace("1.25", "1,25"))


def test_no_part_of_a_grid_is_lost_in_silence():
    text = export("grids.csv")
    assert refusal(text.replace("B,2,2", "reloaded\nB,2,2")).startswith("Line 23: row B of a grid does not follow")
    assert "row A of a grid" in refusal(text.replace("3)\n,1,2,3", "3)\n,1,x,3"))
    assert (
        "Nothing was read from the grids titled 'Layout'."
        in read(text.replace("Sample", "Layout").replace("007", "a").replace("1E5", "b")).notes
    )


def test_a_table_is_preferred_to_grids_of_the_same_wells():
    assert plates(export("grids.csv") + "\n" + export("plain.csv")) == plates(export("plain.csv"))
