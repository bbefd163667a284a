"""What is known of a sample beforehand, and what its wells say of it."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field, with_config
from typing_extensions import TypedDict

from orthocall.schemas.fields import STRICT, Metadata, Name

Sex = Literal["F", "M"]
FindingCode = Literal[
    "low_call_rate",
    "differs_from_replicates",
    "same_as_other",
    "mixture",
    "sex_mismatch",
    "parent_excluded",
    "selfed",
    "off_type",
]
Parentage = Literal["true_cross", "parent_fits", "selfed", "parent_excluded", "cannot_tell"]


@with_config(STRICT)
class SampleRecord(TypedDict):
    """A row of a sample sheet."""

    sample: Name
    individual: NotRequired[Annotated[Name | None, Field(description="Or line: its tubes should match.")]]
    mother: NotRequired[Annotated[Name | None, Field(description="An individual or a sample.")]]
    father: NotRequired[Name | None]
    sex: NotRequired[Sex | None]
    population: NotRequired[Name | None]
    metadata: NotRequired[Annotated[Metadata | None, Field(description="The sheet's other columns.")]]


def find_contradiction(record: SampleRecord) -> str | None:
    """How a row disagrees with itself, if it does. A line may well be the parent of its own tubes."""
    is_own_parent = record["sample"] in (record.get("mother"), record.get("father"))
    return "the sample is its own parent" if is_own_parent and not record.get("individual") else None


class Finding(TypedDict):
    code: FindingCode
    evidence: str
    accepted: Annotated[bool, Field(description="A person has accepted it, so it no longer counts in the verdict.")]


class SampleVerdict(TypedDict):
    sample: str
    verdict: Literal["ok", "check", "failed"]
    findings: list[Finding]
    call_rate: Annotated[float | None, Field(description="Over its markers whose plates worked.")]
    heterozygosity: Annotated[float | None, Field(description="Over its autosomal calls.")]
    sex: Annotated[Sex | None, Field(description="As its markers show it.")]
    same_as: Annotated[list[str], Field(description="Tubes of other individuals that have its profile.")]
    parentage: Annotated[Parentage | None, Field(description="Null where the sheet names no parent.")]
    remarks: Annotated[list[str], Field(description="Evidence that is no fault of this sample.")]
    record: Annotated[SampleRecord | None, Field(description="Its row of the sheet.")]


class LinePurity(TypedDict):
    individual: str
    tubes: Annotated[int, Field(description="Those with calls to compare.")]
    purity: Annotated[float | None, Field(description="The share that match the majority. Null where there is none.")]
    off_types: list[str]


class MarkerErrors(TypedDict):
    assay: str
    call_rate: float | None
    replicate_calls: Annotated[int, Field(description="Calls that another of the same DNA could check.")]
    replicate_errors: int
    dropouts: Annotated[int, Field(description="Of those errors, homozygotes whose replicates are heterozygous.")]
    offspring: Annotated[int, Field(description="Calls that a parent's could check.")]
    mendelian_errors: int
    error_rate: Annotated[float | None, Field(description="A call, from both. Null where nothing could check one.")]


class Step(TypedDict):
    """Something to do next. Only the fields that its action needs are filled."""

    action: Literal["extract", "rerun", "review"]
    sample: str | None
    assay: str | None
    reason: str
    source_plate: str | None
    source_well: str | None
    plate_id: str
    well: str | None
    job: str


class Judgement(TypedDict):
    samples: list[SampleVerdict]
    lines: list[LinePurity]
    markers: list[MarkerErrors]
    next_steps: list[Step]
    notes: Annotated[list[str], Field(description="What keeps the verdicts from being whole.")]
