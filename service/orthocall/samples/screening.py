"""What must be known of each sample before any of its calls is given out."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence, Set
from functools import cached_property
from itertools import product
from types import MappingProxyType
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from orthocall.samples.mixtures import FEWEST_BETWEEN, Mixture, find_mixtures
from orthocall.samples.profiles import Floats, Mask
from orthocall.samples.sex import ONE_COPY_IN, SEXES, SexEvidence, infer_sex
from orthocall.samples.sheet import Sheet
from orthocall.schemas.assay import BY_SEX, MAY_BE_ABSENT, ONE_COPY
from orthocall.schemas.sample import FindingCode, SampleRecord
from orthocall.scoring.inheritance import WORKING_CALL_RATE
from orthocall.scoring.markers import Marker
from orthocall.scoring.replicates import Calls, Shows, State, merge_replicates


class SampleFacts(NamedTuple):
    """What is known of the samples, beside their wells."""

    sheet: Mapping[str, SampleRecord] = MappingProxyType({})
    accepted: Set[tuple[str, str]] = frozenset()
    """Each sample with the code of a finding that a person has accepted."""
    is_screened: bool = False
    """The wells already have their marks, and may be too few to search."""


NO_FACTS = SampleFacts()


class Marks(NamedTuple):
    """The samples that stored wells mark. A whole study showed it, of which these wells may be only a part."""

    mixed: set[str]
    one_copy: defaultdict[str, set[str]]
    """By inheritance."""


def accept_all(samples: Iterable[str]) -> set[tuple[str, str]]:
    return set(product(samples, get_args(FindingCode)))


class Screening:
    """Arrays by sample. Each is worked out when it is first needed."""

    def __init__(
        self,
        samples: Sequence[str],
        markers: Sequence[Marker],
        read: Callable[[Marker], Calls],
        origins: Floats,
        is_held: Mask,
        facts: SampleFacts,
        marks: Marks,
    ) -> None:
        """`read` gives a marker's wells as they came. `origins` and `is_held` are by entry."""
        self._samples, self._markers, self._read = samples, markers, read
        self._origins, self._is_held = origins, is_held
        self._facts, self.accepted, self._marks = facts, facts.accepted, marks

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self._facts.sheet, self._samples)

    @cached_property
    def mixtures(self) -> dict[int, Mixture]:
        markers = [marker for marker in self._markers if marker.inheritance == "autosomal"]
        if len(markers) < FEWEST_BETWEEN:
            return {}
        return find_mixtures(map(self._read, markers), self._origins, len(self._samples))

    @cached_property
    def is_mixed(self) -> Mask:
        """And not accepted."""
        is_mixed = self._among(self._marks.mixed)
        for sample in () if self._facts.is_screened else self.mixtures:
            is_mixed[sample] |= (self._samples[sample], "mixture") not in self.accepted
        return is_mixed

    def _among(self, names: Container[str]) -> Mask:
        return np.array([sample in names for sample in self._samples], dtype=bool)

    @cached_property
    def _works(self) -> Mask:
        tested, called = np.zeros((2, len(self._samples)))
        for marker in self._markers:
            if marker.inheritance not in MAY_BE_ABSENT:
                wells = self._read(marker)
                wells = wells.compress(~np.isnan(self._origins[wells["entry"], 0]))
                tested[wells["sample"]] += 1
                called[wells["sample"][wells["shows"] == Shows.GENOTYPE.value]] += 1
        return np.asarray((called > 0) & (called >= WORKING_CALL_RATE * tested))

    @cached_property
    def sex_evidence(self) -> SexEvidence:
        kinds = {marker.inheritance for marker in self._markers}
        telling = (*ONE_COPY_IN, "autosomal") if kinds.intersection(BY_SEX) else ONE_COPY_IN
        markers = (marker for marker in self._markers if marker.inheritance in telling)
        return infer_sex(((marker, merge_replicates(self.answers(marker))) for marker in markers), len(self._samples))

    @cached_property
    def stated_sex(self) -> NDArray[np.int8]:
        return np.array([SEXES[sex] for sex in self.sheet.column("sex")], dtype=np.int8)

    def has_one_copy(self, marker: Marker) -> Mask | None:
        """None where no diploid call needs halving."""
        if marker.inheritance not in BY_SEX:
            return self.shows_one_copy(marker)
        is_marked = self._among(self._marks.one_copy[marker.inheritance])
        return is_marked if self._facts.is_screened else is_marked | self._is_of_sex(marker)

    def _is_of_sex(self, marker: Marker) -> Mask:
        """A tube's own markers come before the sheet."""
        shown = self.sex_evidence.sex
        return np.asarray(np.where(shown, shown, self.stated_sex) == ONE_COPY_IN[marker.inheritance])

    def shows_one_copy(self, marker: Marker) -> Mask | None:
        """As `has_one_copy`, whatever the wells' marks."""
        if marker.inheritance in BY_SEX:
            return self._is_of_sex(marker)
        # The plate may have been scored before its inheritance was registered.
        return np.ones(len(self._samples), dtype=bool) if marker.inheritance in ONE_COPY else None

    def answers(self, marker: Marker) -> Calls:
        """Its wells, where silence in a sample that works elsewhere is an answer."""
        wells = self._read(marker)
        if marker.inheritance in MAY_BE_ABSENT:
            absent = (wells["shows"] == Shows.SILENCE.value) & self._works[wells["sample"]]
            absent |= wells["shows"] == Shows.ABSENCE.value
            is_held = self._is_held[wells["entry"][absent]]
            wells["state"][absent] = np.where(is_held, State.NOT_RELEASED.value, State.ABSENT.value)
        return wells

    def give_copies(self, marker: Marker, wells: Calls) -> None:
        """Make haploid the calls of samples that have one copy. A heterozygote there is no genotype."""
        if (has_one_copy := self.has_one_copy(marker)) is not None:
            single = has_one_copy[wells["sample"]] & (wells["ploidy"] == 2)
            wells["state"][single & (wells["dosage"] == 1)] = State.NO_CALL
            wells["dosage"][single] //= 2
            wells["ploidy"][single] = 1
