"""Whether a program is still at work on a file."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

LOCK_ENDINGS = (".lock", ".lck")


def is_being_written(path: Path) -> bool:
    return any(Path(f"{path}{ending}").exists() for ending in LOCK_ENDINGS) or _is_open_to_write(path)


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _GENERIC_READ, _FILE_SHARE_READ, _OPEN_EXISTING, _ERROR_SHARING_VIOLATION = 0x80000000, 1, 3, 32
    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel.CreateFileW.restype = wintypes.HANDLE

    def _is_open_to_write(path: Path) -> bool:
        """Windows will not open a file for readers alone while any program, on any PC, can write to it."""
        handle = _kernel.CreateFileW(str(path), _GENERIC_READ, _FILE_SHARE_READ, None, _OPEN_EXISTING, 0, None)
        if handle == wintypes.HANDLE(-1).value:
            return ctypes.get_last_error() == _ERROR_SHARING_VIOLATION
        _kernel.CloseHandle(wintypes.HANDLE(handle))
        return False

else:

    def _is_open_to_write(path: Path) -> bool:
        """Linux shows the files of this machine's programs, where they are the same user's."""
        target = str(path.resolve())
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError), os.scandir(process / "fd") as links:
                for link in links:
                    with suppress(OSError):
                        if os.readlink(link) == target and os.lstat(link).st_mode & stat.S_IWUSR:  # noqa: PTH115
                            return True
        return False
