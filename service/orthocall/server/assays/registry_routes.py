from functools import partial
from typing import Annotated, Any

import sqlalchemy as sa
from fastapi import APIRouter, Body, HTTPException, Query, Request, Response
from pydantic import Field, TypeAdapter, WithJsonSchema
from starlette.convertors import PathConvertor, register_url_convertor

from orthocall.errors import InputError
from orthocall.formats.assay_table import MAX_ASSAYS, parse_assay_table
from orthocall.schemas.assay import Assay
from orthocall.schemas.key import Caller
from orthocall.server.assays.registry import (
    AssayChange,
    SavedAssays,
    StoredAssay,
    describe_assay,
    read_assay_history,
    remove_assay,
    save_assays,
)
from orthocall.server.assays.tables import assays
from orthocall.server.auth.permissions import Reader, Reviewer
from orthocall.server.db.matching import contains
from orthocall.server.db.paging import Page, read_page
from orthocall.server.runtime.service import Service
from orthocall.server.web.dependencies import CurrentService, run_off_loop
from orthocall.server.web.paging import Paging
from orthocall.server.web.parameters import Search
from orthocall.server.web.tables import as_request_error, receive_table, record_schema, table_body


class _AnyText(PathConvertor):
    """A name may hold slashes and line breaks. `path` would drop a final line break, and so name another assay."""

    regex = "(?s:.*)"


register_url_convertor("any_text", _AnyText())
router = APIRouter(prefix="/v1", tags=["Assays"])

Reason = Annotated[str | None, Query(max_length=1000, description="Why, for the record.")]
EXAMPLE: Assay = {
    "name": "snp1",
    "alleles": {"x": "A", "y": "G"},
    "chromosome": "1",
    "position": 7926132,
    "strand": "+",
    "reference_allele": "G",
}
_ONE = TypeAdapter(Assay)
_MANY: TypeAdapter[list[Assay]] = TypeAdapter(Annotated[list[Assay], Field(max_length=MAX_ASSAYS, fail_fast=True)])
_RECORD = record_schema(Assay)


class AssayImport(SavedAssays):
    ignored_columns: Annotated[list[str], Field(description="The table's headings that name no field.")]


@router.get("/assays")
def list_assays(caller: Reader, service: CurrentService, paging: Paging, search: Search = "") -> Page[StoredAssay]:
    """The project's registry, oldest first."""
    query = assays.select().where(assays.c.project_id == caller.project_id)
    with service.database.connect() as connection:
        query = query.where(contains(connection, search, assays.c.name))
        return read_page(connection, query, assays.c.id, paging, describe_assay, newest_first=False)


@router.post("/assays", openapi_extra=table_body(Assay, MAX_ASSAYS, EXAMPLE, "an assay"))
async def import_assays(caller: Reviewer, request: Request, reason: Reason = None) -> AssayImport:
    """Create or change records, from a list or a table: all of them, or none.

    A field or column that is left out keeps its stored value. A null or a blank cell clears it.
    """
    data, is_json = await receive_table(request)
    return await run_off_loop(
        request, partial(_import, caller, data, is_json, reason), large=False, has_file=not is_json
    )


def _import(caller: Caller, data: bytes, is_json: bool, reason: str | None, service: Service) -> AssayImport:
    if is_json:
        with as_request_error():
            records, ignored = _MANY.validate_json(data), list[str]()
    else:
        table = parse_assay_table(data)
        records, ignored = list(table.assays.values()), table.ignored_columns
    with service.database.writing() as connection:
        return {**save_assays(connection, caller, records, reason), "ignored_columns": ignored}


@router.get("/assays/{name:any_text}")
def get_assay(caller: Reader, service: CurrentService, name: str) -> StoredAssay:
    with service.database.connect() as connection:
        return _find(connection, caller, name)


@router.put("/assays/{name:any_text}", responses={201: {"model": StoredAssay, "description": "The record is new."}})
def put_assay(
    caller: Reviewer,
    service: CurrentService,
    name: str,
    fields: Annotated[dict[str, Any], WithJsonSchema({**_RECORD, "required": [], "examples": [EXAMPLE]}), Body()],
    response: Response,
    reason: Reason = None,
) -> StoredAssay:
    """Create the record, or replace the whole of it. Plates that took their alleles from it follow."""
    # So that a record can be fetched, changed and sent back.
    fields = {field: value for field, value in fields.items() if field not in ("updated_at", "updated_by")}
    with as_request_error():
        record = _ONE.validate_python({"name": name, **fields})
    if record["name"] != name:
        raise InputError(f"The body names the assay {record['name']!r}, but the path names {name!r}.")
    with service.database.writing() as connection:
        is_new = save_assays(connection, caller, [record], reason, replace=True)["created"]
        response.status_code = 201 if is_new else 200
        return _find(connection, caller, name)


@router.delete("/assays/{name:any_text}", status_code=204)
def delete_assay(caller: Reviewer, service: CurrentService, name: str, reason: Reason = None) -> None:
    """Remove the record. The assay's plates and calls stay."""
    with service.database.writing() as connection:
        _find(connection, caller, name)
        remove_assay(connection, caller, name, reason)


@router.get("/assay-history")
def get_assay_history(
    caller: Reader, service: CurrentService, paging: Paging, assay: str | None = None
) -> Page[AssayChange]:
    """Every change to the registry, or to one record, newest first."""
    with service.database.connect() as connection:
        return read_assay_history(connection, caller.project_id, assay, paging)


def _named(caller: Caller, name: str) -> sa.ColumnElement[bool]:
    return (assays.c.project_id == caller.project_id) & (assays.c.name == name)


def _find(connection: sa.Connection, caller: Caller, name: str) -> StoredAssay:
    if row := connection.execute(assays.select().where(_named(caller, name))).first():
        return describe_assay(row)
    raise HTTPException(404, f"The registry has no assay {name!r}.")
