"""Accuracy on disturbed copies of the diploid corpus tables: python -m benchmarks.disturbed [--tables]"""

import random
import statistics
import sys
from dataclasses import replace
from math import inf

from benchmarks.corpus import figures, mean_figures, print_figures, read_tables


def each_plate(change):
    """A disturbance from a function of (wells, their reference calls, random) that gives new wells."""

    def disturbance(table, rng):
        plates = [plate | {"wells": change(plate["wells"], table.truth_of(plate), rng)} for plate in table.plates]
        return replace(table, plates=plates)

    return disturbance


@each_plate
def subset(wells, truth, rng):
    return rng.sample(wells, min(24, len(wells)))


def remove_genotypes(count):
    @each_plate
    def disturbance(wells, truth, rng):
        present = sorted({dosage for dosage in truth if dosage is not None})
        removed = rng.sample(present, max(min(count, len(present) - 1), 0))
        return [well for well, dosage in zip(wells, truth, strict=True) if dosage not in removed]

    return disturbance


@each_plate
def remove_ntcs(wells, truth, rng):
    return [well for well in wells if well["role"] == "sample"]


def send_alone(table, rng):
    return replace(table, sent_alone=True)


def keep_genotypes(most_wells):
    """Up to that many wells of each dosage."""

    @each_plate
    def disturbance(wells, truth, rng):
        ranks = [truth[:index].count(dosage) for index, dosage in enumerate(truth)]
        limits = [len(wells) if dosage is None else most_wells[dosage] for dosage in truth]
        return [well for well, rank, limit in zip(wells, ranks, limits, strict=True) if rank < limit] or wells[:1]

    return disturbance


def halve_and_pair(table, rng):
    """Each plate becomes two of its assay, on an instrument of their own."""
    plates, truth = [], {}
    for plate in table.plates:
        assay = f"{plate['plate_id']} {plate['assay']}"
        for half in "01":
            wells = [
                well for index, well in enumerate(plate["wells"]) if well["role"] != "sample" or index % 2 == int(half)
            ]
            wells = [well | {"sample": f"{assay} {well['sample']}"} if "sample" in well else well for well in wells]
            plates += [{"plate_id": half, "assay": assay, "instrument": assay, "wells": wells}] * bool(wells)
            truth |= {
                (half, assay, well["well"]): dosage
                for well, dosage in zip(plate["wells"], table.truth_of(plate), strict=True)
            }
    return replace(table, plates=plates, truth=truth)


def add_offset(dyes):
    """The table's median of the brighter dye, so about one whole signal."""

    def disturbance(table, rng):
        offset = statistics.median(max(well["x"], well["y"]) for plate in table.plates for well in plate["wells"])
        shift = each_plate(lambda wells, *_: [well | {dye: well[dye] + offset for dye in dyes} for well in wells])
        return shift(table, rng)

    return disturbance


def mark_controls(mislabelled):
    """Up to one control a genotype, of which `mislabelled` are given the wrong dosage."""

    @each_plate
    def disturbance(wells, truth, rng):
        wells = list(wells)
        chosen = {
            dosage: index for index, dosage in rng.sample(list(enumerate(truth)), len(truth)) if dosage is not None
        }
        for order, (dosage, index) in enumerate(chosen.items()):
            expected = (dosage + rng.choice([1, 2])) % 3 if order < mislabelled else dosage
            wells[index] = wells[index] | {"role": "control", "expected_dosage": expected}
        return wells

    return disturbance


DISTURBANCES = {
    "24 wells": [subset],
    "one genotype removed": [remove_genotypes(1)],
    "two genotypes removed": [remove_genotypes(2)],
    "no NTCs": [remove_ntcs],
    "alone": [send_alone],
    "offset": [add_offset("xy")],
    "inbred lines": [keep_genotypes((inf, 0, inf))],
    "F1s, and two wells of each parent": [keep_genotypes((2, inf, 2))],
    "inbred lines, no NTCs, offset in one dye, in pairs": [
        keep_genotypes((inf, 0, inf)),
        remove_ntcs,
        add_offset("y"),
        halve_and_pair,
    ],
    "one removed, alone": [remove_genotypes(1), send_alone],
    "one removed, alone, controls": [remove_genotypes(1), mark_controls(0), send_alone],
    "one control mislabelled": [mark_controls(1)],
}


def disturb(table, steps, seed=0):
    rng = random.Random(seed)
    for step in steps:
        table = step(table, rng)
    return table


def figures_under(table, steps, seeds=2):
    """The mean over several seeds, since one whole cluster more or less moves a small table's figures a long way."""
    copies = [disturb(table, steps, seed) for seed in range(seeds)]
    return mean_figures([figures(copy, copy.score()) for copy in copies])


def main():
    tables = [table for table in read_tables() if table.is_diploid]
    rows = {}
    for label, steps in DISTURBANCES.items():
        by_table = {f"  {table.name}": figures_under(table, steps) for table in tables}
        rows[label] = mean_figures(list(by_table.values()))
        if "--tables" in sys.argv:
            rows |= {f"{name} {len(rows)}": row for name, row in by_table.items()}
    print_figures(rows)


if __name__ == "__main__":
    main()
