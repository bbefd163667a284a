"""A job submitted as a form with an instrument's file in it."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import PureWindowsPath
from typing import Annotated, Any, Literal, TypeVar

import orjson
from pydantic import BaseModel, ConfigDict, Field, Json, ValidationError, WithJsonSchema
from python_multipart import FormParser
from python_multipart.multipart import Field as FormField
from python_multipart.multipart import File, parse_options_header

from orthocall.errors import Fault, InputError
from orthocall.formats.readers.files import read_file
from orthocall.formats.readers.options import ReadOptions, parse_columns, parse_roles
from orthocall.schemas.fields import Name
from orthocall.server.db.database import Database
from orthocall.server.jobs.submission import Submission, Upload
from orthocall.server.web.bodies import Body

MEDIA_TYPE = "multipart/form-data"
MAX_PARTS = 300
_FILES = ("file", "plate_map")
_REPEATABLE = ("column", "role", "clear")
_READING = {"column", "role", "assay", "plate_id", "instrument", "read", "decimal", "dyes"}
_BATCH_FIELDS = ("options", "external_id", "study", "metadata")

_Binary = Annotated[bytes, WithJsonSchema({"type": "string", "format": "binary"})]
_JsonObject = Annotated[
    Json[dict[str, Any]], WithJsonSchema({"type": "string", "contentMediaType": "application/json"})
]


class JobForm(BaseModel):
    """How to read a file and score it. A field that is empty counts as left out."""

    model_config = ConfigDict(extra="forbid")

    plate_map: _Binary | None = Field(None, description="A list or grid that gives each well's sample, assay or role.")
    column: list[str] = Field([], description="`FIELD=HEADING`, such as `x=FAM`. Repeatable.")
    role: list[str] = Field([], description="`PATTERN=ROLE` for sample names, such as `H2O*=ntc`. Repeatable.")
    assay: Name | None = None
    plate_id: Name | None = None
    instrument: Name | None = None
    read: int | None = Field(None, ge=0)
    decimal: Literal["point", "comma"] | None = Field(None, description="Where the file leaves the decimal mark open.")
    dyes: Name | None = Field(None, description="Of x and of y, as `FAM,HEX`, where the file does not say.")
    options: _JsonObject | None = Field(None, description='The batch\'s options as JSON, such as `{"ploidy": 4}`.')
    external_id: Name | None = None
    study: Name | None = Field(None, description="Jobs of one study are judged and exported together.")
    metadata: _JsonObject | None = Field(None, description="The batch's metadata as JSON.")

    def reading(self) -> dict[str, Any]:
        """The reader's options that were given, but for the plate map."""
        return self.model_dump(include=_READING, exclude_unset=True)

    def batch_fields(self) -> dict[str, Any]:
        return {name: value for name in _BATCH_FIELDS if (value := getattr(self, name))}


class UploadForm(JobForm):
    """An instrument's export, and how to read it. A field that is empty counts as left out."""

    file: _Binary = Field(description="The export, or a JSON batch. Its layout is recognised from its content.")
    continues: Name | None = Field(None, description="A job made from this file before it grew. This one replaces it.")


Form = TypeVar("Form", bound=JobForm)
UPLOAD_CONTENT = {MEDIA_TYPE: {"schema": UploadForm.model_json_schema()}}


def is_upload(content_type: str) -> bool:
    return content_type.partition(";")[0].strip().lower() == MEDIA_TYPE


def read_upload(body: Body, content_type: str, _database: Database) -> Submission:
    form, file_name = parse_form(UploadForm, body.read(), content_type)
    upload = Upload(file_name, form.file, form.reading(), form.plate_map, form.continues)
    return read_submission(upload, form.batch_fields())


def read_submission(upload: Upload, batch_fields: Mapping[str, Any]) -> Submission:
    named = dict(upload.reading or {})
    columns, roles = parse_columns(named.pop("column", ())), parse_roles(named.pop("role", ()))
    options = ReadOptions(columns, roles, plate_map=upload.plate_map, **named)
    reading = read_file(upload.data, upload.name, options, batch_fields)
    return Submission(reading.batch, orjson.dumps(reading.batch), upload, reading.notes)


def parse_form(shape: type[Form], data: bytes, content_type: str) -> tuple[Form, str]:
    """Returns the form, and the name of its `file`."""
    values: defaultdict[str, list[bytes | str]] = defaultdict(list)
    file_name = ""
    for name, part_file_name, value in _parts(data, content_type):
        if value or (name in _FILES and part_file_name):
            values[name].append(value if name in _FILES else value.decode(errors="replace"))
        if name == "file":
            file_name = PureWindowsPath("".join(filter(str.isprintable, part_file_name))).name
    if repeated := [name for name, given in values.items() if len(given) > 1 and name not in _REPEATABLE]:
        raise InputError(f"The form has more than one {repeated[0][:40]!r}. A job is made from one file.")
    try:
        fields = {name: given if name in _REPEATABLE else given[0] for name, given in values.items()}
        return shape.model_validate(fields), file_name
    except ValidationError as error:
        details = error.errors(include_input=False)
        faults = [Fault(field=str(detail["loc"][0])[:200], message=detail["msg"]) for detail in details]
        raise InputError(f"In the form, {faults[0]['field']!r}: {faults[0]['message']}.", faults) from None


def _parts(data: bytes, content_type: str) -> list[tuple[str, str, bytes]]:
    """Each part's field name, file name and content."""
    parts: list[tuple[str, str, bytes]] = []
    ended: list[bool] = []

    def add(name: bytes | None, file_name: bytes | None, content: bytes | None) -> None:
        if len(parts) == MAX_PARTS:
            raise ValueError(f"it has more than {MAX_PARTS} parts.")
        parts.append(
            ((name or b"").decode(errors="replace"), (file_name or b"").decode(errors="replace"), content or b"")
        )

    def add_field(field: FormField) -> None:
        add(field.field_name, None, field.value)

    def add_file(file: File) -> None:
        file.file_object.seek(0)
        add(file.field_name, file.file_name, file.file_object.read())
        file.file_object.truncate(0)

    try:
        boundary = parse_options_header(content_type)[1].get(b"boundary")
        config = {"MAX_MEMORY_FILE_SIZE": len(data) + 1}
        parser = FormParser(MEDIA_TYPE, add_field, add_file, lambda: ended.append(True), boundary, config=config)
        parser.write(data)
        parser.finalize()
    except ValueError as error:
        raise InputError(f"The form cannot be read: {error}") from None
    if not ended:
        raise InputError("The form is cut short: its last boundary is missing.")
    return parts
