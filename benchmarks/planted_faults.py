"""Plants faults at random in real signals, and counts those found and the sound samples flagged.

The HapMap study has real pedigrees and duplicates. For the other platforms they are made up: each offspring's genotype
is drawn from its parents', and each tube's signal is that of a real well with that genotype on that marker.

    python -m benchmarks.planted_faults [ROUNDS]
"""

import sys
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from itertools import compress, product

import numpy as np

from benchmarks.corpus import CORPUS, F1_PARENTS, read_table
from orthocall.formats.assay_table import parse_assay_table
from orthocall.formats.readers.export import read_export
from orthocall.formats.sample_sheet import parse_sample_sheet
from orthocall.samples.judging import judge_samples
from orthocall.samples.screening import SampleFacts
from orthocall.scoring import score_batch

STUDIES = CORPUS.parent / "studies"
PLATFORMS = ("array-affymetrix", "fluidigm-human", "fluidigm-flycatcher")
MOST_MARKERS = 64


@dataclass
class Trial:
    """`signals` maps each assay to each tube's (x, y), and `dosages` to its true or called dosage, if it is known."""

    signals: dict
    dosages: dict
    sheet: dict
    assays: dict
    blanks: dict
    ploidy: int = 2
    options: dict = field(default_factory=dict)
    released: list = field(default_factory=list)
    pools: dict = field(default_factory=dict)

    def copy(self):
        signals = {assay: dict(tubes) for assay, tubes in self.signals.items()}
        return replace(self, signals=signals, sheet={name: dict(record) for name, record in self.sheet.items()})

    def batch(self):
        plates = [
            {
                "plate_id": "1",
                "assay": assay,
                "wells": [{"well": tube, "sample": tube, "x": x, "y": y} for tube, (x, y) in tubes.items()]
                + self.blanks.get(assay, []),
            }
            for assay, tubes in self.signals.items()
        ]
        return {"plates": plates, "options": {"ploidy": self.ploidy, **self.options}}

    def judge(self):
        jobs = {"": list(score_batch(self.batch(), self.assays).plates())}
        self.released = [plate["released"] for plate in jobs[""]]
        return {row["sample"]: row for row in judge_samples(jobs, self.assays, SampleFacts(self.sheet))["samples"]}

    def tubes_of(self, individual):
        return [tube for tube, record in self.sheet.items() if record.get("individual") == individual]


def hapmap():
    assays = parse_assay_table((STUDIES / "hapmap-assays.csv").read_bytes()).assays
    plates = list(score_batch(read_export((STUDIES / "hapmap-signals.csv").read_bytes()).batch, assays).plates())
    signals = {plate["assay"]: {w["sample"]: (w["x"], w["y"]) for w in plate["wells"]} for plate in plates}
    dosages = {plate["assay"]: {w["sample"]: w["dosage"] for w in plate["wells"]} for plate in plates}
    return Trial(signals, dosages, parse_sample_sheet((STUDIES / "hapmap-samples.csv").read_bytes()), assays, {})


def as_run(name, markers=MOST_MARKERS):
    """A corpus table with no sheet, less the second tube of each pair that its reference calls show to be one DNA."""
    table = read_table(CORPUS / f"{name}.csv")
    trial = Trial({}, {}, {}, {}, {}, table.options["ploidy"])
    for plate in table.plates[:markers]:
        named = [
            (well, truth) for well, truth in zip(plate["wells"], table.truth_of(plate), strict=True) if "sample" in well
        ]
        trial.signals[plate["assay"]] = {well["sample"]: (well["x"], well["y"]) for well, _ in named}
        trial.dosages[plate["assay"]] = {well["sample"]: truth for well, truth in named}
        trial.blanks[plate["assay"]] = [well for well in plate["wells"] if "sample" not in well]
    tubes = list(trial.dosages[plate["assay"]])
    calls = np.array([[dosages[tube] for dosages in trial.dosages.values()] for tube in tubes], dtype=float)
    apart = np.abs(calls[:, None] - calls)
    is_copy = np.tril((apart == 0).sum(axis=2) > 10 * (apart > 0).sum(axis=2) + 10, -1).any(axis=1)
    for by_tube, tube in product([*trial.signals.values(), *trial.dosages.values()], compress(tubes, is_copy)):
        del by_tube[tube]
    return trial


def _signal_like(real, assay, dosage, random):
    """That of a real well with this dosage, or the nearest that there is."""
    if assay not in real.pools:
        for tube, own in real.dosages[assay].items():
            if own is not None:
                real.pools.setdefault(assay, defaultdict(list))[own].append(real.signals[assay][tube])
    pools = real.pools[assay]
    return _pick(pools[min(pools, key=lambda own: abs(own - dosage))], random)


def _offspring(mother, father, ploidy, random):
    return sum(int(random.hypergeometric(dosage, ploidy - dosage, ploidy // 2)) for dosage in (mother, father))


def potato_family():
    """The real tetraploid family, on all its markers."""
    trial = as_run("tetraploid-potato", markers=None)
    trial.options = {"population": {"kind": "f1", "parents": F1_PARENTS}}
    parents = dict(zip(("mother", "father"), F1_PARENTS, strict=True))
    for tube in next(iter(trial.signals.values())):
        trial.sheet[tube] = {"sample": tube, "individual": tube} | ({} if tube in F1_PARENTS else parents)
    return trial


def with_families(real, random, families=16):
    """Trios whose founders have real genotypes, with four in five individuals run twice."""
    assays = [assay for assay, dosages in real.dosages.items() if any(d is not None for d in dosages.values())]
    calls = Counter(tube for assay in assays for tube, dosage in real.dosages[assay].items() if dosage is not None)
    founders = random.permutation([tube for tube, count in calls.items() if count > 0.9 * len(assays)])
    trial = Trial(defaultdict(dict), defaultdict(dict), {}, {}, real.blanks, real.ploidy)
    for family in range(families):
        mother, father = (
            [real.dosages[assay].get(founder) or 0 for assay in assays] for founder in founders[2 * family :][:2]
        )
        child = [_offspring(*pair, real.ploidy, random) for pair in zip(mother, father, strict=True)]
        for role, genotypes in zip("MFC", (mother, father, child), strict=True):
            for tube in (f"{role}{family}{copy}" for copy in "ab"[: 1 + (random.random() < 0.8)]):
                parents = {"mother": f"M{family}", "father": f"F{family}"} if role == "C" else {}
                trial.sheet[tube] = {"sample": tube, "individual": f"{role}{family}", **parents}
                for assay, dosage in zip(assays, genotypes, strict=True):
                    trial.signals[assay][tube] = _signal_like(real, assay, dosage, random)
                    trial.dosages[assay][tube] = dosage
    return trial


# Each plants one fault, and returns the tubes at fault with the findings that would show it.


def wrong_parent(trial, random):
    child = _pick([record for record in trial.sheet.values() if record.get("father") and record.get("mother")], random)
    side = _pick(["mother", "father"], random)
    others = {record.get(side) for record in trial.sheet.values()} - {None, child[side]}
    others = others or {record["individual"] for record in trial.sheet.values()} - set(child.values())
    other, tubes = _pick(sorted(others), random), trial.tubes_of(child["individual"])
    for tube in tubes:
        trial.sheet[tube][side] = other
    return tubes, {"parent_excluded"}


def selfed(trial, random):
    child = _pick([record for record in trial.sheet.values() if record.get("father") and record.get("mother")], random)
    mother, tubes, real = trial.tubes_of(child["mother"])[0], trial.tubes_of(child["individual"]), trial.copy()
    for assay, dosages in trial.dosages.items():
        if trial.assays.get(assay, {}).get("inheritance", "autosomal") == "autosomal" and dosages[mother] is not None:
            dosage = _offspring(dosages[mother], dosages[mother], trial.ploidy, random)
            trial.signals[assay] |= {tube: _signal_like(real, assay, dosage, random) for tube in tubes}
    return tubes, {"selfed"}


def wrong_sex(trial, random):
    record = _pick(list(trial.sheet.values()), random)
    record["sex"] = "F" if record["sex"] == "M" else "M"
    return [record["sample"]], {"sex_mismatch"}


def swap(trial, random):
    """Of two tubes that each have a replicate or a relative."""
    parents = {record.get(side) for record in trial.sheet.values() for side in ("mother", "father")}
    shown = [
        record
        for record in trial.sheet.values()
        if record.get("father") or record["individual"] in parents or len(trial.tubes_of(record["individual"])) > 1
    ]
    first = _pick(shown, random)
    second = _pick([record for record in shown if record["individual"] != first["individual"]], random)
    one, other = first["sample"], second["sample"]
    for tubes in trial.signals.values():
        tubes[one], tubes[other] = tubes[other], tubes[one]
    return [one, other], {"differs_from_replicates", "same_as_other", "parent_excluded", "selfed", "sex_mismatch"}


def mixture(trial, random):
    """30 to 50% of another individual's signal."""
    tubes = list(next(iter(trial.signals.values())))
    owners = {tube: trial.sheet.get(tube, {}).get("individual", tube) for tube in tubes}
    tube = _pick(tubes, random)
    other, share = _pick([name for name in tubes if owners[name] != owners[tube]], random), random.uniform(0.3, 0.5)
    for signals in trial.signals.values():
        signals[tube] = tuple(((1 - share) * np.array(signals[tube]) + share * np.array(signals[other])).tolist())
    return [tube], {"mixture"}


def _pick(choices, random):
    return choices[random.integers(len(choices))]


def measure(make_trial, faults, rounds, seed=0):
    """Percentages: of each fault's tubes, those found; of the sound tubes, those flagged; of plates, those released."""
    random = np.random.default_rng(seed)
    found = defaultdict(list)
    for _ in range(rounds):
        sound = make_trial(random)
        for fault in faults:
            trial = sound.copy()
            tubes, codes = fault(trial, random)
            for tube, verdict in trial.judge().items():
                shown = {finding["code"] for finding in verdict["findings"]}
                if tube in tubes:
                    found[fault.__name__].append(bool(shown & codes))
                else:  # A real tube that failed is rightly flagged for that.
                    found["sound"].append(bool(shown - {"low_call_rate"}))
            found["released"] += trial.released
    return {name: 100 * np.mean(outcomes) for name, outcomes in found.items()}


def main(rounds):
    columns = ("wrong_parent", "selfed", "wrong_sex", "swap", "mixture", "sound", "released")
    print("| % |", " | ".join(columns), "|")
    print("|---|" + "---:|" * len(columns))

    def show(label, make_trial, *faults):
        figures = measure(make_trial, faults, rounds)
        print(f"| {label} |", " | ".join(f"{figures[name]:.1f}" if name in figures else "" for name in columns), "|")

    study = hapmap()
    show("HapMap study", lambda _: study, wrong_parent, selfed, wrong_sex, swap, mixture)
    family = potato_family()
    show("tetraploid-potato, its real family", lambda _: family, wrong_parent, selfed, mixture)
    for name in PLATFORMS:
        real = as_run(name)
        show(f"{name}, as run", lambda _, real=real: real, mixture)
        faults = wrong_parent, selfed, swap, mixture
        show(f"{name}, made-up trios", lambda random, real=real: with_families(real, random), *faults)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 40)
