"""What a batch holds, in a lab's words. No lab calls one chip 96 plates."""

import re

from orthocall.schemas.batch import Batch

_ON_A_CHIP = re.compile(r"S\d+-A\d+")


def describe_contents(batch: Batch) -> str:
    plates = batch["plates"]
    assays, names = len({plate["assay"] for plate in plates}), len({plate["plate_id"] for plate in plates})
    is_chip = bool(_ON_A_CHIP.fullmatch(plates[0]["wells"][0]["well"]))
    if is_chip or (assays > 1 and names < len(plates)):
        return f"{counted(assays, 'assay')} on {counted(names, 'chip' if is_chip else 'plate')}"
    return counted(len(plates), "plate")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
