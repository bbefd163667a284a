"""What is known of an assay before a plate is scored: its registry record and its approved history."""

from typing import Annotated, Literal, NamedTuple, NotRequired

from pydantic import Field, with_config
from typing_extensions import TypedDict

from orthocall.schemas.batch import Alleles, Dyes, Point
from orthocall.schemas.fields import MAX_PLOIDY, STRICT, Dosage, Name, Ploidy

Inheritance = Literal["autosomal", "x", "y", "z", "w", "organelle", "presence"]
ONE_COPY = ("y", "w", "organelle")
BY_SEX = ("x", "z")
"""Of these, one sex has one copy."""
MAY_BE_ABSENT = ("y", "w", "presence")
"""On these, no signal can be an answer."""


@with_config(STRICT)
class Assay(TypedDict):
    """A registry record. `alleles` are on the assay's own strand, `reference_allele` on the genome's forward one."""

    name: Name
    alleles: NotRequired[Alleles | None]
    dyes: NotRequired[Annotated[Dyes | None, Field(description="The dye that reports each of `alleles`.")]]
    ploidy: NotRequired[Ploidy | None]
    chromosome: NotRequired[Name | None]
    position: NotRequired[Annotated[int, Field(ge=1, le=2**53)] | None]
    strand: NotRequired[Literal["+", "-"] | None]
    reference_allele: NotRequired[Name | None]
    anchor_base: NotRequired[
        Annotated[Literal["A", "C", "G", "T"] | None, Field(description="The forward strand's base before an indel.")]
    ]
    inheritance: NotRequired[Annotated[Inheritance | None, Field(description="`autosomal` unless it is given.")]]
    trait: NotRequired[Name | None]
    favourable_allele: NotRequired[
        Annotated[Name | None, Field(description="One of `alleles`; or `X`, `Y`, `present` or `absent`.")]
    ]


def favoured_state(record: Assay) -> str | None:
    """`x`, `y`, `present` or `absent`. None if the record names no favourable allele that the assay can show."""
    states = ("x", "y", "present", "absent") if record.get("inheritance") in MAY_BE_ABSENT else ("x", "y")
    names = {state: state for state in states}
    if alleles := record.get("alleles"):
        names |= {alleles["x"].lower(): "x", alleles["y"].lower(): "y"}
    return names.get((record.get("favourable_allele") or "").lower())


class ReferenceKey(NamedTuple):
    """Plates that share all of these are expected to look alike."""

    assay: str
    allele_x: str | None
    allele_y: str | None
    ploidy: int
    instrument: str | None

    def without_alleles(self) -> "ReferenceKey":
        return self._replace(allele_x=None, allele_y=None)


@with_config(STRICT)
class GenotypePosition(TypedDict):
    """Where one genotype lies, measured from the origin."""

    dosage: Dosage
    x: float
    y: float
    scatter: Annotated[float, Field(ge=0, description="Between wells, across the line, as a share of the signal.")]
    variation: Annotated[float, Field(ge=0, description="Between plates, in the same unit.")]
    wells: Annotated[int, Field(ge=1)]


@with_config(STRICT)
class Layout(TypedDict):
    """Where the genotypes lie, on one approved plate or over many."""

    origin: Point
    genotypes: Annotated[list[GenotypePosition], Field(min_length=1, max_length=MAX_PLOIDY + 1)]


@with_config(STRICT)
class Reference(Layout):
    """One version of an assay's approved history."""

    assay: Name
    alleles: Alleles | None
    ploidy: Ploidy
    instrument: Name | None
    version: Annotated[int, Field(ge=1)]
    plates: Annotated[int, Field(ge=1, description="How many approved plates it was learnt from.")]
