from itertools import permutations

import pytest

from tests.made_up_results import export_rows, make_plate

SURE, UNSURE, MANUAL = 0.999, 0.7, None


@pytest.mark.parametrize(
    ("calls", "genotype", "supporting"),
    [
        ([(1, SURE), (1, SURE), (0, SURE)], "A/G", 2),
        ([(1, SURE), (1, SURE), (0, SURE), (2, SURE)], "A/G", 2),
        ([(1, SURE), (2, UNSURE)], "A/G", 1),
        ([(0, SURE), (0, SURE), (1, UNSURE)], "A/A", 2),
        ([(2, SURE), (None, None), (2, SURE)], "G/G", 2),
        ([(1, SURE), (0, SURE)], "", 0),
        ([(0, SURE), (2, SURE)], "", 0),
        ([(0, UNSURE), (2, UNSURE)], "", 0),
        ([(0, SURE), (0, SURE), (1, SURE)], "", 0),
        ([(0, SURE), (0, SURE), (0, SURE), (2, SURE)], "", 0),
        ([(1, SURE), (1, SURE), (0, MANUAL)], "", 0),
    ],
)
def test_replicates_are_merged_by_their_evidence_in_any_order(calls, genotype, supporting):
    orders = list(permutations(calls))
    wells = [
        (f"S{n}", dosage, {"confidence": sureness}) for n, order in enumerate(orders) for dosage, sureness in order
    ]
    called = sum(dosage is not None for dosage, _ in calls)
    expected = ("called" if genotype else "conflict", genotype, *map(str, (len(calls), called, supporting)))
    rows = export_rows("consensus", [make_plate(wells)])
    assert len(rows) == len(orders)
    assert {(row["state"], row["genotype"], row["wells"], row["calls"], row["supporting"]) for row in rows} == {
        expected
    }


def test_polyploid_dosages_that_differ_stay_a_conflict():
    [row] = export_rows("consensus", [make_plate([("S", 1), ("S", 1), ("S", 2)], ploidy=4)])
    assert row["state"] == "conflict"


@pytest.mark.parametrize(
    ("dosages", "state"), [([0, None], "called"), ([0, None, None], "conflict"), ([None], "absent")]
)
def test_silence_is_a_dropout_unless_most_wells_are_silent(dosages, state):
    y = make_plate([*(("S", dosage) for dosage in dosages), ("male", 0)], assay="y", ploidy=1)
    rows = export_rows("consensus", [make_plate([("S", 1)]), y], assays={"y": {"name": "y", "inheritance": "y"}})
    assert rows[1]["state"] == state
