from pathlib import Path

import pytest
from typer.testing import CliRunner

from orthocall.cli import app as command
from tests.api import bearer, finished, results, run_job, simulated
from tests.servers import free_port


@pytest.mark.parametrize("database_kind", ["sqlite"])
def test_accepted_jobs_outlive_the_server(start_server, settings):
    first = start_server("--no-worker", api_key=None)
    key = (settings.data_dir / "admin-key.txt").read_text().strip()
    assert key not in first.log
    first.client.headers.update(bearer(key))
    done = run_job(first.client, simulated())
    result = results(first.client, done)
    queued = first.client.post("/v1/jobs", json=simulated()).json()
    # A child that was forked with the database open would not hold the locks that SQLite thinks it does.
    child = Path(f"/proc/{first.process.pid}/task/{first.process.pid}/children").read_text().strip()
    assert not [file for file in Path(f"/proc/{child}/fd").iterdir() if "sqlite" in file.readlink().name]
    first.kill()

    second = start_server(api_key=None)
    second.client.headers.update(bearer(key))
    assert results(second.client, done) == results(second.client, finished(second.client, queued)) == result
    second.stop()
    assert "oc_" not in second.log and "Traceback" not in second.log


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("mysql://lab:s3cret@127.0.0.1/lab", "ORTHOCALL_DATABASE_URL: must be like postgresql://"),
        ("postgresql://lab:s3cret@127.0.0.1:port/lab", "ORTHOCALL_DATABASE_URL: must be like postgresql://"),
        ("postgresql://lab:s3cret@127.0.0.1:{closed}/lab", "Cannot use the database"),
    ],
)
def test_a_bad_database_setting_is_explained_without_its_password(url, message):
    result = CliRunner().invoke(command, ["serve"], env={"ORTHOCALL_DATABASE_URL": url.format(closed=free_port())})
    assert result.exit_code == 1
    assert message in result.stderr and "s3cret" not in result.output
