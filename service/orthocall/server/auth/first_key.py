"""The admin key that a server starts with."""

import logging
import sys
from pathlib import Path

import sqlalchemy as sa
from pydantic import SecretStr

from orthocall.server.auth.keys import (
    DEFAULT_PROJECT,
    LIVE_CALLERS,
    create_key,
    digest_secret,
    ensure_project,
    revoke_keys,
)
from orthocall.server.auth.tables import keys
from orthocall.server.db.columns import now
from orthocall.server.db.database import Database, take_lock, upsert

SETTING = "ORTHOCALL_API_KEY"
KEY_FILE = "admin-key.txt"
# As `revoked_by`, it marks a key that ended only because the setting changed. No key's name is empty.
SETTING_CHANGED = ""
_SHORTEST_SAFE_KEY = 20
logger = logging.getLogger(__name__)


def settle_first_key(database: Database, configured: SecretStr | None, data_dir: Path) -> None:
    """Put the setting's key in force and end its earlier values. With no setting and no admin key, make one."""
    digest = digest_secret(configured.get_secret_value()) if configured else None
    with database.writing() as connection:
        take_lock(connection, "first key")
        project_id = ensure_project(connection, DEFAULT_PROJECT)
        revoke_keys(connection, keys.c.prefix.is_(None) & (keys.c.digest != digest), SETTING_CHANGED)
        if configured:
            _admit(connection, project_id, configured.get_secret_value())
        elif not connection.execute(LIVE_CALLERS.where(keys.c.role == "admin"), {"now": now()}).first():
            made = create_key(connection, project_id, "admin", "admin", by="first start")
            if not _hand_over(made["key"], data_dir.expanduser() / KEY_FILE):
                revoke_keys(connection, keys.c.id == made["id"], "first start")


def _hand_over(secret: str, path: Path) -> bool:
    """Never to a log: logs are collected and kept, and so is standard error unless it is a terminal."""
    if sys.stderr.isatty():
        print(f"\nYour admin key, shown only this once:\n\n    export {SETTING}={secret}\n", file=sys.stderr)
        return True
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        path.touch(mode=0o600, exist_ok=False)
        path.write_text(f"{secret}\n")
    except OSError:
        logger.warning("No admin key could be written to %s. Set %s, or run `orthocall keys create`.", path, SETTING)
        return False
    logger.warning("Your admin key is in %s. Delete that file once you have the key.", path)
    return True


def _admit(connection: sa.Connection, project_id: int, secret: str) -> None:
    # The setting is also the client's, so it may hold a key that we issued. That keeps its own role and project.
    this_key = keys.c.digest == digest_secret(secret)
    insert = upsert(connection, keys).values(
        project_id=project_id,
        name=SETTING,
        role="admin",
        digest=digest_secret(secret),
        created_at=now(),
        created_by="the operator",
    )
    connection.execute(insert.on_conflict_do_nothing())
    restore = keys.update().where(this_key, keys.c.revoked_by == SETTING_CHANGED)
    connection.execute(restore.values(revoked_at=None, revoked_by=None))
    if not connection.execute(LIVE_CALLERS.where(this_key), {"now": now()}).first():
        logger.warning("%s has been revoked or has expired, and stays so. Set another.", SETTING)
    elif len(secret) < _SHORTEST_SAFE_KEY:
        logger.warning("%s is short enough to guess. Use %d random characters or more.", SETTING, _SHORTEST_SAFE_KEY)
