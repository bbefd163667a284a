"""What a command says on stderr, and how it exits."""

import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path

import typer

from orthocall.errors import Fault, InputError

SLOW_SECONDS = 1


class Exit(IntEnum):
    """2 is a mistake in the command line itself."""

    REFUSED = 1
    NOT_ALL_PASSED = 3
    TRY_LATER = 4
    JOB_FAILED = 5


def printable(text: str) -> str:
    """A name from a file must not move the cursor or start a line."""
    return text if text.isprintable() else "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def cell(value: object) -> str:
    """For columns that are separated by tabs."""
    if isinstance(value, list):
        return ", ".join(map(cell, value))
    return "" if value is None else str(value).lower() if isinstance(value, bool) else printable(str(value))


def print_rows(rows: Iterable[Iterable[object]]) -> None:
    """In UTF-8, whatever the console's encoding."""
    typer.echo("".join("\t".join(map(cell, row)) + "\n" for row in rows).encode(), nl=False)


def print_table(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> None:
    print_rows([columns, *(map(row.get, columns) for row in rows)])


def say(*lines: str) -> None:
    for line in lines:
        print(printable(line), file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def fail(code: Exit, message: str, faults: Iterable[Fault] = ()) -> typer.Exit:
    say(f"error: {message}")
    say(*(f"  {fault['message']}" for fault in faults if fault["message"] not in message))
    return typer.Exit(code)


@contextmanager
def reporting_errors(subject: object = None) -> Iterator[None]:
    """Bad input and unreadable files end the command with a message, not a traceback."""
    try:
        yield
    except InputError as error:
        message = str(error).removeprefix(f"{Path(str(subject)).name}: ")
        raise fail(Exit.REFUSED, f"{subject}: {message}" if subject else message, error.faults) from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise fail(Exit.REFUSED, f"{error.filename or subject or 'output'}: {error.strerror or error}") from None


@contextmanager
def progress(text: str = "", wanted: bool = True) -> Iterator[Callable[[str], None]]:
    """A spinner, on a terminal only, and once the work has proved slow. It yields the function that sets its text."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn

    columns = SpinnerColumn(), TextColumn("{task.description}", markup=False), TimeElapsedColumn()
    display = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    task, delay = display.add_task(printable(text)), threading.Timer(SLOW_SECONDS, display.start)
    delay.start()
    try:
        yield lambda text: display.update(task, description=printable(text))
    finally:
        delay.cancel()
        delay.join()
        if display.live.is_started:
            display.stop()
