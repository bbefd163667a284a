import json

from orthocall.server.auth.keys import find_caller
from orthocall.server.jobs import submission
from tests.api import simulated


def test_a_batch_read_from_a_file_keeps_the_file_and_the_readers_notes(client, project, service):
    batch = simulated()
    upload = submission.Upload("run\0 1.csv", b"\xff the file", {}, None)
    prepared = submission.Submission(batch, json.dumps(batch).encode(), upload, ["The assay's name was made up."])
    caller = find_caller(service.database, project.key())
    path = f"/v1/jobs/{submission._accept(caller, lambda _: prepared, None, False, service).job.id}"
    job = client.get(path).json()
    assert (job["file_name"], job["notes"]) == ("run 1.csv", prepared.notes)
    assert client.get(f"{path}/input?kind=upload").content == upload.data
    assert client.get(f"{path}/input").json() == batch
