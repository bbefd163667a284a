from datetime import datetime
from typing import Annotated, Any, Literal, NotRequired

from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict

from orthocall.schemas.job import Job

Event = Literal["job.finished", "job.failed", "job.cancelled", "calls.changed"]
DeliveryStatus = Literal["pending", "delivered", "failed"]

_EXAMPLE: dict[str, Any] = {"url": "https://lims.example.org/orthocall", "events": ["job.finished", "job.failed"]}


@with_config(ConfigDict(extra="forbid", json_schema_extra={"examples": [_EXAMPLE]}))
class WebhookRequest(TypedDict):
    url: Annotated[str, Field(max_length=2000, pattern=r"^https?://[!-~]+$")]
    events: NotRequired[Annotated[list[Event], Field(min_length=1, description="All of them, if left out.")]]


class Webhook(TypedDict):
    id: int
    url: str
    events: list[Event]
    created_at: datetime
    created_by: str
    disabled_at: Annotated[datetime | None, Field(description="When it answered 410. A delivered ping enables it.")]
    paused_until: Annotated[datetime | None, Field(description="It asked for nothing to be sent before this.")]


class NewWebhook(Webhook):
    secret: Annotated[str, Field(description="Shown only now. The receiver checks signatures with it.")]


class ChangedPlate(TypedDict):
    n: int
    plate_id: str
    assay: str
    version: int
    released: bool


class ChangedCalls(TypedDict):
    """The data of `calls.changed`."""

    job_id: str
    external_id: str | None
    deleted: bool
    plates: list[ChangedPlate]


class JobMessage(TypedDict):
    """A job is done, has failed or is cancelled."""

    type: Literal["job.finished", "job.failed", "job.cancelled"]
    timestamp: datetime
    data: Job


class CallsMessage(TypedDict):
    """Plates were released, withdrawn, or changed while released."""

    type: Literal["calls.changed"]
    timestamp: datetime
    data: ChangedCalls


class PingMessage(TypedDict):
    """An admin asked for a test."""

    type: Literal["ping"]
    timestamp: datetime
    data: dict[str, Any]


MESSAGES: tuple[Any, ...] = JobMessage, CallsMessage, PingMessage


class Outcome(TypedDict):
    """What came of one try."""

    at: str
    status_code: Annotated[int | None, Field(description="The receiver's answer, if it gave one.")]
    error: Annotated[str | None, Field(description="Null if the message was delivered.")]
    retry_after: NotRequired[Annotated[float, Field(description="The seconds that it asked for, up to a day.")]]


class Delivery(TypedDict):
    """One message on its way to one webhook."""

    id: int
    message_id: Annotated[str, Field(description="Sent as `webhook-id`, and the same on every try and redelivery.")]
    event: Event | Literal["ping"]
    job_id: str | None
    payload: Annotated[dict[str, Any], Field(description="The body that is sent: `type`, `timestamp` and `data`.")]
    status: DeliveryStatus
    log: list[Outcome]
    created_at: datetime
    due_at: Annotated[datetime | None, Field(description="When it will next be tried.")]
    finished_at: datetime | None
