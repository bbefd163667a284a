"""`orthocall examples`."""

from pathlib import Path
from typing import Annotated

import typer

from orthocall.cli.terminal import Exit, fail, reporting_errors, say


def examples(folder: Annotated[Path, typer.Argument(help="Made if it is not there.")] = Path("tutorial")) -> None:
    """Write the tutorials' files, which are simulated, to a folder."""
    from orthocall.examples import example_files

    files = {folder / name: text.encode() for name, text in example_files().items()}
    with reporting_errors():
        for path, content in files.items():
            if path.exists() and path.read_bytes() != content:
                raise fail(Exit.REFUSED, f"{path} would be overwritten. Name another folder.")
        folder.mkdir(parents=True, exist_ok=True)
        for path, content in files.items():
            path.write_bytes(content)
    say(f"Wrote {len(files)} files of simulated data to {folder}. Its README.txt says what they hold.")
