import sqlalchemy as sa
from prometheus_client.parser import text_string_to_metric_families

from orthocall.server.store.tables.entries import entries
from tests.api import problem, run_job, simulated


def scrape(client):
    """Each sample's value, by its name and its labels' values."""
    families = text_string_to_metric_families(client.get("/metrics").text)
    return {(sample.name, *sample.labels.values()): sample.value for family in families for sample in family.samples}


def test_a_key_sees_the_figures_of_its_own_project_alone(project, other_project, client, service, receiver):
    receiver.register(client, events=["job.finished"])
    job = run_job(client, simulated(plates=2))
    with service.database.writing() as connection:
        review = sa.case((entries.c.position == 0, "pending"), else_="approved")
        connection.execute(entries.update().where(entries.c.job_id == job["id"]).values(review=review))
    client.post("/v1/jobs", json=simulated())
    client.get(f"/v1/jobs/{job['id']}")
    ours = scrape(project.client("read"))
    assert [ours["orthocall_jobs", status] for status in ("queued", "done", "failed")] == [1, 1, 0]
    assert ours["orthocall_plates_awaiting_review",] == 1
    assert ours["orthocall_deliveries", "pending"] == 1
    assert ours["orthocall_oldest_pending_delivery_seconds",] > ours["orthocall_oldest_unfinished_job_seconds",] > 0
    assert ours["orthocall_request_seconds_count", "GET", "/v1/jobs/{job_id}", "200"] == 1

    theirs = scrape(other_project.client())
    assert {value for (name, *_), value in theirs.items() if name.startswith("orthocall")} == {0}
    problem(project.client(None).get("/metrics"), 401)


def test_made_up_paths_and_methods_add_no_series(client):
    for name in ("ONE", "TWO"):
        client.request(name, f"/{name}")
    assert scrape(client)["orthocall_request_seconds_count", "other", "other", "404"] == 2
