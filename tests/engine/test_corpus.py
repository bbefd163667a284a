"""Accuracy on the real plates. Each limit is just beyond the figure in docs/accuracy.md."""

import importlib
import random
from dataclasses import replace

import pytest

from benchmarks.corpus import CORPUS, figures, mean_figures, means_by_group, read_labelled
from benchmarks.disturbed import DISTURBANCES, figures_under
from orthocall.scoring import score_batch
from tests.simulated_plates import codes_of, dosages_of

pytestmark = pytest.mark.skipif(not CORPUS.is_dir(), reason="needs the corpus in ../shared/corpus")

# The most redo, the least passed and the least sure.
LIMITS = {
    "array-affymetrix": (0.95, 91, 92),
    "array-illumina": (0.16, 99, 99),
    "fluidigm-flycatcher": (1.55, 82, 91),
    "fluidigm-human": (0.3, 92, 98),
    "kasp-lightcycler": (0.34, 100, 98),
    "kasp-sorghum": (0.5, 57, 82),
    "kasp-stepone": (0, 100, 97),
    "kasp-wheat": (0.15, 83, 81),
    "taqman-abi": (0, 100, 99),
    "tetraploid-potato": (6, 83, 86),
    "kasp-groundnut": (0.6, 90, 89),
    "kasp-millet": (1.9, 80, 93),
    "kasp-pigeonpea": (0.12, 91, 98),
    "kasp-sorghum-impure": (5.5, 45, 85),
}
MOST_STRAY = {"kasp-lightcycler": 5, "fluidigm-flycatcher": 25, "kasp-wheat": 40}


@pytest.fixture(scope="module")
def tables():
    return read_labelled()


def test_each_table_and_the_means(tables):
    rows = {table.name: figures(table, table.score()) for table in tables}
    for name, row in rows.items():
        redo, passed, sure = LIMITS[name]
        assert (row["redo"] <= redo, row["passed"] >= passed, row["sure"] >= sure) == (True,) * 3, (name, row)
        assert row["stray"] <= MOST_STRAY.get(name, 100), name
        assert row["sure_wrong"] < (1.2 if name == "tetraploid-potato" else 0.05), name
    nine, breeding = means_by_group(rows).values()
    assert (nine["redo"] <= 0.4, nine["passed"] >= 89, nine["escaped"] <= 0.03) == (True,) * 3, nine
    assert (breeding["passed"] >= 76, breeding["escaped"] <= 0.03) == (True,) * 2, breeding


@pytest.mark.parametrize(
    ("name", "redo", "passed", "escaped"),
    [
        ("24 wells", 0.85, 84, 0.12),
        ("one genotype removed", 4.7, 56, 0.35),
        ("two genotypes removed", 10.5, 32, 0.15),
        ("no NTCs", 0.4, 86, 0.03),
        ("alone", 0.85, 72, 0.03),
        ("offset", 0.8, 86, 0.03),
        ("inbred lines", 2.3, 73, 0.15),
        ("F1s, and two wells of each parent", 3.1, 69, 0.05),
    ],
)
def test_disturbed_copies(tables, name, redo, passed, escaped):
    mean = mean_figures([figures_under(table, DISTURBANCES[name]) for table in tables[:9]])
    assert (mean["redo"] <= redo, mean["passed"] >= passed, mean["escaped"] <= escaped) == (True,) * 3, mean


@pytest.mark.parametrize(
    ("case", "redo", "passed", "escaped"),
    [
        ("families", 0.9, 85, 0.04),
        ("other-units", 2.1, 80, 0.04),
        ("no-dna", 1.3, 80, 0.1),
        ("one-genotype", 36, 0, None),
        ("inbreds-no-blanks", 38, 0, None),
        ("dead-dye", None, 0, None),
        ("wrong-ploidy", None, 0, None),
    ],
)
def test_plates_made_hard_do_not_pass_spoilt(monkeypatch, case, redo, passed, escaped):
    monkeypatch.syspath_prepend(CORPUS.parent / "tools")
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    tool = importlib.import_module("hard_plates")
    monkeypatch.setattr(tool, "post", lambda _, batch: score_batch(batch).result())
    make, ploidy = tool.CASES[case]
    tables = [plates for plates in map(tool.read_plates, tool.TABLES) if tool.ploidy_of(plates) == ploidy]
    if case == "dead-dye":  # it scores each table eight times
        tables = [plates for plates in tables if len(plates) < 100]
    totals = [counts for plates in tables if (counts := tool.run("", make(plates, random.Random(0))))]
    mean = mean_figures([tool.figures(counts) for counts in totals])
    assert sum(counts["spoilt"] for counts in totals) <= 0.003 * sum(counts["plates"] for counts in totals)
    assert mean["passed"] >= passed
    assert redo is None or mean["redo"] <= redo
    assert escaped is None or mean["escaped"] <= escaped


def test_the_fourth_cluster_in_wheat_is_flagged_and_listed_on_both_plates(tables):
    wheat = next(table for table in tables if table.name == "kasp-wheat")
    flagged = [plate for plate in wheat.score() if "extra_cluster" in codes_of(plate)]
    assert [plate["assay"] for plate in flagged] == ["snpTA00040"] * 2
    large, small = (plate["clusters"][-1] for plate in flagged)
    assert (large["dosage"], small["dosage"], large["count"] > 150, small["count"] > 10) == (None, None, True, True)


def test_swapping_the_dyes_mirrors_the_calls(tables):
    for table in tables:
        plates = [p | {"wells": [w | {"x": w["y"], "y": w["x"]} for w in p["wells"]]} for p in table.plates]
        for plate, swapped in zip(table.score(), replace(table, plates=plates).score(), strict=True):
            mirrored = [None if dosage is None else plate["ploidy"] - dosage for dosage in dosages_of(swapped)]
            assert (mirrored, swapped["status"]) == (dosages_of(plate), plate["status"]), plate["assay"]
