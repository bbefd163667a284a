"""A project's rules for signing off, which are all off until its admin sets them."""

from typing import cast

import sqlalchemy as sa

from orthocall.errors import InputError
from orthocall.schemas.review import SignOff
from orthocall.server.store.tables.review import sign_offs

_IN_FORCE = (
    sa.select(*sign_offs.c[*SignOff.__annotations__])
    .where(sign_offs.c.project_id == sa.bindparam("project_id"))
    .order_by(sign_offs.c.id.desc())
    .limit(1)
)


def load_sign_off(connection: sa.Connection, project_id: int) -> SignOff:
    row = connection.execute(_IN_FORCE, {"project_id": project_id}).first()
    return cast(SignOff, row._asdict() if row else dict.fromkeys(SignOff.__annotations__, False))


def check_reason(rules: SignOff, reason: str | None) -> None:
    """For anything that changes calls by hand."""
    if rules["require_reason"] and not (reason or "").strip():
        message = "This project requires a reason for every edit. Nothing was changed."
        raise InputError(message, [{"field": "reason", "message": message}])
