"""A result: the calls, with plates and wells in the order sent."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict

from orthocall.schemas.batch import Options, PlateLabels, Point, Role

Status = Literal["pass", "review", "fail"]
Review = Literal["none", "pending", "approved", "rejected"]
AllelesSource = Literal["entry", "registry", "reviewer"]
Reason = Literal[
    "no_amplification",
    "outlier",
    "ambiguous",
    "extra_cluster",
    "absent",
    "failed_read",
    "failed_sample",
    "plate_failed",
    "ntc",
    "empty",
    "omitted",
    "manual",
    "mixture",
    "excluded",
]
Hold = Literal["mixture", "excluded"]


class WellResult(TypedDict):
    """The well as it was sent, with its call."""

    well: str
    sample: str | None
    role: Role
    x: float | None
    y: float | None
    call: Annotated[str | None, Field(description="The dosage spelt out, such as `XY` or `XXXY`.")]
    dosage: Annotated[int | None, Field(description="Copies of the Y allele.")]
    genotype: Annotated[str | None, Field(description="Such as `A/G`. Null also where the alleles are unknown.")]
    confidence: Annotated[float | None, Field(description="The chance that the call is right.")]
    reason: Annotated[Reason | None, Field(description="Why there is no call.")]
    rox: NotRequired[float | None]
    expected_dosage: NotRequired[int | None]
    alias: NotRequired[str | None]
    source_plate: NotRequired[str | None]
    source_well: NotRequired[str | None]
    vendor_call: NotRequired[str | None]
    metadata: NotRequired[dict[str, Any] | None]
    probabilities: NotRequired[Annotated[list[float] | None, Field(description="With `details`: one a dosage.")]]
    projection: NotRequired[Annotated[Point | None, Field(description="With `details`: the foot on its line.")]]
    silhouette: NotRequired[Annotated[float | None, Field(description="With `details`.")]]
    provisional_call: NotRequired[Annotated[str | None, Field(description="A call that is held back.")]]
    auto_dosage: NotRequired[Annotated[int | None, Field(description="Stored results: the engine's own call.")]]
    manual: NotRequired[Annotated[bool, Field(description="Stored results: a person made the final call.")]]
    held: NotRequired[Annotated[Hold, Field(description="Its sample is held back, even if the plate is released.")]]
    one_copy: NotRequired[
        Annotated[bool, Field(description="The call is haploid on a diploid plate, as a male's is on X.")]
    ]


class ClusterRenaming(TypedDict):
    dosage: Annotated[int | None, Field(description="As in the plate's `clusters`: null is the extra cluster.")]
    new_dosage: Annotated[int | None, Field(description="Null leaves its wells uncalled.")]


class Renaming(TypedDict):
    """The likeliest other naming. To accept it, send its `clusters` to the route that renames clusters."""

    chance: float
    clusters: list[ClusterRenaming]


class Flag(TypedDict):
    code: str
    severity: Annotated[Literal["note", "review", "fail"], Field(description="A note leaves the plate at `pass`.")]
    message: Annotated[str, Field(description="What was seen, and what to do next.")]
    wells: NotRequired[Annotated[list[str], Field(description="The wells that it is about.")]]
    clusters: NotRequired[Annotated[list[int | None], Field(description="The clusters that it is about, by dosage.")]]
    renaming: NotRequired[Annotated[Renaming, Field(description="With `naming_in_doubt`.")]]
    ploidy: NotRequired[Annotated[int, Field(description="With `ploidy_in_doubt`: the likeliest.")]]


class Cluster(TypedDict):
    dosage: Annotated[int | None, Field(description="Null for a cluster that fits no genotype.")]
    angle: Annotated[float, Field(description="Of its line through the origin, in degrees from the x axis.")]
    spread: Annotated[float, Field(description="Across the line, in units of signal.")]
    weight: float
    count: int
    centre: Point


class ProportionTest(TypedDict):
    kind: Literal["hardy_weinberg", "segregation"]
    p_value: float


class CallCounts(TypedDict):
    samples: int
    called: int
    call_rate: float | None
    genotype_counts: Annotated[list[int], Field(description="One a dosage.")]
    allele_frequency: Annotated[float | None, Field(description="Of the Y allele.")]


class PlateQc(CallCounts):
    """Figures over the sample wells. The counts and frequencies follow manual calls; the rest are the engine's."""

    separation: Annotated[float | None, Field(description="Between the two closest clusters, in spreads.")]
    mean_silhouette: float | None
    proportion_test: ProportionTest | None
    drift: Annotated[float | None, Field(description="From the assay's memory, in standard deviations.")]


class VendorComparison(TypedDict):
    compared: Annotated[int, Field(description="Wells that both we and the vendor called.")]
    disagreeing_wells: Annotated[list[str], Field(description="Those of them that we called differently.")]
    only_vendor_called: int
    only_we_called: int
    not_compared: NotRequired[Annotated[int, Field(description="Wells whose vendor call could not be read.")]]
    unread_calls: NotRequired[Annotated[list[str], Field(description="The first few such calls, as they are spelt.")]]


@with_config(ConfigDict())
class PlateSummary(PlateLabels):
    """A plate's result without its wells. Points are in units of signal, after division by `rox`."""

    ploidy: int
    ploidy_source: Literal["entry", "registry", "options", "default"]
    alleles_source: NotRequired[Annotated[AllelesSource | None, Field(description="The registry's follow it.")]]
    status: Status
    reason: Annotated[str | None, Field(description="The code of the flag that kept the plate from `pass`.")]
    flags: list[Flag]
    origin: Point | None
    clusters: list[Cluster]
    qc: PlateQc
    reference_version: int | None
    current_read: bool
    best_read: Annotated[bool, Field(description="Of this plate's reads in the batch, this one separates best.")]
    released: Annotated[bool, Field(description="A current read that is approved, or `pass` with no review.")]
    vendor: NotRequired[VendorComparison]
    version: NotRequired[Annotated[int, Field(description="Stored results: rises with each change.")]]
    review: NotRequired[Annotated[Review, Field(description="Stored results.")]]


class PlateResult(PlateSummary):
    wells: list[WellResult]


class SampleQc(TypedDict):
    sample: str
    wells: int
    call_rate: float
    heterozygosity: float | None


class ReplicateConflict(TypedDict):
    sample: str
    assay: str
    dosages: list[int]


class BatchQc(TypedDict):
    """Figures over the current reads, as the engine called them."""

    samples: list[SampleQc]
    replicate_conflicts: list[ReplicateConflict]


class ResultSummary(TypedDict):
    """A result without its plates."""

    engine_version: str
    options: Annotated[Options, Field(description="The options in force, defaults included.")]
    qc: BatchQc
    external_id: NotRequired[str | None]
    metadata: NotRequired[dict[str, Any] | None]


class Result(ResultSummary):
    plates: list[PlateResult]
