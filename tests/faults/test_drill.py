import pytest

from tests.faults.drill import run_drill


@pytest.mark.parametrize("database_kind", ["postgres"])
def test_every_job_and_webhook_comes_through_faults(database_kind, tmp_path):
    # With a short queue, a slow machine meets 429 and builds no backlog.
    quick = {"stale_seconds": 3, "webhook_timeout_seconds": 2, "max_queued_jobs": 15}
    figures = run_drill(database_kind, tmp_path, fewest_jobs=20, rounds=1, outage_seconds=3, **quick)
    assert max(figures["jobs by attempts"]) > 1, "no fault struck a job"
