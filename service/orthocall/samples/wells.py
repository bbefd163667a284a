"""A plate's wells as the formats with a row a well give them, once their samples are screened."""

from collections.abc import Set

from orthocall.samples.matrix import CallMatrix
from orthocall.schemas.genotypes import spell_calls, spell_genotypes
from orthocall.schemas.release import hold_back
from orthocall.schemas.result import PlateResult, Reason, WellResult


def screen_plate(matrix: CallMatrix, job: str, plate: PlateResult, mixed: Set[str]) -> PlateResult:
    """A mixture's calls are taken away, and those of samples with one X or Z are haploid. `plate` is not changed."""
    marker, _ = matrix.index.place(job, plate)
    is_sex_linked = marker.inheritance in ("x", "z") and plate["ploidy"] == 2
    if not (mixed or is_sex_linked):
        return plate
    wells = plate["wells"].copy()
    has_one_copy = matrix.screening.has_one_copy(marker) if is_sex_linked else None
    calls, genotypes = spell_calls(1), spell_genotypes(1, plate.get("alleles"))
    for position, (well, name) in enumerate(zip(wells, matrix.name_samples(job, plate, wells), strict=True)):
        if (dosage := well["dosage"]) is None:
            continue
        if name in mixed:
            wells[position] = {**hold_back(well), "reason": "mixture"}
        elif has_one_copy is not None and name in matrix.samples and has_one_copy[matrix.samples[name]]:
            copies = dosage // 2
            haploid: WellResult = {**well, "dosage": copies, "call": calls[copies], "genotype": genotypes[copies]}
            wells[position] = _uncalled(well, "outlier") if dosage == 1 else haploid
    return {**plate, "wells": wells}


def _uncalled(well: WellResult, reason: Reason) -> WellResult:
    engines = well.get("auto_dosage", well["dosage"])
    return {**well, "dosage": None, "call": None, "genotype": None, "reason": reason, "auto_dosage": engines}
