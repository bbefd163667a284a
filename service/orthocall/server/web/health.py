"""Routes for a load balancer or an orchestrator. They need no key."""

from typing import Literal

from fastapi import APIRouter, HTTPException
from typing_extensions import TypedDict

from orthocall.server.runtime.disks import DiskFullError
from orthocall.server.web.dependencies import CurrentService
from orthocall.server.web.problems import RETRY_LATER
from orthocall.version import VERSION

router = APIRouter(tags=["Health"])


class Health(TypedDict):
    status: Literal["ok"]
    version: str


@router.get("/healthz")
async def check_alive() -> Health:
    """The process is alive, whatever the state of its database."""
    return {"status": "ok", "version": VERSION}


@router.get("/readyz", responses={503: {}})
def check_ready(service: CurrentService) -> Health:
    """The database answers and the disks have room, so work can be taken."""
    try:
        service.disks.check_both()
    except DiskFullError as error:
        raise HTTPException(503, str(error), RETRY_LATER) from None
    with service.database.connect() as connection:
        connection.exec_driver_sql("SELECT version_num FROM alembic_version")
    return {"status": "ok", "version": VERSION}
