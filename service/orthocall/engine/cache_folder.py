"""Somewhere to keep compiled code, where neither the installation nor the user's home can be written to."""

import atexit
import os
import shutil
import stat
import sys
import tempfile
from contextlib import suppress
from pathlib import Path


def private_cache_folder(ready_made: str) -> str | None:
    """A temporary folder that no other user can write to, since what it holds is run. None if there can be none.

    It starts as a copy of `ready_made`, a cache that can only be read, if that is named.
    """
    try:
        fresh = tempfile.mkdtemp(prefix="orthocall-engine-")
    except OSError:
        return None
    atexit.register(shutil.rmtree, fresh, ignore_errors=True)
    if sys.platform == "win32":
        return fresh
    lasting = Path(fresh).with_name(f"orthocall-engine-of-{os.geteuid()}")
    if not _is_private(lasting):
        for file in Path(ready_made).glob("*/*.nb[ic]") if ready_made else ():
            with suppress(OSError):
                Path(fresh, file.parent.name).mkdir(exist_ok=True)
                shutil.copyfile(file, Path(fresh, file.parent.name, file.name))
        with suppress(OSError):  # The name is taken: by another of our processes just now, or by another user.
            Path(fresh).rename(lasting)
    return str(lasting) if _is_private(lasting) else fresh


def _is_private(folder: Path) -> bool:
    with suppress(OSError):
        status = folder.lstat()
        return stat.S_ISDIR(status.st_mode) and status.st_uid == os.geteuid() and not status.st_mode & 0o077
    return False
