"""What a reviewer sends, and what the history gives back."""

from datetime import datetime
from typing import Annotated, Literal, NotRequired

from pydantic import Field, StringConstraints, with_config
from typing_extensions import TypedDict

from orthocall.schemas.batch import Alleles, ReferenceChoice, Role
from orthocall.schemas.fields import MAX_PLOIDY, NO_NUL, STRICT, Name
from orthocall.schemas.result import AllelesSource, Review, Status

MAX_PLATES_DECIDED = 1000

EditAction = Literal["override", "revert", "rename", "omit", "rescore", "alleles"]
Action = Literal[
    EditAction,
    "undo",
    "explain",
    "choose",
    "approve",
    "reject",
    "reopen",
    "supersede",
    "reinstate",
    "pass_over",
    "hold",
    "replace",
    "follow_registry",
    "cancel",
    "score_again",
    "move",
    "mend",
]
Why = Annotated[str, StringConstraints(max_length=1000, pattern=NO_NUL), Field(description="Why, for the record.")]
NewDosage = Annotated[int | None, Field(description="From 0 to the plate's ploidy, or null for no call.")]
_SOME = Field(min_length=1, fail_fast=True)


@with_config(STRICT)
class Change(TypedDict):
    version: Annotated[int, Field(description="The plate's `version` as you last saw it.")]
    reason: NotRequired[Why | None]


@with_config(STRICT)
class LateReason(TypedDict):
    version: Annotated[int, Field(description="The plate's `version` as your change left it.")]
    reason: Annotated[Why, Field(min_length=1)]


@with_config(STRICT)
class WellCall(TypedDict):
    well: Name
    dosage: NewDosage


@with_config(STRICT)
class OverrideCalls(Change):
    wells: Annotated[list[WellCall], _SOME]


@with_config(STRICT)
class RevertCalls(Change):
    wells: NotRequired[Annotated[list[Name], _SOME, Field(description="Every well, if left out.")]]


@with_config(STRICT)
class ClusterName(TypedDict):
    dosage: Annotated[int | None, Field(description="As in the plate's `clusters`: null is the extra cluster.")]
    new_dosage: NewDosage


@with_config(STRICT)
class RenameClusters(Change):
    clusters: Annotated[list[ClusterName], _SOME, Field(max_length=MAX_PLOIDY + 2)]


@with_config(STRICT)
class WellOmission(TypedDict):
    well: Name
    omit: Annotated[bool, Field(description="False takes it back.")]


@with_config(STRICT)
class OmitWells(Change):
    wells: Annotated[list[WellOmission], _SOME]


@with_config(STRICT)
class Rescore(Change):
    reference: NotRequired[Annotated[ReferenceChoice, Field(description="`latest` by default.")]]


@with_config(STRICT)
class CorrectAlleles(Change):
    alleles: Annotated[Alleles | None, Field(description="Null takes the registry's, and follows it from now on.")]


@with_config(STRICT)
class PlateVersion(TypedDict):
    n: Annotated[int, Field(ge=0, description="The plate's place in the batch.")]
    version: int


@with_config(STRICT)
class Decision(TypedDict):
    """On several plates of one job."""

    plates: Annotated[list[PlateVersion], _SOME, Field(max_length=MAX_PLATES_DECIDED)]
    reason: NotRequired[Why | None]


@with_config(STRICT)
class SignOff(TypedDict):
    require_approval: Annotated[bool, Field(description="A plate that passes waits for a person too.")]
    require_reason: Annotated[bool, Field(description="An edit with no reason is refused.")]
    require_second_person: Annotated[bool, Field(description="An edited plate waits for someone else to approve it.")]


class SignOffSetting(SignOff):
    created_at: datetime
    created_by: str


class WellState(TypedDict):
    well: str
    role: Role
    dosage: int | None
    manual: bool


class State(TypedDict, total=False):
    """Only what the change altered."""

    review: Review
    released: bool
    status: Annotated[str, Field(description="The plate's, or for `cancel` the job's.")]
    current_read: bool
    run: Annotated[int, Field(description="Which scoring of the plate is in force, from 1.")]
    reference_version: int | None
    alleles: Alleles | None
    alleles_source: AllelesSource | None
    wells: list[WellState]
    study: str | None
    samples: Annotated[str, Field(description="What a `mend` did to the plate's samples.")]


class HistoryItem(TypedDict):
    id: int
    plate: Annotated[int | None, Field(description="The plate's place in the batch. Null for the whole job.")]
    plate_id: str | None
    assay: str | None
    version: Annotated[int | None, Field(description="The plate's, after the change.")]
    action: Action
    actor: Annotated[str, Field(description="The name of the key, or `Orthocall`.")]
    key_id: int | None
    created_at: datetime
    reason: str | None
    before: State
    after: State


class PlateRead(TypedDict):
    job_id: str
    plate: Annotated[int, Field(description="Its place in that job.")]
    read: int | None
    status: Status
    review: Review
    call_rate: float | None
    current_read: bool
    released: bool
    version: int
