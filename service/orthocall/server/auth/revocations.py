"""Remembering revoked keys outside the database, so that restoring a backup does not bring them back.

Each is an empty file, in the data folder and in the user's own, since a backup is often restored to a new data folder.
"""

import logging
from contextlib import suppress
from pathlib import Path

import sqlalchemy as sa
from platformdirs import user_state_path

from orthocall.server.auth.first_key import SETTING_CHANGED
from orthocall.server.auth.keys import digest_secret, revoke_keys
from orthocall.server.auth.tables import keys, projects
from orthocall.server.db.database import Database
from orthocall.server.settings import Settings

FOLDER = "revoked-keys"
SHARE_SECONDS = 10
logger = logging.getLogger(__name__)

_KEYS = sa.select(*keys.c["id", "digest", "revoked_by"], projects.c.created_at).join_from(keys, projects)


def share_revocations(database: Database, settings: Settings) -> None:
    """Note the keys that the database has revoked, and revoke those that were noted."""
    folders = [
        home / FOLDER for home in (settings.data_dir.expanduser(), user_state_path("orthocall", appauthor=False))
    ]
    with database.connect() as connection:
        # The project's date tells a restored database from another that was given the same ORTHOCALL_API_KEY.
        known = {digest_secret(f"{key.digest} {key.created_at.timestamp()}"): key for key in connection.execute(_KEYS)}
    revoked = {name for name, key in known.items() if key.revoked_by not in (None, SETTING_CHANGED)}
    noted = {name for folder in folders for name in _note(folder, revoked)}
    if revived := [key.id for name, key in known.items() if name in noted and key.revoked_by is None]:
        with database.writing() as connection:
            revoke_keys(connection, keys.c.id.in_(revived), "Orthocall, again after a restore")
        logger.warning("The database was restored. Keys that had been revoked since are revoked again: %s", revived)


def _note(folder: Path, names: set[str]) -> set[str]:
    """Returns the names that were there already. Either folder may be read-only."""
    noted: set[str] = set()
    with suppress(OSError):
        noted.update(file.name for file in folder.glob("*"))
        for name in names - noted:
            folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            folder.mkdir(exist_ok=True)
            (folder / name).touch()
    return noted
