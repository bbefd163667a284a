from datetime import datetime, timedelta
from email.utils import format_datetime

import pytest

from orthocall.server.db.columns import now
from orthocall.server.store.tables.outbox import deliveries, webhooks
from orthocall.server.webhooks import delivery
from tests.api import run_job, simulated
from tests.receiver import Receiver
from tests.servers import eventually


@pytest.fixture
def client(own_client, settings):
    """On a database of its own, so that nothing is sent but what this test queues."""
    settings.webhook_timeout_seconds = 600
    return own_client


@pytest.fixture
def service(client):
    return client.app.state.service


def log(client, webhook, **filters):
    return client.get(f"/v1/webhooks/{webhook['id']}/deliveries", params=filters).json()["items"]


def deliver_next(service):
    with service.database.connect() as connection:
        webhook = connection.execute(webhooks.select()).one()
    return delivery.deliver_next(service, webhook)


def change_deliveries(service, **values):
    with service.database.writing() as connection:
        connection.execute(deliveries.update().values(values))


def test_a_message_is_retried_ever_later_then_given_up_and_can_be_sent_again(client, service, receiver):
    webhook = receiver.register(client, events=["job.finished"])
    job = run_job(client, simulated())
    receiver.answer = lambda request: 500
    for pause in delivery.BACK_OFF_SECONDS:
        before = now()
        assert deliver_next(service)
        with service.database.connect() as connection:
            due_at = connection.execute(deliveries.select()).one().due_at
        assert before + timedelta(seconds=0.9 * pause) <= due_at <= now() + timedelta(seconds=1.1 * pause)
        assert pause < 60 or not deliver_next(service)
        change_deliveries(service, due_at=now())
    assert deliver_next(service) and not deliver_next(service)
    (failed,) = log(client, webhook, status="failed", job_id=job["id"])
    assert [outcome["status_code"] for outcome in failed["log"]] == [500] * (len(delivery.BACK_OFF_SECONDS) + 1)

    receiver.answer = lambda request: 200
    assert client.post(f"/v1/webhooks/{webhook['id']}/deliveries/{failed['id']}/redeliver").status_code == 202
    assert deliver_next(service)
    assert [one["status"] for one in log(client, webhook)] == ["delivered", "failed"]
    assert len({(message.headers["webhook-id"], message.body) for message in receiver.messages}) == 1
    assert receiver.messages[-1].verified(webhook["secret"])["data"] == job

    client.post(f"/v1/webhooks/{webhook['id']}/ping")
    with service.database.writing() as connection:
        old = now() - delivery.KEEP_FINISHED
        connection.execute(deliveries.update().where(deliveries.c.id == failed["id"]).values(finished_at=old))
    delivery.prune_deliveries(service.database)
    assert [one["status"] for one in log(client, webhook)] == ["pending", "delivered"]


def test_a_sender_that_was_given_up_on_cannot_undo_a_delivery(client, service, receiver):
    webhook = receiver.register(client)
    client.post(f"/v1/webhooks/{webhook['id']}/ping")
    claimed = []

    def outlast_the_lease(request):
        receiver.answer = lambda request: 204
        claimed.append(deliver_next(service))
        change_deliveries(service, due_at=now())
        claimed.append(deliver_next(service))
        return 500

    receiver.answer = outlast_the_lease
    deliver_next(service)
    assert claimed == [False, True]
    assert [one["status"] for one in log(client, webhook)] == ["delivered"]


def test_a_receiver_that_hangs_holds_up_neither_jobs_nor_another_receiver(client, service, receiver):
    count = 3 * delivery.SENDERS_PER_WEBHOOK
    with delivery.delivering(service), Receiver() as hanging:
        hanging.answer = lambda request: hanging.closed.wait() and 204
        _, webhook = (one.register(client, events=["job.finished"]) for one in (hanging, receiver))
        for _ in range(count - 1):
            run_job(client, simulated(wells=8))
        hanging.wait_for(delivery.SENDERS_PER_WEBHOOK)
        run_job(client, simulated(wells=8))
        eventually(lambda: len(log(client, webhook, status="delivered")) == count)
        assert (len(receiver.messages), len(hanging.messages)) == (count, delivery.SENDERS_PER_WEBHOOK)


def test_410_disables_a_webhook_until_a_ping_is_delivered(client, service, receiver):
    webhook = receiver.register(client, events=["job.finished"])
    receiver.answer = lambda request: 410
    for _ in range(2):
        run_job(client, simulated(wells=8))
    assert deliver_next(service)
    run_job(client, simulated(wells=8))
    assert [one["status"] for one in log(client, webhook)] == ["failed", "failed"] and len(receiver.messages) == 1
    assert client.get(f"/v1/webhooks/{webhook['id']}").json()["disabled_at"]
    receiver.answer = lambda request: 204
    client.post(f"/v1/webhooks/{webhook['id']}/ping")
    assert deliver_next(service)
    run_job(client, simulated(wells=8))
    assert deliver_next(service) and client.get(f"/v1/webhooks/{webhook['id']}").json()["disabled_at"] is None


def test_a_receiver_that_asks_for_time_is_sent_nothing_meanwhile(client, service, receiver, monkeypatch):
    monkeypatch.setattr(delivery, "BACK_OFF_SECONDS", (40,))
    webhook, in_an_hour = receiver.register(client), format_datetime(now() + timedelta(hours=1), usegmt=True)
    cases = [(503, "600", 600), (429, in_an_hour, 3600), (503, "9" * 400, 86400), (429, "soon", 40), (502, "", 40)]
    for status, retry_after, seconds in cases:
        receiver.answer, receiver.headers = lambda request, status=status: status, {"Retry-After": retry_after}
        change_deliveries(service, status="failed")
        for _ in range(2):
            client.post(f"/v1/webhooks/{webhook['id']}/ping")
        assert deliver_next(service) and not deliver_next(service)
        paused_until = client.get(f"/v1/webhooks/{webhook['id']}").json()["paused_until"]
        for moment in (paused_until, log(client, webhook)[1]["due_at"]):
            assert (datetime.fromisoformat(moment) - now()).total_seconds() == pytest.approx(seconds, abs=20)
