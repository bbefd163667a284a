"""Scoring a job again with other options, as a new job that replaces it."""

from codecs import BOM_UTF8
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal

import orjson
from pydantic import Field

from orthocall.errors import InputError
from orthocall.formats.readers.export import check_all_but_wells
from orthocall.schemas.review import Why
from orthocall.server.db.database import Database
from orthocall.server.jobs.submission import Submission, Upload
from orthocall.server.jobs.uploads import MEDIA_TYPE, JobForm, is_upload, parse_form, read_submission
from orthocall.server.store.errors import NotFoundError
from orthocall.server.store.inputs import load_input
from orthocall.server.store.lookup import JobRow
from orthocall.server.store.sign_off import check_reason, load_sign_off
from orthocall.server.web.bodies import Body

Clearable = Literal[
    "column", "role", "assay", "plate_id", "instrument", "read", "decimal", "dyes", "plate_map", "ploidy"
]


class RescoreForm(JobForm):
    """What is to be different. A field that is left out, or empty, stays as the job had it."""

    clear: list[Clearable] = Field([], description="One that the job had, to go back to its default. Repeatable.")
    reason: Why | None = Field(None, description="Why, for the record.")


RESCORE_CONTENT = {MEDIA_TYPE: {"schema": RescoreForm.model_json_schema()}}


def read_again(job: JobRow, body: Body, content_type: str, database: Database) -> Submission:
    sent = body.read()
    if sent and not is_upload(content_type):
        raise InputError(f"Send what is to be different as a form ({MEDIA_TYPE}), with the fields of an upload.")
    form = parse_form(RescoreForm, sent, content_type)[0] if sent else RescoreForm.model_validate({})
    with database.connect() as connection:
        check_reason(load_sign_off(connection, job.project_id), form.reason)
    if not (stored := load_input(database, job.id, "batch")):
        raise NotFoundError(f"Job {job.id} has been deleted.")
    batch = orjson.loads(stored.removeprefix(BOM_UTF8))
    fields = {name: value for name, value in batch.items() if name not in ("plates", "study")}
    fields |= ({"study": job.study} if job.study else {}) | form.batch_fields()
    fields["options"] = _without(batch.get("options", {}), form.clear) | (form.options or {})
    upload = None
    if data := load_input(database, job.id, "upload"):
        upload = Upload(job.file_name or "", data, job.reading, load_input(database, job.id, "plate_map") or None)
    if form.reading() or form.plate_map is not None or (upload and set(form.clear) - {"ploidy"}):
        submission = _read_with(form, upload or Upload("", stored, {}, None), fields)
    else:
        batch = check_all_but_wells(batch | fields)
        submission = Submission(batch, orjson.dumps(batch), upload, job.notes)
    return replace(submission, replaces=job.id, reason=form.reason)


def _read_with(form: RescoreForm, upload: Upload, batch_fields: Mapping[str, Any]) -> Submission:
    reading = _without(upload.reading or {}, form.clear) | form.reading()
    plate_map = form.plate_map or (None if "plate_map" in form.clear else upload.plate_map)
    submission = read_submission(upload._replace(reading=reading, plate_map=plate_map), batch_fields)
    if upload.reading is None:
        note = "Only the file options given now were used: those of the earlier job were not kept."
        return replace(submission, notes=[note, *submission.notes])
    return submission


def _without(options: Mapping[str, Any], names: list[Clearable]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name not in names}
