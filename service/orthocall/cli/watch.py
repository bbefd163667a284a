"""`orthocall watch`."""

import hashlib
import os
import time
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from orthocall.cli import options
from orthocall.cli.connecting import connected
from orthocall.cli.terminal import Exit, fail
from orthocall.version import VERSION

if TYPE_CHECKING:
    from orthocall.cli.watching.watcher import Watcher
    from orthocall.client import Client

Patterns = list[str] | None


def watch(
    folder: Annotated[Path, typer.Argument(help="Where the instrument saves its exports, subfolders included.")],
    study: options.JobsStudy = None,
    pattern: Annotated[Patterns, typer.Option(help="Only files so named, as '*Allelic*.csv'. Repeatable.")] = None,
    ignore: Annotated[Patterns, typer.Option(help="Leave files and subfolders so named. Repeatable.")] = None,
    since: Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], help="Leave older files.")] = None,
    settle: Annotated[float, typer.Option(min=0, help="Seconds that a file must lie still, to count as whole.")] = 10,
    once: Annotated[bool, typer.Option("--once", help="Send what is there now, and stop.")] = False,
    data_dir: Annotated[
        Path | None, typer.Option(envvar="ORTHOCALL_DATA_DIR", help="Where to keep the record of what was sent.")
    ] = None,
    url: options.Url = None,
    *,
    reading: options.Reading,
    scoring: options.ServerScoring,
) -> None:
    """Send each export that appears in a folder to a server, once it is whole, and only once."""
    import sqlite3

    from platformdirs import user_data_path

    from orthocall.cli.watching.folder import Folder
    from orthocall.cli.watching.ledger import Ledger
    from orthocall.cli.watching.notices import Notices
    from orthocall.cli.watching.watcher import OUTAGE_NOTICE, Watcher
    from orthocall.schemas.job import Job

    folder, records = (
        folder.absolute(),
        (data_dir or user_data_path("orthocall", appauthor=False)).absolute() / "watched",
    )
    with connected(options.Server(url, retries=0)) as client:

        def submit(name: str, data: bytes, key: str, continues: str | None) -> Job:
            # The plate map is read each time, as the operator may have saved another.
            return client.submit_file(
                name,
                reading.load(),
                options=scoring.given(),
                study=study,
                content=data,
                idempotency_key=key,
                continues=continues,
            )

        settings = _digest(VERSION, study, reading.load(), scoring)
        record = records / f"{_digest(os.path.normcase(folder), client.url)}.sqlite"
        if not (folder.is_dir() or record.exists()):  # One that has been watched before is a share that is away.
            raise fail(Exit.REFUSED, f"{folder} is not a folder.")
        _check_key(client)
        own_files = [record, *([reading.plate_map.absolute()] if reading.plate_map else [])]
        own_names = [file.relative_to(folder).as_posix() for file in own_files if file.is_relative_to(folder)]
        files = Folder(folder, settle, pattern or (), ignore or (), since.timestamp() if since else None, own_names)
        notices = Notices(folder)
        try:
            with closing(Ledger(record, settings)) as ledger:
                notices.tell(str(folder), f"watching, for {client.url}. The record of what was sent is {record}")
                notices.withdraw(OUTAGE_NOTICE)
                _run(Watcher(files, ledger, notices, client, submit), once)
        except sqlite3.Error as error:
            raise fail(Exit.REFUSED, f"The record {record} cannot be used: {error}.") from None


def _digest(*facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]


def _check_key(client: "Client") -> None:
    """A wrong key or address is better found while a person is there. A server that is away is waited for."""
    from orthocall.client import ApiError

    try:
        next(client.jobs(page_size=1), None)
    except ApiError as error:
        if not error.may_pass:
            raise


def _run(watcher: "Watcher", once: bool) -> None:
    while True:
        started = time.monotonic()
        watcher.collect()
        looking = time.monotonic() - started
        watcher.deliver()
        if once and not watcher.is_busy():
            break
        # A large folder on a slow share is looked at less often.
        time.sleep(max(min(watcher.folder.settle_seconds / 2, 1), min(10 * looking, 30), 0.02))
    if watcher.unreadable or watcher.outage_began or watcher.ledger.exports("waiting"):
        raise typer.Exit(Exit.TRY_LATER)
    if watcher.has_refusals or watcher.has_failures:
        raise typer.Exit(Exit.REFUSED if watcher.has_refusals else Exit.JOB_FAILED)
