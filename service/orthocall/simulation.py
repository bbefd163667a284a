"""Seeded, simulated plates with known genotypes. Every batch and entry says in its metadata that it is simulated."""

from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from orthocall.schemas.batch import Batch, Plate, Well

_ROW_NAMES = [*ascii_uppercase, *(f"A{letter}" for letter in "ABCDEF")]
_COLUMNS_BY_CAPACITY = {96: 12, 384: 24, 1536: 48}


@dataclass(frozen=True)
class Conditions:
    """What the plates are like. Signals are in units of a homozygote's main dye."""

    ploidy: int = 2
    proportions: tuple[float, ...] | None = None  # one a dosage; by default Hardy-Weinberg, with a frequency a plate
    baseline: tuple[float, float] = (0.25, 0.22)
    gain: tuple[float, float] = (1.0, 1.0)  # multiplies each dye, baseline included
    amplification: float = 1.0  # 0 is a plate where nothing amplified
    crosstalk: float = 0.04  # of each dye into the other
    saturation: float = 0.55  # a dye's signal goes as its share of the copies to this power, so dosages are uneven
    bend: float = 0.0  # the other dye's rise in the strongest homozygotes
    strength_spread: float = 0.1  # along the ray
    scatter: float = 0.015  # across the ray, growing with signal and heavy-tailed
    noise: float = 0.008  # at any signal
    failure_rate: float = 0.0  # wells that trail into the origin
    outlier_rate: float = 0.0
    extra_cluster: float = 0.0  # the share of wells halfway between the first two dosages
    second_locus: float = 0.0  # X copies that every sample also has, as a share of its own, as in an allopolyploid
    dim_allele: float = 0.0  # the share of wells in a dim cluster on the heterozygotes' line, as a third allele makes
    plateau: float = 0.0  # how far strong wells are held back, as when the reagents run out
    dna_spread: float = 0.0  # of each sample's log strength, which is the same on every assay
    failed_samples: int = 0  # samples that fail on every assay
    ntcs: int = 2
    amplified_ntcs: int = 0
    controls: int = 0
    one_chip: bool = False  # every assay on one plate_id
    shared_samples: bool = True  # the same samples on each plate, under another assay; else new samples, one assay


class SimulatedBatch(NamedTuple):
    batch: Batch
    dosages: list[list[int | None]]  # the truth, a list a plate; None where a well has no genotype to find


def simulate_batch(seed: int, plates: int = 1, wells: int = 96, **conditions: Any) -> SimulatedBatch:
    """Simulate `plates` entries of `wells` wells, NTCs last. `conditions` are fields of `Conditions`."""
    settings = Conditions(**conditions)
    random = np.random.default_rng(seed)
    names = _well_names(wells)
    dna = np.random.default_rng([seed, 1]).lognormal(0, settings.dna_spread, wells)
    simulated = [_simulate_plate(random, index, names, dna, settings) for index in range(plates)]
    batch: Batch = {
        "plates": [plate for plate, _ in simulated],
        "options": {"ploidy": settings.ploidy},
        "metadata": {"simulated": True, "seed": seed},
    }
    return SimulatedBatch(batch, [dosages for _, dosages in simulated])


def _well_names(count: int) -> list[str]:
    for capacity, columns in _COLUMNS_BY_CAPACITY.items():
        if count <= capacity:
            return [f"{_ROW_NAMES[index // columns]}{index % columns + 1:02}" for index in range(count)]
    return [f"W{index + 1}" for index in range(count)]


def _simulate_plate(
    random: np.random.Generator, index: int, names: list[str], dna: NDArray[np.float64], conditions: Conditions
) -> tuple[Plate, list[int | None]]:
    count = len(names)
    samples = max(count - conditions.ntcs, 0)
    if conditions.proportions is None:
        dosage = random.binomial(conditions.ploidy, random.uniform(0.3, 0.7), count)
    else:
        weights = np.array(conditions.proportions, dtype=float)
        dosage = random.choice(len(weights), count, p=weights / weights.sum())

    share = dosage / conditions.ploidy
    extra = random.random(count) < conditions.extra_cluster
    share[extra] = 0.3 / conditions.ploidy
    outlier = random.random(count) < conditions.outlier_rate
    share[outlier] = random.random(outlier.sum())
    failed = random.random(count) < conditions.failure_rate
    failed[: conditions.failed_samples] = True
    strength = random.lognormal(0, conditions.strength_spread, count) * dna
    strength *= conditions.amplification * (1 + conditions.plateau) / (1 + conditions.plateau * strength)
    dim = np.arange(count) < conditions.dim_allele * samples
    share[dim], strength[dim] = 0.5, 0.45 * strength[dim]
    strength[failed] *= random.exponential(0.04, failed.sum())
    strength[samples + conditions.amplified_ntcs :] = 0
    known = ~(extra | outlier | failed | dim) & (np.arange(count) < samples) & (conditions.amplification > 0)

    share /= 1 + conditions.second_locus

    wells: list[Well] = []
    first_sample = 1 if conditions.shared_samples else index * samples + 1
    for position, (x, y) in enumerate(_signals(random, share, strength, conditions).tolist()):
        well: Well = {"well": names[position], "x": x, "y": y}
        if position >= samples:
            well["role"] = "ntc"
        else:
            well["sample"] = f"SIM{first_sample + position:04}"
            if position >= samples - conditions.controls:
                well["role"], well["expected_dosage"] = "control", int(dosage[position])
        wells.append(well)
    plate: Plate = {
        "plate_id": f"simulated-{1 if conditions.one_chip else index + 1}",
        "assay": f"snp{index + 1 if conditions.shared_samples else 1}",
        "alleles": {"x": "A", "y": "G"},
        "metadata": {"simulated": True},
        "wells": wells,
    }
    return plate, [value if is_known else None for value, is_known in zip(dosage.tolist(), known, strict=True)]


def _signals(
    random: np.random.Generator, share: NDArray[np.float64], strength: NDArray[np.float64], conditions: Conditions
) -> NDArray[np.float64]:
    """Shape (wells, 2), from each well's share of Y copies and how strongly it amplified."""
    pure = np.column_stack([1 - share, share]) ** conditions.saturation
    leak = conditions.crosstalk + conditions.bend * np.clip(strength - 0.8, 0, 0.4)[:, None] / 0.4 * (pure == 0)
    signal = (pure + leak * pure[:, ::-1]) * strength[:, None]
    across = signal[:, ::-1] * [-1, 1] * conditions.scatter * random.standard_t(6, (len(share), 1))
    noise = random.normal(0, conditions.noise, signal.shape)
    return np.asarray(((signal + across + noise + conditions.baseline) * conditions.gain).round(4))
