"""A browser's sign-in. Its cookie holds a random token, never the key, and it acts as the key only while that lives."""

import secrets
from datetime import timedelta
from typing import NamedTuple

import sqlalchemy as sa

from orthocall.schemas.key import Caller
from orthocall.server.auth.keys import LIVE_CALLERS, digest_secret
from orthocall.server.auth.tables import keys, sessions
from orthocall.server.db.columns import now
from orthocall.server.db.database import Database

COOKIE = "orthocall_session"
CSRF_HEADER = "Orthocall-CSRF-Token"
LIFETIME = timedelta(hours=12)

_SESSION_BY_DIGEST = (
    LIVE_CALLERS.add_columns(sessions.c.csrf_token)
    .join_from(keys, sessions)
    .where(sessions.c.digest == sa.bindparam("digest"), sessions.c.expires_at > sa.bindparam("now"))
)


class Session(NamedTuple):
    caller: Caller
    csrf_token: str


def start_session(connection: sa.Connection, caller: Caller) -> str:
    """Returns the token for the cookie, of which only a hash is kept."""
    token = secrets.token_urlsafe(32)
    connection.execute(sessions.delete().where(sessions.c.expires_at <= now()))
    connection.execute(
        sessions.insert().values(
            digest=digest_secret(token),
            key_id=caller.key_id,
            csrf_token=secrets.token_urlsafe(32),
            created_at=now(),
            expires_at=now() + LIFETIME,
        )
    )
    return token


def find_session(database: Database, token: str) -> Session | None:
    with database.connect() as connection:
        row = connection.execute(_SESSION_BY_DIGEST, {"digest": digest_secret(token), "now": now()}).first()
    return Session(Caller(*row[:-1]), row.csrf_token) if row else None


def end_session(connection: sa.Connection, token: str) -> None:
    connection.execute(sessions.delete().where(sessions.c.digest == digest_secret(token)))


def tokens_match(expected: str, sent: str) -> bool:
    return bool(expected) and secrets.compare_digest(digest_secret(expected), digest_secret(sent))
