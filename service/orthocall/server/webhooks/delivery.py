"""Sending the deliveries that are due. Any number of workers may do so at once.

Each webhook has threads of its own, so a slow or dead receiver delays nothing but its own messages. That is why they
are not tasks on a shared queue. A row's `due_at` is its back-off and, during a try, its lease.
"""

import logging
import random
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from typing import Any, TypeAlias

import sqlalchemy as sa

from orthocall.schemas.webhook import Outcome
from orthocall.server.db.columns import now
from orthocall.server.db.database import Database
from orthocall.server.runtime.periodic import logging_failure, repeating
from orthocall.server.runtime.service import Service
from orthocall.server.store.outbox import payload_to_keep
from orthocall.server.store.tables.outbox import deliveries, webhooks
from orthocall.server.webhooks.sending import send

POLL_SECONDS = 0.25
SENDERS_PER_WEBHOOK = 4
BACK_OFF_SECONDS = (1, 5, 20, 60, 300, 1800, *(hours * 3600 for hours in (2, 5, 10, 14, 20, 24)))
KEEP_FINISHED = timedelta(days=30)
GONE = 410
# After these, all of a webhook's messages wait for as long as the one that met it, up to a limit.
OVERLOADED, LONGEST_THROTTLE_SECONDS = (429, 502, 504), 60
_PRUNE_SECONDS = 60
_PRUNE_AT_ONCE = 5000
logger = logging.getLogger(__name__)

_Row: TypeAlias = sa.Row[*tuple[Any, ...]]
_IS_DUE = (deliveries.c.status == "pending") & (deliveries.c.due_at <= sa.bindparam("now"))
_IS_PAUSED = webhooks.c.paused_until > sa.bindparam("now")
_WEBHOOKS_WITH_WORK = webhooks.select().where(
    _IS_PAUSED.is_not(True), sa.exists().where(deliveries.c.webhook_id == webhooks.c.id, _IS_DUE)
)
_NEXT_DUE = (
    sa.select(deliveries.c.id)
    .where(deliveries.c.webhook_id == sa.bindparam("webhook"), _IS_DUE)
    .where(~sa.exists().where(webhooks.c.id == sa.bindparam("webhook"), _IS_PAUSED))
    .order_by(deliveries.c.due_at)
    .limit(1)
    .with_for_update(skip_locked=True)
    .correlate(None)
)
_CLAIM = (
    deliveries.update()
    .where(deliveries.c.id == _NEXT_DUE.scalar_subquery())
    .values(attempt=deliveries.c.attempt + 1, due_at=sa.bindparam("lease_end"))
    .returning(deliveries)
)


@contextmanager
def delivering(service: Service) -> Iterator[None]:
    """Send while the block lasts. Tries that are under way when it ends may finish."""
    senders: dict[threading.Thread, int] = {}

    def start_senders() -> None:
        for ended in [sender for sender in senders if not sender.is_alive()]:
            del senders[ended]
        with service.database.connect() as connection:
            waiting = connection.execute(_WEBHOOKS_WITH_WORK, {"now": now()}).all()
        for webhook in waiting:
            if list(senders.values()).count(webhook.id) < SENDERS_PER_WEBHOOK:
                sender = threading.Thread(target=send_until_none_is_due, args=[webhook], daemon=True)
                sender.start()
                senders[sender] = webhook.id

    def send_until_none_is_due(webhook: _Row) -> None:
        with logging_failure("webhook sender"):
            while not stopped.is_set() and deliver_next(service, webhook):
                pass

    stopped = threading.Event()
    try:
        with (
            repeating("webhook poll", POLL_SECONDS, start_senders),
            repeating("delivery pruning", _PRUNE_SECONDS, partial(prune_deliveries, service.database)),
        ):
            yield
    finally:
        stopped.set()
        deadline = time.monotonic() + min(service.settings.webhook_timeout_seconds, service.settings.grace_seconds)
        for sender in list(senders):
            sender.join(deadline - time.monotonic())


def deliver_next(service: Service, webhook: _Row) -> bool:
    """Try the delivery that has been due longest. Returns whether there was one."""
    settings = service.settings
    with service.database.writing() as connection:
        lease_end = now() + timedelta(seconds=settings.webhook_timeout_seconds + settings.stale_seconds)
        delivery = connection.execute(_CLAIM, {"webhook": webhook.id, "now": now(), "lease_end": lease_end}).first()
    if delivery is None:
        return False
    outcome = send(webhook.url, webhook.secret, delivery.message_id, delivery.payload, settings)
    state = _state_after(delivery, outcome)
    with service.database.writing() as connection:
        _heed_receiver(connection, delivery, outcome)
        still_ours = (deliveries.c.id == delivery.id) & (deliveries.c.attempt == delivery.attempt)
        connection.execute(deliveries.update().where(still_ours).values(log=[*delivery.log, outcome], **state))
    if outcome["error"]:  # Never the URL, which may hold the receiver's own secret.
        facts = {"webhook_id": webhook.id, "delivery_id": delivery.id, "status_code": outcome["status_code"]}
        sequel = "was given up" if state["status"] == "failed" else "will be tried again"
        logger.warning("A delivery failed, and %s", sequel, extra={"facts": facts})
    return True


def _state_after(delivery: _Row, outcome: Outcome) -> dict[str, object]:
    if outcome["error"] and outcome["status_code"] != GONE and len(delivery.log) < len(BACK_OFF_SECONDS):
        pause = max(_back_off(delivery) * random.uniform(0.9, 1.1), outcome.get("retry_after", 0))
        return {"status": "pending", "due_at": now() + timedelta(seconds=pause), "finished_at": None}
    return _ended(delivery, "failed" if outcome["error"] else "delivered")


def _back_off(delivery: _Row) -> int:
    return BACK_OFF_SECONDS[min(len(delivery.log), len(BACK_OFF_SECONDS) - 1)]


def _ended(delivery: _Row, status: str) -> dict[str, object]:
    return {"status": status, "due_at": None, "finished_at": now(), "payload": payload_to_keep(delivery.payload)}


def _heed_receiver(connection: sa.Connection, delivery: _Row, outcome: Outcome) -> None:
    """What an answer says of the webhook as a whole, by Standard Webhooks."""
    change = webhooks.update().where(webhooks.c.id == delivery.webhook_id)
    if not outcome["error"]:  # While it is disabled, only an admin can make a delivery.
        connection.execute(change.where(webhooks.c.disabled_at < delivery.created_at).values(disabled_at=None))
    elif outcome["status_code"] == GONE:
        connection.execute(change.values(disabled_at=now()))
        waiting = deliveries.select().filter_by(webhook_id=delivery.webhook_id, status="pending")
        for other in connection.execute(waiting.with_for_update(skip_locked=True)).all():
            connection.execute(deliveries.update().filter_by(id=other.id).values(_ended(other, "failed")))
    elif "retry_after" in outcome or outcome["status_code"] in OVERLOADED:
        seconds = outcome.get("retry_after") or min(_back_off(delivery), LONGEST_THROTTLE_SECONDS)
        until = now() + timedelta(seconds=seconds)
        connection.execute(change.where((webhooks.c.paused_until > until).is_not(True)).values(paused_until=until))


def prune_deliveries(database: Database) -> None:
    old = sa.select(deliveries.c.id).where(deliveries.c.finished_at < now() - KEEP_FINISHED).limit(_PRUNE_AT_ONCE)
    with database.writing() as connection:
        connection.execute(deliveries.delete().where(deliveries.c.id.in_(old.correlate(None))))
