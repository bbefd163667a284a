"""Messages are rows, written in the transaction that makes them true. So none is lost, and none is sent too soon."""

import uuid
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import sqlalchemy as sa
from pydantic_core import to_jsonable_python

from orthocall.schemas.webhook import Event
from orthocall.server.db.columns import now
from orthocall.server.store.tables.outbox import deliveries, webhooks

# The lock keeps a webhook from being deleted under the deliveries that are about to name it.
_WEBHOOKS_OF_PROJECT = (
    sa.select(webhooks.c.id, webhooks.c.events)
    .where(webhooks.c.project_id == sa.bindparam("project_id"), webhooks.c.disabled_at.is_(None))
    .with_for_update(read=True, key_share=True)
)


def find_listeners(connection: sa.Connection, project_id: int) -> dict[Event, list[int]]:
    """The project's webhooks, by the events that they want."""
    listeners: dict[Event, list[int]] = {}
    for webhook_id, events in connection.execute(_WEBHOOKS_OF_PROJECT, {"project_id": project_id}):
        for event in events:
            listeners.setdefault(event, []).append(webhook_id)
    return listeners


def new_message(event: str, job_id: str | None, data: Mapping[str, object]) -> dict[str, Any]:
    payload = to_jsonable_python({"type": event, "timestamp": now(), "data": data})
    return {"message_id": f"msg_{uuid.uuid4().hex}", "event": event, "job_id": job_id, "payload": payload}


def new_delivery(project_id: int, webhook_id: int, message: Mapping[str, Any]) -> dict[str, Any]:
    moment = now()
    waiting = {"status": "pending", "attempt": 0, "log": [], "created_at": moment, "due_at": moment}
    return {"project_id": project_id, "webhook_id": webhook_id, **message, **waiting}


def queue_messages(
    connection: sa.Connection, project_id: int, webhook_ids: Sequence[int], messages: Iterable[Mapping[str, Any]]
) -> None:
    for message in messages:
        connection.execute(deliveries.insert(), [new_delivery(project_id, one, message) for one in webhook_ids])


def payload_to_keep(payload: dict[str, Any]) -> dict[str, Any]:
    """The notice of a deletion has the job's names for its receiver, and the log must not keep them."""
    data = payload["data"]
    if not data.get("deleted"):
        return payload
    plates = [plate | {"plate_id": "", "assay": ""} for plate in data["plates"]]
    return payload | {"data": data | {"external_id": None, "plates": plates}}
