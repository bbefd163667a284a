"""The sample sheet, laid against the samples that were tested."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np

from orthocall.schemas.sample import SampleRecord

NOBODY = -1


class Sheet:
    """Its arrays have a value for each tested sample. One with no `individual` is the individual of its own name."""

    def __init__(self, records: Mapping[str, SampleRecord], samples: Sequence[str]) -> None:
        self.records = records
        self._owners = [self._owner(sample) for sample in samples]
        self._numbers = {name: number for number, name in enumerate(dict.fromkeys(self._owners))}
        self.individuals = list(self._numbers)
        self.individual = np.array([self._numbers[name] for name in self._owners], dtype=np.int64)
        self._samples = samples

    def column(self, field: Literal["mother", "father", "sex", "population"]) -> list[Any]:
        """A tube with a blank takes what the other rows of its individual say, if they agree."""
        said: defaultdict[str, set[object]] = defaultdict(set)
        for sample, record in self.records.items():
            if value := record.get(field):
                said[self._owner(sample)].add(value)
        if not said:
            return [None] * len(self._samples)
        agreed = {owner: values.pop() for owner, values in said.items() if len(values) == 1}
        return [
            (sample in self.records and self.records[sample].get(field)) or agreed.get(owner)
            for sample, owner in zip(self._samples, self._owners, strict=True)
        ]

    def find(self, name: str | None) -> int:
        """The number of the tested individual that a parent's name stands for."""
        return self._numbers.get(name, self._numbers.get(self._owner(name), NOBODY)) if name else NOBODY

    def _owner(self, sample: str) -> str:
        return (sample in self.records and self.records[sample].get("individual")) or sample
