from datetime import datetime
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict


class CallsChange(TypedDict):
    """One plate's calls were released, withdrawn, or changed while released."""

    job_id: str
    n: Annotated[int, Field(description="The plate's place in its job, from 0.")]
    version: Annotated[int, Field(description="The plate's, after the change.")]
    released: Annotated[bool, Field(description="False where its calls were withdrawn.")]
    deleted: Annotated[bool, Field(description="They were withdrawn because the job was deleted.")]
    changed_at: datetime
    plate_id: Annotated[str | None, Field(description="Null once the job is deleted, as are `assay` and `study`.")]
    assay: str | None
    study: Annotated[str | None, Field(description="The one that the job is in now.")]
    external_id: str | None


class Changes(TypedDict):
    items: Annotated[list[CallsChange], Field(description="Oldest first. Empty once you have caught up.")]
    next_cursor: Annotated[str, Field(description="Never null: keep it, and pass it as `cursor` next time.")]
