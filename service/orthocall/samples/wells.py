"""A plate's wells as the formats with a row a well give them, once their samples are screened."""

from collections.abc import Set

from orthocall.samples.matrix import CallMatrix
from orthocall.schemas.genotypes import spell_calls, spell_genotypes
from orthocall.schemas.release import flatten_well
from orthocall.schemas.result import PlateResult, Reason, WellResult


def screen_plate(matrix: CallMatrix, job: str, plate: PlateResult, mixed: Set[str]) -> PlateResult:
    """A held sample's calls are taken away, and one that has a single copy is haploid. `plate` is not changed."""
    marker, _ = matrix.index.place(job, plate)
    has_one_copy = matrix.screening.has_one_copy(marker) if plate["ploidy"] == 2 else None
    if not (mixed or matrix.excluded) and has_one_copy is None:
        return plate
    wells = plate["wells"].copy()
    calls, genotypes = spell_calls(1), spell_genotypes(1, plate.get("alleles"))
    for position, (well, name) in enumerate(zip(wells, matrix.name_samples(job, plate, wells), strict=True)):
        if (dosage := well["dosage"]) is None:
            continue
        if name in mixed or well.get("held") == "excluded":
            wells[position] = flatten_well(plate, {"held": "mixture", **well}, unreleased=False)
        elif has_one_copy is not None and name in matrix.samples and has_one_copy[matrix.samples[name]]:
            copies = dosage // 2
            haploid: WellResult = {**well, "dosage": copies, "call": calls[copies], "genotype": genotypes[copies]}
            wells[position] = _uncalled(well, "outlier") if dosage == 1 else haploid
    return {**plate, "wells": wells}


def _uncalled(well: WellResult, reason: Reason) -> WellResult:
    engines = well.get("auto_dosage", well["dosage"])
    return {**well, "dosage": None, "call": None, "genotype": None, "reason": reason, "auto_dosage": engines}
