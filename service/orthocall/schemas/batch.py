"""A batch: the signals that a caller sends, and how to score them."""

from datetime import datetime
from typing import Annotated, Literal, NotRequired

from pydantic import AfterValidator, Field, with_config
from typing_extensions import TypedDict

from orthocall.schemas.fields import MAX_PLOIDY, STRICT, Dosage, Metadata, Name, Ploidy, Text

Role = Literal["sample", "control", "ntc", "empty", "omit"]
PopulationKind = Literal["none", "hardy_weinberg", "inbred", "f2", "backcross", "f1"]
ReferenceChoice = Literal["latest", "none"] | Annotated[int, Field(ge=1, le=2**31 - 1)]


def _check_timestamp(text: str) -> str:
    try:
        datetime.fromisoformat(text)
    except ValueError:
        raise ValueError("must be an ISO 8601 date or time, such as 2026-03-01T14:30:00Z") from None
    return text


@with_config(STRICT)
class Point(TypedDict):
    x: float
    y: float


@with_config(STRICT)
class Alleles(TypedDict):
    """The allele that each dye reports. `-` is a deletion."""

    x: Name
    y: Name


@with_config(STRICT)
class Dyes(TypedDict):
    """Such as `FAM` and `HEX`."""

    x: Name
    y: Name


@with_config(STRICT)
class Population(TypedDict):
    """How the samples are related, which tells what genotype proportions to expect."""

    kind: PopulationKind
    parents: NotRequired[
        Annotated[list[Name], Field(min_length=2, max_length=2, description="The parents' sample names, for `f1`.")]
    ]


@with_config(STRICT)
class Well(TypedDict):
    well: Name
    x: Annotated[float | None, Field(description="The X dye's signal, on any scale; null for a failed read.")]
    y: Annotated[float | None, Field(description="The Y dye's signal.")]
    sample: NotRequired[Text | None]
    alias: NotRequired[Annotated[Text | None, Field(description="Another name for the sample, which finds it.")]]
    role: NotRequired[Role]
    rox: NotRequired[Annotated[float | None, Field(description="Only where x and y are still to be divided by it.")]]
    expected_dosage: NotRequired[Annotated[Dosage | None, Field(description="The known dosage of a control.")]]
    source_plate: NotRequired[Text | None]
    source_well: NotRequired[Text | None]
    vendor_call: NotRequired[Annotated[Text | None, Field(description="Kept for comparison; never used to call.")]]
    metadata: NotRequired[Metadata | None]


@with_config(STRICT)
class PlateLabels(TypedDict):
    """What the caller says about a plate, all of which comes back in its result."""

    plate_id: Name
    assay: Name
    read: NotRequired[
        Annotated[int, Field(ge=0, le=1_000_000, description="Orders the reads of a plate; the highest is current.")]
        | None
    ]
    inlet: NotRequired[Annotated[Name | None, Field(description="Tells apart two loadings of an assay on a chip.")]]
    alleles: NotRequired[Alleles | None]
    dyes: NotRequired[Annotated[Dyes | None, Field(description="Which dye each signal is.")]]
    y_first: NotRequired[
        Annotated[
            bool, Field(description="Its table has y before x, so alleles given without dyes may be in either order.")
        ]
    ]
    instrument: NotRequired[Name | None]
    read_at: NotRequired[Annotated[Name, AfterValidator(_check_timestamp)] | None]
    population: NotRequired[Population | None]
    made_up: NotRequired[
        Annotated[
            list[Literal["plate_id", "assay", "well"]],
            Field(max_length=3, description="Names that the source did not give. They never link two jobs."),
        ]
    ]
    metadata: NotRequired[Metadata | None]


@with_config(STRICT)
class Plate(PlateLabels):
    """A plate: one assay's wells in one read, which are clustered together."""

    ploidy: NotRequired[Ploidy | None]
    wells: Annotated[list[Well], Field(min_length=1, fail_fast=True)]


@with_config(STRICT)
class Options(TypedDict, total=False):
    min_confidence: Annotated[float, Field(ge=0, le=1, description="A well less sure than this is left uncalled.")]
    ploidy: Ploidy
    population: Population
    reference: Annotated[
        ReferenceChoice,
        Field(description="The assay memory to use. A number is all of it, as it stood then."),
    ]
    details: Annotated[bool, Field(description="Add each well's probabilities, projection and silhouette width.")]
    method: Literal["robust", "classic"]
    clusters: Annotated[
        int, Field(ge=1, le=MAX_PLOIDY + 1, description="`classic` only: the number of lines, up to ploidy + 1.")
    ]
    origin: Annotated[Point, Field(description="`classic` only: where the lines meet. Zero by default.")]


@with_config(STRICT)
class Batch(TypedDict):
    plates: Annotated[list[Plate], Field(min_length=1, fail_fast=True)]
    options: NotRequired[Options]
    external_id: NotRequired[Annotated[Name | None, Field(description="The caller's own id for the batch.")]]
    study: NotRequired[Annotated[Name | None, Field(description="Jobs of one study are judged and exported together.")]]
    metadata: NotRequired[Metadata | None]
