"""Permissions as types: a route that takes `caller: Reviewer` needs the review role or a higher one."""

from typing import Annotated, get_args

from fastapi import HTTPException, Request, Security
from fastapi.openapi.models import HTTPBearer
from fastapi.security.base import SecurityBase

from orthocall.schemas.key import Caller, KeyRole

ROLES: tuple[KeyRole, ...] = get_args(KeyRole)


def has_role(caller: Caller, role: KeyRole) -> bool:
    return ROLES.index(caller.role) >= ROLES.index(role)


class _RequireRole(SecurityBase):
    model = HTTPBearer(description="A key whose role is read, submit, review or admin. Each includes those before it.")
    scheme_name = "key"

    def __init__(self, role: KeyRole) -> None:
        self.role = role

    async def __call__(self, request: Request) -> Caller:
        caller: Caller = request.scope["caller"]
        if not has_role(caller, self.role):
            raise HTTPException(403, f"This needs a key with the {self.role} role, and yours has {caller.role}.")
        return caller


Reader = Annotated[Caller, Security(_RequireRole("read"), scopes=["read"])]
Submitter = Annotated[Caller, Security(_RequireRole("submit"), scopes=["submit"])]
Reviewer = Annotated[Caller, Security(_RequireRole("review"), scopes=["review"])]
Admin = Annotated[Caller, Security(_RequireRole("admin"), scopes=["admin"])]
