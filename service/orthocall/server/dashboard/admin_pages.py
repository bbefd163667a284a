"""Keys, webhooks and the rules for signing off."""

from typing import get_args

import sqlalchemy as sa
from fastapi import Response

from orthocall.schemas.key import Key
from orthocall.schemas.webhook import DeliveryStatus, Event, Webhook
from orthocall.server.auth.permissions import Admin
from orthocall.server.auth.routes import list_keys
from orthocall.server.dashboard.listing import EVERYTHING, Asking, Listing, Row, Rows, Stored, View
from orthocall.server.dashboard.rendering import page_router
from orthocall.server.db.columns import now
from orthocall.server.review.sign_off_routes import get_sign_off, list_sign_off_settings
from orthocall.server.store.tables.outbox import deliveries
from orthocall.server.web.dependencies import CurrentService
from orthocall.server.webhooks.routes import RowId, get_webhook, list_webhooks

router = page_router()


@router.get("/admin/keys")
def show_keys(caller: Admin, service: CurrentService, asked: Asking) -> Response:
    rows = [{**key, "status": _key_status(key)} for key in list_keys(caller, service, EVERYTHING)["items"]]
    columns = {"name": "For", "role": "Role", "prefix": "Starts with", "status": "Status", "created_at": "Made"}
    columns |= {"created_by": "By", "expires_at": "Expires"}
    views = {"all": View("All"), "live": View("In use", lambda row: row["status"] == "In use")}
    return Listing("Keys", columns, Rows(rows), views).answer(asked, "admin_keys.html")


def _key_status(key: Key) -> str:
    return (
        "Revoked" if key["revoked_at"] else "Expired" if key["expires_at"] and key["expires_at"] <= now() else "In use"
    )


@router.get("/admin/webhooks")
def show_webhooks(caller: Admin, service: CurrentService, asked: Asking) -> Response:
    rows = [{**one, "status": _webhook_status(one)} for one in list_webhooks(caller, service, EVERYTHING)["items"]]
    columns = {"url": "Address", "events": "Is told when", "status": "Status", "created_at": "Made", "created_by": "By"}
    return Listing("Webhooks", columns, Rows(rows)).answer(asked, "admin_webhooks.html", events=get_args(Event))


def _webhook_status(webhook: Webhook) -> str:
    is_paused = webhook["paused_until"] and webhook["paused_until"] > now()
    return "Stopped" if webhook["disabled_at"] else "Paused" if is_paused else "In use"


@router.get("/admin/webhooks/{webhook_id}")
def show_deliveries(caller: Admin, service: CurrentService, asked: Asking, webhook_id: RowId) -> Response:
    webhook = get_webhook(caller, service, webhook_id)
    query = sa.select(*deliveries.c["id", "created_at", "event", "job_id", "status", "due_at"]).filter_by(
        webhook_id=webhook_id
    )
    columns = {
        "created_at": "When",
        "event": "Event",
        "job_id": "Job",
        "status": "Status",
        "tries": "Tries",
        "due_at": "Next try",
    }
    views = {"all": View("All")} | {
        status: View(status.title(), deliveries.c.status == status) for status in get_args(DeliveryStatus)
    }
    with service.database.reading() as connection:

        def describe(ids: list[int]) -> list[Row]:
            found = connection.execute(query.add_columns(deliveries.c.log).where(deliveries.c.id.in_(ids)))
            rows = {
                row.id: row._asdict() | {"tries": [one["error"] or "Delivered" for one in row.log]} for row in found
            }
            return [rows[number] for number in ids]

        listing = Listing(
            "Messages", columns, Stored(connection, query, [deliveries.c.id.desc()], None, describe), views
        )
        return listing.answer(asked, "admin_deliveries.html", webhook={**webhook, "status": _webhook_status(webhook)})


@router.get("/admin/sign-off")
def show_sign_off(caller: Admin, service: CurrentService, asked: Asking) -> Response:
    columns = {"created_at": "When", "created_by": "Who", "require_approval": "Approval", "require_reason": "Reason"}
    settings = Rows(list_sign_off_settings(caller, service, EVERYTHING)["items"])
    listing = Listing("Sign-off", columns | {"require_second_person": "Second person"}, settings)
    return listing.answer(asked, "admin_sign_off.html", rules=get_sign_off(caller, service))
