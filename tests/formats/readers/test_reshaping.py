"""Tables with a row for each dye or cycle, and the passive reference."""

import random

import pytest

from tests.formats.readers.samples import as_text, column, export, plates, read, refusal, rows_of


@pytest.mark.parametrize("name", ["dyes.csv", "cycles.txt"])
def test_rows_and_columns_may_come_in_any_order(name):
    def signals(text):
        return sorted((well["well"], well["x"], well["y"], well["rox"]) for well in plates(text)[0]["wells"])

    header, *rows = rows_of(name)[-11:] if name == "cycles.txt" else rows_of(name)
    rng = random.Random(0)
    for _ in range(30):
        order = rng.sample(range(len(header)), len(header))
        shuffled = [[row[n] for n in order] for row in [header, *rng.sample(rows, len(rows))]]
        assert signals(as_text(shuffled)) == signals(export(name)), order


def test_targets_that_differ_by_dye_are_alleles():
    text = "Well,Fluor,Target,End RFU\nA1,FAM,WT,9\nA2,FAM,WT,8\nA1,HEX,MT,1\nA2,HEX,MT,2\n"
    assert [(plate["assay"], len(plate["wells"])) for plate in plates(text)] == [("run assay", 2)]
    two = plates(text + "B1,FAM,C,7\nB1,HEX,T,3\n")
    assert [(plate["assay"], "assay" in plate["made_up"]) for plate in two] == [("run WT/MT", True), ("run C/T", True)]


def test_dyes_and_their_columns_can_be_named():
    text = "Well,Colour,Level\nA1,green,9\nA1,red,1\n"
    named = {"dye": "Colour", "signal": "Level", "x": "red", "y": "green"}
    assert plates(text, columns=named)[0]["wells"] == [{"well": "A1", "x": 1, "y": 9}]


def test_a_dye_that_is_missing_or_repeated():
    text = "Well,Dye,RFU\nA1,FAM,9\nA01,VIC,1\nA2,FAM,8\n"
    assert column(text, "y") == [1, None]
    assert refusal(text + "A2,FAM,7\n").startswith("Line 5: well 'A2' already has a FAM signal, on line 4")


def test_the_last_cycle_is_that_of_the_last_stage():
    text = "Well,Stage Number,Cycle Number,VIC,FAM\nA1,1,1,1,1\nA1,3,40,2,3\nA1,4,1,4,5\n"
    assert column(text, "x") == [5]
    assert "The table has a row for each cycle. Only the last was scored: cycle 1 of stage 4." in read(text).notes


def test_a_well_that_stops_early_is_a_failed_read():
    assert column("Well,Cycle,x,y\nA1,1,1,1\nA1,2,5,5\nA2,1,1,1\n", "x") == [5, None]


def test_a_row_for_each_dye_and_cycle():
    text = "Well,Cycle,Dye,RFU\nA1,1,FAM,1\nA1,1,HEX,2\nA1,2,FAM,3\nA1,2,HEX,4\n"
    assert plates(text)[0]["wells"] == [{"well": "A1", "x": 3, "y": 4}]


def test_a_cycle_of_selection_is_no_cycle_of_pcr():
    assert column("well,cycle,x,y\nA1,C1,1,2\nA2,C2,3,4\n", "x") == [1, 3]


def with_rox(values, signal=5000):
    return "FAM,HEX,ROX\n" + "".join(f"{signal if rox is not None else 3},2,{rox or 1}\n" for rox in values)


@pytest.mark.parametrize(("mean", "spread"), [(0, 5), (-40, 10), (90, 80), (60, 25), (900, 800)])
def test_rox_without_its_baseline_is_not_used(mean, spread):
    rng = random.Random(0)
    text = with_rox([round(rng.gauss(mean, spread), 2) for _ in range(96)])
    assert set(column(text, "rox")) == {None}
    assert [note[:16] for note in read(text).notes if "ROX" in note] == ["ROX was not used"]
    assert None not in column(text, "rox", columns={"rox": "ROX"})


@pytest.mark.parametrize(
    "values",
    [range(2000, 4000, 21), [1.0] * 96, [3000] * 92 + [-1] * 4, [3000] * 20 + [None] * 76],
    ids=["uneven", "on another scale", "a few failed", "mostly empty"],
)
def test_a_true_passive_reference_is_used(values):
    assert None not in column(with_rox(values), "rox")
