"""What the checks have found so far, and the words that they share."""

from collections import defaultdict
from collections.abc import Sequence

from orthocall.schemas.sample import FindingCode, Parentage

MOST_NAMED = 3


class Findings:
    """By sample number."""

    def __init__(self, names: Sequence[str]) -> None:
        self.evidence: dict[int, dict[FindingCode, list[str]]] = {}
        self.remarks: defaultdict[int, list[str]] = defaultdict(list)
        self.parentage: dict[int, Parentage] = {}
        self.same_as: dict[int, list[str]] = {}
        self._names = names

    def add(self, sample: int, code: FindingCode, evidence: str) -> None:
        self.evidence.setdefault(sample, {}).setdefault(code, []).append(evidence)

    def name(self, samples: Sequence[int]) -> str:
        return shorten([self._names[sample] for sample in samples])


def shorten(names: Sequence[str]) -> str:
    more = len(names) - MOST_NAMED
    return ", ".join(names[:MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def share(part: object, whole: object) -> str:
    return f"{part} of {whole} marker" + ("" if whole == 1 else "s")
