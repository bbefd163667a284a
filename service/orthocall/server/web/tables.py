"""Request bodies that are many records: a JSON list, or a table in a file."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from pydantic import TypeAdapter, ValidationError
from starlette.datastructures import UploadFile

from orthocall.errors import InputError
from orthocall.server.web.spec import SCHEMAS


def record_schema(record: type) -> dict[str, Any]:
    """FastAPI cannot see the schema of a body that its route checks. Responses declare what this one refers to."""
    schema = TypeAdapter(record).json_schema(ref_template=SCHEMAS + "{model}")
    return {key: value for key, value in schema.items() if key != "$defs"}


def table_body(record: type, most: int, example: object, row: str) -> dict[str, Any]:
    """The route's `openapi_extra`."""
    file = {"type": "string", "format": "binary", "description": f"A table with a row {row}: text or Excel."}
    content = {
        "application/json": {
            "schema": {"type": "array", "maxItems": most, "items": record_schema(record)},
            "example": [example],
        },
        "multipart/form-data": {"schema": {"type": "object", "required": ["file"], "properties": {"file": file}}},
    }
    return {"requestBody": {"required": True, "content": content}}


async def receive_table(request: Request) -> tuple[bytes, bool]:
    """The body, or the file in its form, and whether it is JSON."""
    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    if media_type != "multipart/form-data":
        return await request.body(), media_type == "application/json"
    async with request.form(max_files=1) as form:
        if not isinstance(file := form.get("file"), UploadFile):
            raise InputError("Send the table as a file, in a part named `file`.")
        return await file.read(), False


@contextmanager
def as_request_error() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        details = error.errors(include_input=False, include_context=False)
        raise RequestValidationError([{**detail, "loc": ("body", *detail["loc"])} for detail in details]) from None
