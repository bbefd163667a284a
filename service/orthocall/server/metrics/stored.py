"""Figures read from the database, so any API process reports the work of every worker."""

from collections.abc import Iterable, Iterator
from typing import Any, get_args

import sqlalchemy as sa
from prometheus_client.core import GaugeMetricFamily

from orthocall.schemas.job import JobStatus
from orthocall.schemas.webhook import DeliveryStatus
from orthocall.server.db.columns import now
from orthocall.server.store.tables.entries import IS_WAITING, entries
from orthocall.server.store.tables.jobs import UNFINISHED, jobs
from orthocall.server.store.tables.outbox import deliveries, webhooks


def stored_metrics(connection: sa.Connection, project_id: int) -> Iterator[GaugeMetricFamily]:
    def count_by_status(table: sa.Table, which: sa.ColumnElement[bool]) -> Iterable[Any]:
        return connection.execute(sa.select(table.c.status, sa.func.count()).where(which).group_by(table.c.status))

    def age_of_oldest(table: sa.Table, *which: sa.ColumnElement[bool]) -> float:
        oldest = connection.scalar(sa.select(sa.func.min(table.c.created_at)).where(*which))
        return (now() - oldest).total_seconds() if oldest else 0

    our_jobs = jobs.c.project_id == project_id
    our_deliveries = deliveries.c.webhook_id.in_(sa.select(webhooks.c.id).where(webhooks.c.project_id == project_id))
    to_review = sa.select(sa.func.count()).where(entries.c.project_id == project_id, IS_WAITING)
    yield _by_status("orthocall_jobs", "Stored jobs.", get_args(JobStatus), count_by_status(jobs, our_jobs))
    yield GaugeMetricFamily(
        "orthocall_oldest_unfinished_job_seconds",
        "The age of the oldest job that is queued or running.",
        age_of_oldest(jobs, our_jobs, jobs.c.status.in_(UNFINISHED)),
    )
    yield GaugeMetricFamily(
        "orthocall_plates_awaiting_review", "Current reads that need a person.", connection.scalar(to_review)
    )
    yield _by_status(
        "orthocall_deliveries",
        "Webhook deliveries in the log.",
        get_args(DeliveryStatus),
        count_by_status(deliveries, our_deliveries),
    )
    yield GaugeMetricFamily(
        "orthocall_oldest_pending_delivery_seconds",
        "The age of the oldest webhook message that is still being tried.",
        age_of_oldest(deliveries, our_deliveries, deliveries.c.status == "pending"),
    )


def _by_status(name: str, meaning: str, statuses: Iterable[str], counts: Iterable[Any]) -> GaugeMetricFamily:
    family = GaugeMetricFamily(name, meaning, labels=["status"])
    for status, count in (dict.fromkeys(statuses, 0) | dict(list(counts))).items():
        family.add_metric([status], count)
    return family
