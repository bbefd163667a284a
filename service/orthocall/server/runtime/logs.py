"""One JSON object a line, on standard error.

No key, secret or genotype may reach a log. So our own lines hold only ids and counts, and an exception is logged by
its type and its frames: its text may quote a row, a URL or a well.
"""

import logging
import sys
import threading
import traceback
from collections.abc import Iterator
from contextvars import ContextVar
from datetime import UTC, datetime

import orjson

# How the note starts in which an exception carries its frames out of a child process.
FRAMES_NOTE = "In a child process:\n"
request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
logger = logging.getLogger(__name__)


class JsonFormatter(logging.Formatter):
    """Add fields to a line with `extra={"facts": {...}}`."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "logger": record.name,
            # Libraries put SQL parameters and other values on the lines after the first.
            "message": record.getMessage().partition("\n")[0].encode(errors="replace").decode(),
            **getattr(record, "facts", {}),
        }
        if current := request_id.get():
            line["request_id"] = current
        if record.exc_info and record.exc_info[1]:
            line["errors"] = list(_describe_chain(record.exc_info[1], set()))
        return orjson.dumps(line, option=orjson.OPT_UTC_Z).decode()


def _describe_chain(error: BaseException, seen: set[int]) -> Iterator[dict[str, object]]:
    """The error, and then what led to it."""
    if id(error) in seen:
        return
    seen.add(id(error))
    frames = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in traceback.extract_tb(error.__traceback__)]
    frames += [note for note in getattr(error, "__notes__", ()) if note.startswith(FRAMES_NOTE)]
    codes = {name: code for name in ("errno", "sqlstate", "sqlite_errorname") if (code := getattr(error, name, None))}
    yield {"type": f"{type(error).__module__}.{type(error).__qualname__}", **codes, "frames": frames}
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    for cause in filter(None, (*members, error.__cause__ or error.__context__)):
        yield from _describe_chain(cause, seen)


def configure_logs(level: str) -> None:
    """The level is for our own lines. Other libraries are heard only from `warning` up: below it they log URLs."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.getLogger("orthocall").setLevel(level.upper())
    logging.getLogger("dbos").handlers = [logging.NullHandler()]  # If it has none, it adds one for plain text.
    logging.getLogger("dbos").propagate = True
    logging.captureWarnings(True)
    sys.excepthook = lambda _kind, error, _traceback: logger.critical("The process failed", exc_info=error)
    threading.excepthook = lambda failure: logger.error("A thread failed", exc_info=failure.exc_value)
