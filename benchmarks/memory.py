"""What assay memory does for small plates: python -m benchmarks.memory [--tables]

Half of each entry's wells are approved, with the reference calls as the reviewer's. The other half are scored in
small plates, each sent alone, with the NTCs that happen to fall in them.
"""

import random
import sys
from collections import defaultdict
from dataclasses import replace

from benchmarks.corpus import figures, mean_figures, print_figures, read_tables
from orthocall.scoring import reference_key
from orthocall.scoring.memory import build_reference, measure_layout


def halve(table, rng):
    shuffled = [rng.sample(plate["wells"], len(plate["wells"])) for plate in table.plates]
    return [
        replace(
            table,
            plates=[plate | {"wells": wells[side::2]} for plate, wells in zip(table.plates, shuffled, strict=True)],
        )
        for side in (0, 1)
    ]


def learn(table):
    layouts = defaultdict(list)
    for plate, result in zip(table.plates, table.score(), strict=True):
        for well, truth in zip(result["wells"], table.truth_of(plate), strict=True):
            well["dosage"] = truth
        if layout := measure_layout(result):
            layouts[reference_key(plate, table.options, None)].append(layout)
    return {key: build_reference(key, own, 1) for key, own in layouts.items()}


def cut(table, size):
    """An entry too short for one whole plate is sent as it is."""
    plates = [
        plate | {"wells": plate["wells"][start : start + size]}
        for plate in table.plates
        for start in range(0, max(len(plate["wells"]) - size, 0) + 1, size)
    ]
    return replace(table, plates=plates, sent_alone=True)


def mix_up(references, donors, rng):
    """Each assay gets some other assay's reference."""
    return {
        key: rng.choice([donor for donor in donors.values() if donor is not own] or [mirrored(own)])
        for key, own in references.items()
    }


def mirrored(reference):
    """As if the dyes had been swapped, for a table with only one assay."""
    genotypes = [each | {"x": each["y"], "y": each["x"]} for each in reference["genotypes"]]
    return reference | {"genotypes": genotypes}


def main():
    tables = [table for table in read_tables() if table.is_diploid]
    results = defaultdict(lambda: defaultdict(list))
    for seed in range(2):
        rng = random.Random(seed)
        halves = [halve(table, rng) for table in tables]
        learnt = [learn(approved) for approved, _ in halves]
        for index, (_, unseen) in enumerate(halves):
            own = learnt[index]
            memories = {
                "no memory": {},
                "its own": own,
                "another assay's": mix_up(own, own, rng),
                "another instrument's": mix_up(own, learnt[(index + 4) % len(tables)], rng),
            }
            for size in (12, 24):
                small = cut(unseen, size)
                for label, references in memories.items():
                    results[f"{size} wells, {label}"][small.name].append(figures(small, small.score(references)))
    rows = {}
    for label, by_table in results.items():
        by_table = {name: mean_figures(runs) for name, runs in by_table.items()}
        rows[label] = mean_figures(list(by_table.values()))
        if "--tables" in sys.argv:
            rows |= {f"  {name} {len(rows)}": row for name, row in by_table.items()}
    print_figures(rows)


if __name__ == "__main__":
    main()
