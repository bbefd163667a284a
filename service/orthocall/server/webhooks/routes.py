import base64
import secrets
from collections.abc import Mapping
from typing import Annotated, Any, cast, get_args

import sqlalchemy as sa
from fastapi import APIRouter, HTTPException, Path, Response

from orthocall.schemas.key import Caller
from orthocall.schemas.webhook import Delivery, DeliveryStatus, Event, NewWebhook, Webhook, WebhookRequest
from orthocall.server.auth.permissions import Admin
from orthocall.server.db.columns import now
from orthocall.server.db.database import take_lock
from orthocall.server.db.paging import Page, read_page
from orthocall.server.store.outbox import new_delivery, new_message, payload_to_keep
from orthocall.server.store.tables.outbox import deliveries, webhooks
from orthocall.server.web.dependencies import CurrentService
from orthocall.server.web.paging import Paging
from orthocall.server.webhooks.targets import check_url

MAX_WEBHOOKS = 20
router = APIRouter(prefix="/v1/webhooks", tags=["Webhooks"])

RowId = Annotated[int, Path(ge=1, le=2**53)]
_WEBHOOK_COLUMNS = webhooks.c[*Webhook.__annotations__]
_DELIVERY_COLUMNS = deliveries.c[*Delivery.__annotations__]


@router.post("", status_code=201, responses={409: {"description": f"The project has {MAX_WEBHOOKS} already."}})
def create_webhook(caller: Admin, service: CurrentService, wanted: WebhookRequest, response: Response) -> NewWebhook:
    """Have the project's events posted to a URL, signed to Standard Webhooks. Only this answer shows the secret."""
    check_url(wanted["url"], service.settings.webhook_allow)
    response.headers["Cache-Control"] = "no-store"
    insert = webhooks.insert().values(
        project_id=caller.project_id,
        url=wanted["url"],
        events=list(dict.fromkeys(wanted.get("events", get_args(Event)))),
        secret="whsec_" + base64.b64encode(secrets.token_bytes(32)).decode(),
        created_at=now(),
        created_by=caller.name,
    )
    with service.database.writing() as connection:
        take_lock(connection, f"webhooks of project {caller.project_id}")
        if len(connection.execute(_webhooks_of(caller)).all()) >= MAX_WEBHOOKS:
            raise HTTPException(409, f"A project may have {MAX_WEBHOOKS} webhooks. Delete one first.")
        made = connection.execute(insert.returning(*_WEBHOOK_COLUMNS, webhooks.c.secret)).one()
    return cast(NewWebhook, made._asdict())


@router.get("")
def list_webhooks(caller: Admin, service: CurrentService, paging: Paging) -> Page[Webhook]:
    """The project's webhooks, newest first."""
    with service.database.connect() as connection:
        return read_page(connection, _webhooks_of(caller), webhooks.c.id, paging, _describe_webhook)


@router.get("/{webhook_id}")
def get_webhook(caller: Admin, service: CurrentService, webhook_id: RowId) -> Webhook:
    with service.database.connect() as connection:
        return _find_webhook(connection, caller, webhook_id)


@router.delete("/{webhook_id}", status_code=204)
def delete_webhook(caller: Admin, service: CurrentService, webhook_id: RowId) -> None:
    """Remove a webhook with its log. Messages that were still waiting are not sent."""
    with service.database.writing() as connection:
        _find_webhook(connection, caller, webhook_id)
        connection.execute(webhooks.delete().where(webhooks.c.id == webhook_id))


@router.post("/{webhook_id}/ping", status_code=202)
def ping_webhook(caller: Admin, service: CurrentService, webhook_id: RowId) -> Delivery:
    """Send a message of the type `ping`. It ends a pause and, if it is delivered, enables a disabled webhook."""
    with service.database.writing() as connection:
        _find_webhook(connection, caller, webhook_id, hold=True)
        connection.execute(webhooks.update().where(webhooks.c.id == webhook_id).values(paused_until=None))
        return _queue(connection, caller, webhook_id, new_message("ping", None, {}))


@router.get("/{webhook_id}/deliveries")
def list_deliveries(
    caller: Admin,
    service: CurrentService,
    webhook_id: RowId,
    paging: Paging,
    status: DeliveryStatus | None = None,
    job_id: str | None = None,
) -> Page[Delivery]:
    """The webhook's messages of the last 30 days, newest first, each with what came of every try."""
    query = sa.select(*_DELIVERY_COLUMNS).where(deliveries.c.webhook_id == webhook_id)
    if status is not None:
        query = query.where(deliveries.c.status == status)
    if job_id is not None:
        query = query.where(deliveries.c.job_id == job_id)
    with service.database.connect() as connection:
        _find_webhook(connection, caller, webhook_id)
        return read_page(connection, query, deliveries.c.id, paging, _describe_delivery)


@router.post("/{webhook_id}/deliveries/{delivery_id}/redeliver", status_code=202)
def redeliver(caller: Admin, service: CurrentService, webhook_id: RowId, delivery_id: RowId) -> Delivery:
    """Send a message again now, with the same id and body, as a new delivery."""
    query = sa.select(*deliveries.c["message_id", "event", "job_id", "payload"]).where(
        deliveries.c.id == delivery_id, deliveries.c.webhook_id == webhook_id
    )
    with service.database.writing() as connection:
        _find_webhook(connection, caller, webhook_id, hold=True)
        if (message := connection.execute(query).first()) is None:
            raise HTTPException(404, f"Webhook {webhook_id} has no delivery {delivery_id}.")
        return _queue(connection, caller, webhook_id, message._asdict())


def _webhooks_of(caller: Caller) -> sa.Select[*tuple[Any, ...]]:
    return sa.select(*_WEBHOOK_COLUMNS).where(webhooks.c.project_id == caller.project_id)


def _find_webhook(connection: sa.Connection, caller: Caller, webhook_id: int, *, hold: bool = False) -> Webhook:
    """Raises a 404. With `hold`, it cannot be deleted until the transaction ends."""
    query = _webhooks_of(caller).where(webhooks.c.id == webhook_id)
    if row := connection.execute(query.with_for_update(read=True, key_share=True) if hold else query).first():
        return _describe_webhook(row)
    raise HTTPException(404, f"There is no webhook {webhook_id}.")


def _queue(connection: sa.Connection, caller: Caller, webhook_id: int, message: Mapping[str, Any]) -> Delivery:
    insert = deliveries.insert().values(new_delivery(caller.project_id, webhook_id, message))
    return _describe_delivery(connection.execute(insert.returning(*_DELIVERY_COLUMNS)).one())


def _describe_webhook(row: sa.Row[*tuple[Any, ...]]) -> Webhook:
    return cast(Webhook, row._asdict())


def _describe_delivery(row: sa.Row[*tuple[Any, ...]]) -> Delivery:
    return cast(Delivery, row._asdict() | {"payload": payload_to_keep(row.payload)})
