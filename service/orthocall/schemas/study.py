"""Studies, and the mends that a reviewer makes to their samples."""

from datetime import datetime
from typing import Annotated, Literal, NotRequired

from pydantic import Field, with_config
from typing_extensions import TypedDict

from orthocall.schemas.fields import STRICT, Name
from orthocall.schemas.review import Why
from orthocall.schemas.sample import FindingCode

MendAction = Literal["rename", "exchange", "exclude", "accept"]


class Study(TypedDict):
    name: str
    jobs: int
    well_count: int
    last_job_at: datetime


@with_config(STRICT)
class StudyChoice(TypedDict):
    study: Annotated[Name | None, Field(description="Null takes the job out of its study.")]
    reason: NotRequired[Why | None]


@with_config(STRICT)
class NewMend(TypedDict):
    action: MendAction
    sample: Name
    job_id: NotRequired[Annotated[Name | None, Field(description="Give this or `study`.")]]
    study: NotRequired[Annotated[Name | None, Field(description="For `exclude` and `accept`: all its jobs.")]]
    other: NotRequired[Annotated[Name | None, Field(description="The new name, or the sample to exchange with.")]]
    finding: NotRequired[Annotated[FindingCode | None, Field(description="The one to `accept`.")]]
    reason: NotRequired[Why | None]
    key: NotRequired[Annotated[Name | None, Field(description="A repeat with the same key gives the first mend.")]]


@with_config(STRICT)
class Undoing(TypedDict):
    reason: NotRequired[Why | None]


class Mend(TypedDict):
    id: int
    action: MendAction
    sample: str
    job_id: str | None
    study: str | None
    other: str | None
    finding: FindingCode | None
    reason: str | None
    actor: Annotated[str, Field(description="The name of the key.")]
    created_at: datetime
    undone_at: datetime | None
    undone_by: str | None
    undo_reason: str | None


class SavedSamples(TypedDict):
    created: int
    updated: int
    unchanged: int


def describe_mend(mend: Mend) -> str:
    sample, other = mend["sample"], mend["other"]
    return (
        "Undid: " * bool(mend["undone_at"])
        + {
            "rename": f"Renamed {sample} as {other}",
            "exchange": f"Exchanged {sample} and {other}",
            "exclude": f"Excluded {sample}",
            "accept": f"Accepted {mend['finding']} for {sample}",
        }[mend["action"]]
    )
