"""How a dosage is spelt."""

import re
from collections.abc import Collection

from orthocall.schemas.batch import Alleles
from orthocall.schemas.result import PlateSummary

LONGEST_GENOTYPE = 9
_LISTED_ALLELES = re.compile(r"(?:[ACGT]+|[XY-]|INS|DEL)(?:[:/|](?:[ACGT]+|[XY-]|INS|DEL)){2,7}", re.I)
# Not bases run together, which may be one allele of an indel.
_JOINED_ALLELES = re.compile(r"[XY]{3,8}")


def spell_calls(ploidy: int) -> dict[int | None, str | None]:
    """Dosage to call, such as 1 to `XY`. No dosage gives no call."""
    return {None: None} | {dosage: "X" * (ploidy - dosage) + "Y" * dosage for dosage in range(ploidy + 1)}


def spell_genotypes(ploidy: int, alleles: Alleles | None) -> dict[int | None, str | None]:
    """Dosage to genotype, such as 1 to `A/G`. No dosage, or unknown alleles, give no genotype."""
    spellings: dict[int | None, str | None] = dict.fromkeys([None, *range(ploidy + 1)])
    if alleles:
        for dosage in range(ploidy + 1):
            spellings[dosage] = "/".join([alleles["x"]] * (ploidy - dosage) + [alleles["y"]] * dosage)
    return spellings


def label_dosages(plate: PlateSummary) -> list[str]:
    """Genotypes where they fit the legend, such as `A/G` or `AAAG`, and otherwise calls such as `XY`."""
    ploidy, alleles = plate["ploidy"], plate.get("alleles")
    labels = [genotype for genotype in spell_genotypes(ploidy, alleles).values() if genotype]
    if alleles and ploidy > 2 and len(alleles["x"] + alleles["y"]) == 2:
        labels = [label[::2] for label in labels]
    if labels and max(map(len, labels)) <= LONGEST_GENOTYPE:
        return labels
    return [call for call in spell_calls(ploidy).values() if call]


def spelt_ploidy(calls: Collection[str | None]) -> int | None:
    """The one ploidy above 2 that calls such as `G:G:A:A` or `XXXY` spell. Fewer alleles are written at any ploidy."""
    counts = {len(re.split(r"[:/|]", call)) for call in calls if call and _LISTED_ALLELES.fullmatch(call)}
    counts |= {len(call) for call in calls if call and _JOINED_ALLELES.fullmatch(call)}
    return counts.pop() if len(counts) == 1 else None
