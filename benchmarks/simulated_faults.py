"""Simulated plates with PCR's own faults, each sent alone: python -m benchmarks.simulated_faults"""

from collections import Counter

from benchmarks.corpus import print_figures
from orthocall.scoring import score_batch
from orthocall.simulation import simulate_batch

FAULTS = {
    "none": {},
    "saturation": {"plateau": 3, "bend": 0.3, "strength_spread": 0.3},
    "a second locus": {"second_locus": 1, "saturation": 0.8},
    "a second locus, inbred lines": {"second_locus": 1, "saturation": 0.8, "proportions": (1, 0, 1)},
    "a dim third allele": {"dim_allele": 0.12},
    "uneven DNA": {"dna_spread": 0.4, "noise": 0.02},
    "1,536 wells": {"wells": 1536, "scatter": 0.04, "bend": 0.15, "failure_rate": 0.05},
    "1,536 wells, a rare allele": {"wells": 1536, "scatter": 0.04, "proportions": (0.99, 0.009, 0.001)},
    "a fourth cluster": {"extra_cluster": 0.15, "saturation": 1},
    "heterozygotes, a gain of 5": {"proportions": (0, 1, 0), "gain": (5, 1)},
    "inbred, no NTCs, high background": {"proportions": (1, 0, 1), "ntcs": 0, "baseline": (1.2, 0.2)},
    "half the wells failed": {"failure_rate": 0.45},
    "every NTC amplified": {"amplified_ntcs": 2},
    "wide scatter on 24 wells": {"wells": 24, "scatter": 0.08},
}


def figures_under(conditions, seeds):
    """`spoilt` plates pass with a tenth of their calls wrong. `sure_stray` wells have no genotype, yet a sure call."""
    counts = Counter()
    for seed in seeds:
        batch, (truth,) = simulate_batch(seed, **conditions)
        plate = next(score_batch(batch).plates())
        samples = [(well, true) for well, true in zip(plate["wells"], truth, strict=True) if well["role"] == "sample"]
        known = [(well["dosage"], true) for well, true in samples if true is not None]
        wrong, passed = sum(called not in (None, true) for called, true in known), plate["status"] == "pass"
        counts.update(wells=len(known), wrong=wrong, redo=sum(called != true for called, true in known))
        counts.update(passed=passed, spoilt=passed and wrong >= max(3, len(known) / 10))
        counts.update(others=len(samples) - len(known))
        counts.update(sure_stray=sum(true is None and (well["confidence"] or 0) >= 0.99 for well, true in samples))
    wholes = {"wrong": counts["wells"], "redo": counts["wells"], "passed": len(seeds), "spoilt": len(seeds)}
    return {
        name: 100 * counts[name] / max(whole, 1) for name, whole in (wholes | {"sure_stray": counts["others"]}).items()
    }


if __name__ == "__main__":
    print_figures({name: figures_under(conditions, range(200)) for name, conditions in FAULTS.items()})
