"""The way to a server, for the commands that talk to one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from orthocall.cli import options
from orthocall.cli.terminal import Exit, fail, progress, reporting_errors

if TYPE_CHECKING:
    from orthocall.client import Client


@contextmanager
def connected(server: options.Server) -> Iterator["Client"]:
    from orthocall.client import Client

    with reporting_errors(), reporting_refusals(), Client(server.url, retries=server.retries) as client:
        yield client


@contextmanager
def reporting_refusals(subject: Path | None = None) -> Iterator[None]:
    from orthocall.client import ApiError

    try:
        yield
    except ApiError as error:
        message = f"{subject}: {error}" if subject else str(error)
        raise fail(Exit.TRY_LATER if error.may_pass else Exit.REFUSED, message, error.faults) from None
    except TimeoutError as error:
        raise fail(Exit.TRY_LATER, str(error)) from None


def load_sheet(client: "Client", sheet: Path, study: str | None, quiet: bool = False) -> str:
    with reporting_refusals(sheet), progress(f"Loading {sheet}", not quiet):
        saved = client.load_samples(sheet, study=study)
    return f"{sheet}: {', '.join(f'{count:,} {fate}' for fate, count in saved.items())}."
