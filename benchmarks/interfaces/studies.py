"""Simulated studies of crosses, with their sample sheets and registries."""

import itertools
from functools import cached_property

import numpy as np
import orjson

WELLS = [f"{row}{column:02}" for row in "ABCDEFGHIJKLMNOP" for column in range(1, 25)]
SAMPLES_ON_A_PLATE = len(WELLS) - 2
ASSAYS = 96
_numbers = itertools.count(1)


def three_sizes(seed, scale):
    """One plate, the usual study, and ten times that."""
    return [Study(seed, 1, 1), Study(seed, scale, ASSAYS), Study(seed, 10 * scale, ASSAYS)]


class Study:
    """Each plate of DNA is tested for every assay. Half the samples are offspring, and one in fifty is a duplicate.

    No two studies share signals, plates or samples, or a server would take the second for a copy.
    """

    def __init__(self, seed, dna_plates, assays):
        self.seed, self.dna_plates, self.assays = seed, dna_plates, assays
        self.number = next(_numbers)
        self.name = f"study{self.number}"
        self.wells = dna_plates * assays * len(WELLS)
        self.samples = [f"S{self.number}-{n}" for n in range(dna_plates * SAMPLES_ON_A_PLATE)]
        self._founders = len(self.samples) // 2
        self._parents = self._random().integers(self._founders, size=(2, len(self.samples) - self._founders))

    def another(self):
        return Study(self.seed, self.dna_plates, self.assays)

    def plates(self):
        random, count, duplicates = self._random(), len(self.samples), len(self.samples) // 50
        for assay in range(self.assays):
            dosages = random.binomial(2, random.uniform(0.15, 0.85), count)
            dosages[:duplicates] = dosages[duplicates : 2 * duplicates]
            dosages[self._founders :] = random.binomial(1, dosages[self._parents] / 2).sum(axis=0)
            strength = random.lognormal(0, 0.1, count) * (random.random(count) > 0.02)
            signals = 0.25 + np.array([1 - dosages / 2, dosages / 2]) ** 0.6 * strength
            rows = zip(self.samples, *random.normal(signals, 0.02).round(4).tolist(), strict=True)
            for plate in range(self.dna_plates):
                places = zip(WELLS[:SAMPLES_ON_A_PLATE], rows, strict=False)
                wells = [{"well": well, "sample": sample, "x": x, "y": y} for well, (sample, x, y) in places]
                wells += [{"well": well, "role": "ntc", "x": 0.25, "y": 0.24} for well in WELLS[SAMPLES_ON_A_PLATE:]]
                yield {"plate_id": f"P{self.number}-{plate}-{assay}", "assay": f"snp{assay}", "wells": wells}

    @cached_property
    def body(self):
        return orjson.dumps({"study": self.name, "plates": list(self.plates())})

    @cached_property
    def sheet(self):
        crosses = [","] * self._founders + [f"{self.samples[m]},{self.samples[f]}" for m, f in self._parents.T]
        rows = (f"{sample},{cross}\n" for sample, cross in zip(self.samples, crosses, strict=True))
        return "".join(["sample,mother,father\n", *rows]).encode()

    @property
    def registry(self):
        heading = "assay,allele_x,allele_y,chromosome,position,strand,reference_allele,trait,favourable_allele\n"
        return (heading + "".join(f"snp{n},A,G,1,{1000 + n},+,A,trait{n % 8},G\n" for n in range(ASSAYS))).encode()

    def _random(self):
        return np.random.default_rng([self.seed, self.number])
