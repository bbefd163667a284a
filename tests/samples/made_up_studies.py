"""Studies made up from arrays of dosages, in the shape (samples, markers), with -1 for no call."""

import numpy as np

from orthocall.samples.judging import judge_samples
from orthocall.samples.screening import SampleFacts
from tests.made_up_results import make_plate


def outbred(random, samples, markers, ploidy=2):
    return random.binomial(ploidy, random.uniform(0.3, 0.7, markers), (samples, markers))


def offspring(random, mother, father, count=1, ploidy=2):
    shape = count, len(mother)
    return sum(random.hypergeometric(parent, ploidy - parent, ploidy // 2, shape) for parent in (mother, father))


def plates_of(profiles, ploidy=2, **fields):
    """`profiles` maps names to dosages, or is a list of such pairs, where a name may come twice."""
    pairs = list(profiles.items()) if isinstance(profiles, dict) else profiles
    columns = np.array([dosages for _, dosages in pairs]).T.tolist()
    return [
        make_plate(
            [(name, None if dosage < 0 else dosage) for (name, _), dosage in zip(pairs, column, strict=True)],
            assay=f"m{number}",
            ploidy=ploidy,
            **fields,
        )
        for number, column in enumerate(columns)
    ]


def named(prefix, rows):
    return {f"{prefix}{number}": row for number, row in enumerate(rows)}


def judge(plates, sheet=None, assays=None, accepted=(), **options):
    """`sheet` maps a sample to its other fields. The judgement's `samples` come back by name."""
    records = {name: {"sample": name, **fields} for name, fields in (sheet or {}).items()}
    registry = {name: {"name": name, **fields} for name, fields in (assays or {}).items()}
    judgement = judge_samples({"job": plates}, registry, SampleFacts(records, set(accepted)), **options)
    return judgement | {"samples": {row["sample"]: row for row in judgement["samples"]}}


def findings(judgement):
    """The codes of each sample that has any."""
    rows = judgement["samples"].items()
    return {name: {finding["code"] for finding in row["findings"]} for name, row in rows if row["findings"]}


def evidence(judgement, name):
    row = judgement["samples"][name]
    return "; ".join([finding["evidence"] for finding in row["findings"]] + row["remarks"])
