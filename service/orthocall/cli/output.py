"""Where a command's output goes, and in which format."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import typer

from orthocall.errors import InputError
from orthocall.formats.writers import FORMATS

_SUFFIXES = {".html": "html", ".json": "json"} | {about.suffix: name for name, about in FORMATS.items()}
_SUFFIXES |= {".txt": "csv"}


def choose_format(name: str | None, output: Path | None, bundle: bool, extra: Iterable[str] = ()) -> str:
    if name is None:
        matches = [suffix for suffix in _SUFFIXES if output and output.name.lower().endswith(suffix)]
        if output and output.suffix and not matches and not (bundle and output.suffix.lower() == ".zip"):
            raise typer.BadParameter(f"is needed, as none is known by {output.suffix}", param_hint="--format")
        name = _SUFFIXES[max(matches, key=len)] if matches else "csv"
    known = [*FORMATS, "html", "json", *extra]
    if name not in known:
        raise typer.BadParameter(f"choose one of {', '.join(known)}", param_hint="--format")
    if bundle and name not in FORMATS:
        raise typer.BadParameter(f"does not apply to {name}", param_hint="--bundle")
    if output is None and (bundle or name in ("xlsx", "plink", "everything")) and sys.stdout.isatty():
        raise typer.BadParameter("is needed, as this format is not text", param_hint="--output")
    return name


def protect_inputs(output: Path | None, inputs: Iterable[Path | None]) -> None:
    if output is None or (output.exists() and not output.is_file()) or str(output) == "-":
        return
    for path in filter(None, inputs):
        if path == output or (path.exists() and output.exists() and output.samefile(path)):
            raise InputError(f"{output} is named twice, and would be overwritten.")


@contextmanager
def open_output(path: Path | None) -> Iterator[IO[bytes]]:
    """A file appears only once it is whole, so that a failure leaves the earlier one, and no watcher loads half."""
    if path is None or str(path) == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif path.exists() and not path.is_file():
        with path.open("wb") as device:
            yield device
    else:
        path = path.resolve()
        if not path.parent.is_dir():
            raise InputError(f"There is no folder {path.parent}.")
        partial = path.with_name(f".orthocall-{os.getpid()}.part")
        try:
            with partial.open("xb") as file:
                if path.exists():
                    shutil.copymode(path, partial)
                yield file
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
