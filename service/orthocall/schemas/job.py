from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict

JobStatus = Literal["queued", "running", "done", "failed", "cancelled"]
PlateStatuses = TypedDict("PlateStatuses", {"pass": int, "review": int, "fail": int})

_EXAMPLE: dict[str, Any] = {
    "id": "0b9f6c1e-5d0a-4c57-9a41-7e2d3f8b6a10",
    "status": "done",
    "external_id": "order-1042",
    "metadata": None,
    "file_name": None,
    "notes": [],
    "plate_count": 1,
    "well_count": 14,
    "plate_statuses": {"pass": 1, "review": 0, "fail": 0},
    "error": None,
    "submitted_by": "LIMS",
    "created_at": "2026-03-01T14:30:00.120Z",
    "started_at": "2026-03-01T14:30:00.120Z",
    "finished_at": "2026-03-01T14:30:00.128Z",
}


@with_config(ConfigDict(json_schema_extra={"examples": [_EXAMPLE]}))
class Job(TypedDict):
    id: str
    status: JobStatus
    external_id: str | None
    metadata: dict[str, Any] | None
    file_name: Annotated[str | None, Field(description="Of the uploaded file, if it came from one.")]
    notes: Annotated[list[str], Field(description="What the file's reader had to assume or make up.")]
    plate_count: int
    well_count: int
    plate_statuses: Annotated[PlateStatuses | None, Field(description="As first scored. Null until it is done.")]
    error: Annotated[str | None, Field(description="Why it failed.")]
    submitted_by: Annotated[str, Field(description="The name of the key.")]
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None


class DeletedJob(TypedDict):
    """All that is left of a deleted job."""

    id: str
    external_id: str | None
    plate_count: int
    well_count: int
    created_at: datetime
    deleted_at: datetime
    deleted_by: str
    reason: str | None
