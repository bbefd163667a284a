from typing import Any, cast

import sqlalchemy as sa
from fastapi import APIRouter

from orthocall.schemas.review import SignOff, SignOffSetting
from orthocall.server.auth.permissions import Admin, Reader
from orthocall.server.db.columns import now
from orthocall.server.db.paging import Page, read_page
from orthocall.server.store.sign_off import load_sign_off
from orthocall.server.store.tables.review import sign_offs
from orthocall.server.web.dependencies import CurrentService
from orthocall.server.web.paging import Paging

router = APIRouter(prefix="/v1/sign-off", tags=["Review"])


@router.get("")
def get_sign_off(caller: Reader, service: CurrentService) -> SignOff:
    """The project's rules for signing off. All are off by default."""
    with service.database.connect() as connection:
        return load_sign_off(connection, caller.project_id)


@router.put("")
def put_sign_off(caller: Admin, service: CurrentService, rules: SignOff) -> SignOff:
    """Set them, from now on. Plates that are already released stay so."""
    with service.database.writing() as connection:
        if rules != load_sign_off(connection, caller.project_id):
            setting = {"project_id": caller.project_id, "created_at": now(), "created_by": caller.name}
            connection.execute(sign_offs.insert(), {**setting, **rules})
    return rules


@router.get("/history")
def list_sign_off_settings(caller: Reader, service: CurrentService, paging: Paging) -> Page[SignOffSetting]:
    """Each setting of the rules, newest first, with who made it and when."""
    query = sign_offs.select().where(sign_offs.c.project_id == caller.project_id)
    with service.database.connect() as connection:
        return read_page(connection, query, sign_offs.c.id, paging, _describe)


def _describe(row: sa.Row[*tuple[Any, ...]]) -> SignOffSetting:
    return cast(SignOffSetting, {name: getattr(row, name) for name in SignOffSetting.__annotations__})
