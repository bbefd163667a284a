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
    "study": None,
    "metadata": None,
    "file_name": None,
    "notes": [],
    "contents": "1 plate",
    "plate_count": 1,
    "well_count": 14,
    "plate_statuses": {"pass": 1, "review": 0, "fail": 0},
    "conflict_count": 0,
    "error": None,
    "submitted_by": "LIMS",
    "checksum": "9f2c41d07be8a35566e1c0b94d7a82f31c5e60ab48d9f7720e3b15a6c8d4e901",
    "repeats": [],
    "replaces": None,
    "replaced_by": None,
    "created_at": "2026-03-01T14:30:00.120Z",
    "started_at": "2026-03-01T14:30:00.120Z",
    "finished_at": "2026-03-01T14:30:00.128Z",
}


@with_config(ConfigDict(json_schema_extra={"examples": [_EXAMPLE]}))
class Job(TypedDict):
    id: str
    status: JobStatus
    external_id: str | None
    study: str | None
    metadata: dict[str, Any] | None
    file_name: Annotated[str | None, Field(description="Of the uploaded file, if it came from one.")]
    notes: Annotated[list[str], Field(description="What had to be assumed about the file, or made up.")]
    contents: Annotated[str, Field(description="For people, such as `96 assays on 1 chip`.")]
    plate_count: int
    well_count: int
    plate_statuses: Annotated[PlateStatuses | None, Field(description="As first scored. Null until it is done.")]
    conflict_count: Annotated[int | None, Field(description="Of its `qc.replicate_conflicts`. Null until it is done.")]
    error: Annotated[str | None, Field(description="Why it failed.")]
    submitted_by: Annotated[str, Field(description="The name of the key.")]
    checksum: Annotated[str, Field(description="The SHA-256 of the uploaded file, or else of the batch as sent.")]
    repeats: Annotated[list[str], Field(description="Earlier jobs that sent some of the same wells.")]
    replaces: Annotated[str | None, Field(description="The job that this one scores again.")]
    replaced_by: Annotated[str | None, Field(description="The job that scored this one again, and stands instead.")]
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
