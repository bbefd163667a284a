"""The corpus tables as batches with their reference calls, and the figures that compare the two."""

import csv
import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from orthocall.scoring import score_batch

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpus"
F1_PARENTS = ["RioGrandeRusset", "PremierRusset"]
FIGURES = ("wrong", "uncalled", "redo", "stray", "passed", "escaped", "sure_wrong")


@dataclass(frozen=True)
class Table:
    """`truth` maps (plate, assay, well) to the reference dosage. It is kept apart from what is scored."""

    name: str
    plates: list
    options: dict
    truth: dict
    sent_alone: bool = False

    @property
    def is_diploid(self):
        return self.options["ploidy"] == 2

    def truth_of(self, plate):
        return [self.truth.get((plate["plate_id"], plate["assay"], well["well"])) for well in plate["wells"]]

    def batches(self):
        groups = [[plate] for plate in self.plates] if self.sent_alone else [self.plates]
        return [{"plates": plates, "options": self.options} for plates in groups]

    def score(self, references=None):
        return [plate for batch in self.batches() for plate in score_batch(batch, {}, references or {}).plates()]


def read_table(path):
    wells, truth = defaultdict(list), {}
    with path.open(newline="") as file:
        for row in csv.DictReader(file):
            well = {"well": row["well"], "role": row["role"], "x": float(row["x"]), "y": float(row["y"])}
            if row["role"] == "sample":
                well["sample"] = row["sample"] or row["plate"] + row["well"]
                if row.get("reference"):
                    truth[row["plate"], row["assay"], row["well"]] = int(row["reference"])
            wells[row["plate"], row["assay"]].append(well)
    options = {"ploidy": int(row["ploidy"])}
    if {well.get("sample") for own in wells.values() for well in own}.issuperset(F1_PARENTS):
        options["population"] = {"kind": "f1", "parents": F1_PARENTS}
    plates = [{"plate_id": plate, "assay": assay, "wells": own} for (plate, assay), own in wells.items()]
    return Table(path.stem, plates, options, truth)


def read_tables(folder=CORPUS):
    if not folder.is_dir():
        raise SystemExit(f"The corpus is not at {folder}.")
    return [read_table(path) for path in sorted(folder.glob("*.csv"))]


def read_labelled():
    """The first tables, then the breeders' orders."""
    return [*read_tables(), *read_tables(CORPUS / "breeding")]


def means_by_group(rows):
    """From each table's figures, by name."""
    breeding = {path.stem for path in (CORPUS / "breeding").glob("*.csv")}
    nine = [row for name, row in rows.items() if name not in breeding and name != "tetraploid-potato"]
    return {"nine diploid tables": mean_figures(nine), "breeding": mean_figures([rows[name] for name in breeding])}


def tally(table, result):
    """Counts for one plate's result."""
    passed = result["status"] == "pass"
    wells = declined = stray = wrong = uncalled = sure = sure_wrong = 0
    for well, truth in zip(result["wells"], table.truth_of(result), strict=True):
        dosage = well["dosage"]
        if well["role"] != "sample":
            continue
        if truth is None:
            declined, stray = declined + 1, stray + (dosage is not None)
        elif dosage is None:
            wells, uncalled = wells + 1, uncalled + 1
        else:
            is_wrong, is_sure = dosage != truth, well["confidence"] >= 0.99
            wells, wrong = wells + 1, wrong + is_wrong
            sure, sure_wrong = sure + is_sure, sure_wrong + (is_sure and is_wrong)
    counts = Counter(plates=1, passed=passed, wells=wells, declined=declined, stray=stray, wrong=wrong)
    counts.update(uncalled=uncalled, redo=wrong + uncalled, calls=wells - uncalled, sure=sure, sure_wrong=sure_wrong)
    counts.update(passed_calls=passed * (wells - uncalled), escaped=passed * wrong)
    return counts


def figures(table, results):
    """In percent, as the corpus defines them, and `sure`: the share of calls with confidence 0.99 or more."""
    counts = Counter()
    for result in results:
        counts.update(tally(table, result))
    wholes = ("wells", "wells", "wells", "declined", "plates", "passed_calls", "sure", "calls")
    return {
        part: 100 * counts[part] / counts[whole] if counts[whole] else math.nan
        for part, whole in zip((*FIGURES, "sure"), wholes, strict=True)
    }


def mean_figures(rows):
    """Each table counts once, where the figure is defined."""
    columns = {name: [row[name] for row in rows if not math.isnan(row[name])] for name in rows[0]}
    return {name: sum(values) / len(values) if values else math.nan for name, values in columns.items()}


def print_figures(rows):
    """As a Markdown table."""
    names = list(next(iter(rows.values())))
    print(f"| {'%':32} |", *(f"{name:>10} |" for name in names))
    print(f"|{'-' * 34}|" + f"{'-' * 11}:|" * len(names))
    for label, row in rows.items():
        print(f"| {label:32} |", *(f"{row[name]:10.2f} |".replace("nan", "   ") for name in names))
