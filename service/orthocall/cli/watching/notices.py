"""Telling the operator: on the terminal, and in the folder, since nobody reads a service's terminal."""

import time
from contextlib import suppress
from pathlib import Path

from orthocall.cli.terminal import say

NOTICE_ENDING = ".orthocall-problem.txt"


class Notices:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._said: dict[str, str] = {}

    def tell(self, subject: str, message: str) -> None:
        """Said once, however often it is found to be so."""
        if self._said.get(subject) != message:
            self._said[subject] = message
            say(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {subject}: {message}")

    def post(self, name: str, *lines: str) -> None:
        """Leave a text file beside the one of this name. On a read-only share there is only the terminal."""
        notice = self._folder / f"{name}{NOTICE_ENDING}"
        with suppress(OSError):
            notice.unlink(missing_ok=True)  # Never written through a link that has taken its place.
            with notice.open("x", encoding="utf-8", errors="replace") as file:
                file.writelines(f"{line}\n" for line in lines)

    def withdraw(self, name: str) -> None:
        with suppress(OSError):
            (self._folder / f"{name}{NOTICE_ENDING}").unlink()
