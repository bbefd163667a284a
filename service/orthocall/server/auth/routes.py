from typing import Annotated

from fastapi import APIRouter, HTTPException, Path, Response

from orthocall.schemas.key import Key, KeyRequest, NewKey
from orthocall.server.auth import keys as operations
from orthocall.server.auth.permissions import Admin
from orthocall.server.auth.revocations import share_revocations
from orthocall.server.auth.tables import keys
from orthocall.server.db.columns import now
from orthocall.server.db.database import take_lock
from orthocall.server.db.paging import Page, read_page
from orthocall.server.web.dependencies import CurrentService
from orthocall.server.web.paging import Paging

router = APIRouter(prefix="/v1/keys", tags=["Keys"])


@router.post("", status_code=201)
def create_key(caller: Admin, service: CurrentService, wanted: KeyRequest, response: Response) -> NewKey:
    """Make a key in the caller's own project. The answer is the only place where it is shown."""
    response.headers["Cache-Control"] = "no-store"
    with service.database.writing() as connection:
        return operations.create_key(
            connection, caller.project_id, wanted["name"], wanted["role"], caller.name, wanted.get("expires_at")
        )


@router.get("")
def list_keys(caller: Admin, service: CurrentService, paging: Paging) -> Page[Key]:
    """The project's keys, newest first, revoked ones included."""
    with service.database.connect() as connection:
        query = operations.KEYS.where(keys.c.project_id == caller.project_id)
        return read_page(connection, query, keys.c.id, paging, operations.describe_key)


@router.delete("/{key_id}", status_code=204, responses={409: {"description": "It is the project's last admin key."}})
def revoke_key(caller: Admin, service: CurrentService, key_id: Annotated[int, Path(ge=1, le=2**53)]) -> None:
    """End a key at once, with its browser sign-ins."""
    with service.database.writing() as connection:
        take_lock(connection, f"keys of project {caller.project_id}")
        admins = operations.LIVE_CALLERS.where(keys.c.project_id == caller.project_id, keys.c.role == "admin")
        if connection.scalars(admins, {"now": now()}).all() == [key_id]:
            raise HTTPException(409, "This is the project's last admin key. Make another before you revoke it.")
        which = (keys.c.id == key_id) & (keys.c.project_id == caller.project_id)
        if not operations.revoke_keys(connection, which, caller.name):
            raise HTTPException(404, f"There is no key {key_id}.")
    share_revocations(service.database, service.settings)
