"""Making, finding and revoking keys."""

import hashlib
import secrets
from datetime import datetime
from typing import Any, cast

import sqlalchemy as sa

from orthocall.errors import InputError
from orthocall.schemas.key import Caller, Key, KeyRole, NewKey
from orthocall.server.auth.tables import keys, projects, sessions
from orthocall.server.db.columns import in_utc, now
from orthocall.server.db.database import Database, upsert

DEFAULT_PROJECT = "default"
PREFIX_LENGTH = 11

KEYS = sa.select(projects.c.name.label("project"), *(keys.c[name] for name in Key.__annotations__ if name != "project"))
KEYS = KEYS.join_from(keys, projects)
# The callers whose keys are in force at the moment `now`, a parameter.
LIVE_CALLERS = sa.select(keys.c.id, keys.c.project_id, keys.c.name, keys.c.role).where(
    keys.c.revoked_at.is_(None), keys.c.expires_at.is_(None) | (keys.c.expires_at > sa.bindparam("now"))
)
_CALLER_BY_DIGEST = LIVE_CALLERS.where(keys.c.digest == sa.bindparam("digest"))


def digest_secret(secret: str) -> str:
    """A fast hash is enough: what we issue is 256 random bits, which no one can guess at."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def find_caller(database: Database, secret: str) -> Caller | None:
    """Never cached, so that revoking a key ends it at once in every process."""
    with database.connect() as connection:
        row = connection.execute(_CALLER_BY_DIGEST, {"digest": digest_secret(secret), "now": now()}).first()
    return Caller(*row) if row else None


def ensure_project(connection: sa.Connection, name: str) -> int:
    connection.execute(upsert(connection, projects).values(name=name, created_at=now()).on_conflict_do_nothing())
    project_id: int = connection.execute(sa.select(projects.c.id).where(projects.c.name == name)).scalar_one()
    return project_id


def create_key(
    connection: sa.Connection, project_id: int, name: str, role: KeyRole, by: str, expires_at: datetime | None = None
) -> NewKey:
    if expires_at and in_utc(expires_at) <= now():
        raise InputError("The key would already have expired.", [{"field": "expires_at", "message": "is in the past"}])
    secret = f"oc_{secrets.token_urlsafe(32)}"
    connection.execute(
        keys.insert().values(
            project_id=project_id,
            name=name,
            role=role,
            prefix=secret[:PREFIX_LENGTH],
            digest=digest_secret(secret),
            created_at=now(),
            created_by=by,
            expires_at=expires_at,
        )
    )
    key = describe_key(connection.execute(KEYS.where(keys.c.digest == digest_secret(secret))).one())
    return {**key, "key": secret}


def revoke_keys(connection: sa.Connection, which: sa.ColumnElement[bool], by: str) -> bool:
    """End keys and their browser sign-ins. Returns whether any key matched, revoked already or not."""
    connection.execute(sessions.delete().where(sessions.c.key_id.in_(sa.select(keys.c.id).where(which))))
    connection.execute(keys.update().where(which, keys.c.revoked_at.is_(None)).values(revoked_at=now(), revoked_by=by))
    return bool(connection.scalar(sa.select(sa.exists().where(which))))


def describe_key(row: sa.Row[*tuple[Any, ...]]) -> Key:
    return cast(Key, row._asdict())
