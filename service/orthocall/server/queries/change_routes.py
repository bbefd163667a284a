from fastapi import APIRouter

from orthocall.schemas.change import Changes
from orthocall.server.auth.permissions import Reader
from orthocall.server.store.feed import read_changes
from orthocall.server.web.dependencies import CurrentService
from orthocall.server.web.paging import Paging

router = APIRouter(prefix="/v1", tags=["Queries"])


@router.get("/changes", responses={410: {"description": "The cursor is from before a restore. Load afresh."}})
def list_changes(caller: Reader, service: CurrentService, paging: Paging) -> Changes:
    """Every change to released calls, oldest first, with none skipped. With no cursor, from the very first."""
    with service.database.reading() as connection:
        return read_changes(connection, caller.project_id, paging)
