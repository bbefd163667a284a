"""Taking whole files from a folder to a server, in order, and saying what became of each."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Literal

from orthocall.cli.summary import describe_job, job_notes
from orthocall.cli.terminal import printable
from orthocall.cli.watching.folder import Folder, WholeFile
from orthocall.cli.watching.ledger import Export, Ledger
from orthocall.cli.watching.notices import Notices
from orthocall.client import ApiError, Client
from orthocall.formats.readers.other_files import describe_other_file, describe_suffix
from orthocall.schemas.job import Job
from orthocall.schemas.validation import MAX_BODY_BYTES

ABOUT_THE_FILE = (400, 413, 422)
# One file can bring these about, by being more than a server or its proxy can bear.
PERHAPS_THE_FILE = (None, 500, 502, 503, 504)
TRIES_BEFORE_SETTING_ASIDE = 5
LONGEST_ASIDE_SECONDS = 3600
LONGEST_PAUSE_SECONDS = 15
OUTAGE_NOTICE = "Not sending"
OUTAGE_NOTICE_SECONDS = 300
# The folder is looked at this often while a backlog is sent.
SENDING_SECONDS = 5
RESTORE_CHECK_SECONDS = 60

Submit = Callable[[str, bytes, str, str | None], Job]
"""Takes a file's name, its bytes, an idempotency key and the job that it continues."""


@dataclass
class Watcher:
    folder: Folder
    ledger: Ledger
    notices: Notices
    client: Client
    submit: Submit
    has_refusals: bool = False
    has_failures: bool = False
    unreadable: set[str] = field(default_factory=set)
    outage_began: float | None = None
    _next_try: float = 0
    _next_restore_check: float = 0
    _has_forgotten: bool = False
    _failed_tries: Counter[str] = field(default_factory=Counter)
    _set_aside_until: dict[str, float] = field(default_factory=dict)

    def is_busy(self) -> bool:
        """Whether there is more to do with the files that are there now, but for those that are stuck."""
        queued = [*self.ledger.exports("waiting"), *self.ledger.exports("sent")]
        is_sending = self.outage_began is None and any(one.digest not in self._set_aside_until for one in queued)
        return is_sending or self._has_forgotten or bool(self.folder.unsettled.keys() - self.unreadable)

    def collect(self) -> None:
        self._has_forgotten = False
        was_away, self.unreadable = "" in self.unreadable, set()
        try:
            for file in self.folder.whole_files(self.ledger.stamps, self._complain):
                self._take(file)
        except OSError as error:
            self._complain("", error)
        if was_away and "" not in self.unreadable:
            self.notices.tell(str(self.folder.path), "can be read again.")

    def deliver(self) -> None:
        started = time.monotonic()
        if started < self._next_try:
            return
        try:
            if started >= self._next_restore_check or self.ledger.exports("waiting"):
                self._find_lost_jobs()
                self._next_restore_check = started + RESTORE_CHECK_SECONDS
            if self._has_forgotten:  # The next look finds them.
                return
            for export in self.ledger.exports("waiting"):
                is_set_aside = started < self._set_aside_until.get(export.digest, 0)
                if time.monotonic() - started < SENDING_SECONDS and not is_set_aside:
                    self._send(export)
            for export in self.ledger.exports("sent"):
                if not self._report(export):
                    break
        except (ApiError, OSError) as error:
            self._note_outage(str(error))
        else:
            if self.outage_began is not None:
                self.outage_began = None
                self.notices.tell(OUTAGE_NOTICE, "That is over. Files are being sent again.")
                self.notices.withdraw(OUTAGE_NOTICE)

    def _find_lost_jobs(self) -> None:
        """A server that was restored from a backup lacks the latest."""
        while (export := self.ledger.last_ended()) and self._find_job(export) == "lost":
            pass

    def _find_job(self, export: Export) -> Job | Literal["deleted", "lost"]:
        try:
            return self.client.job(export.job_id)
        except ApiError as error:
            if error.status != 404:
                raise
            if "There is no job" not in str(error):
                return "deleted"
        self.ledger.forget(export)
        self._has_forgotten = True
        self.notices.tell(export.name, f"will be sent again, if it is still here. The server has lost {export.job_id}.")
        return "lost"

    def _complain(self, name: str, error: OSError) -> None:
        self.unreadable.add(name)
        self.notices.tell(name or str(self.folder.path), f"cannot be read, and will be tried again: {error.strerror}.")

    def _take(self, file: WholeFile) -> None:
        # Instruments leave run files, pictures and empty files beside their exports. None is worth a notice.
        other = describe_suffix(PurePosixPath(file.name).suffix) or describe_other_file(file.data)
        if other or not file.data:
            self.ledger.pass_over(file)
            self.notices.tell(file.name, f"passed over. {other or 'It is empty.'}")
        elif len(file.data) > MAX_BODY_BYTES:
            self.ledger.pass_over(file)
            self._refuse(file.name, f"It is larger than {MAX_BODY_BYTES >> 20} MB. Export it in parts.")
        elif (first := self.ledger.add(file)) not in (None, file.name):
            self.notices.tell(file.name, f"passed over. It is the same as {first}.")

    def _send(self, export: Export) -> None:
        if (data := self.ledger.data(export)) is None:
            return
        # The key is the content's, so the server knows a repeat even if the answer or the ledger was lost.
        key, continues = f"watch-{export.digest}", self.ledger.job_of_beginning(export, data)
        try:
            job = self.submit(printable(export.name), data, key, continues)
        except ApiError as error:
            self._judge_error(export, error)
        else:
            self.ledger.mark(export, "sent", job["id"])
            self.notices.tell(export.name, f"sent as job {job['id']}{f', in place of {continues}' * bool(continues)}.")
            self.notices.withdraw(export.name)

    def _judge_error(self, export: Export, error: ApiError) -> None:
        """Raises it again unless later files may go ahead."""
        if any(fault.get("field") == "Idempotency-Key" for fault in error.faults):
            self.ledger.mark(export, "ended")
            self.notices.tell(export.name, "passed over. The server has it already, by another name or options.")
        elif error.status in ABOUT_THE_FILE:
            reason = str(error).removeprefix(f"{PurePosixPath(export.name).name}: ")
            self._refuse(export.name, reason, *(one["message"] for one in error.faults[1:]))
            self.ledger.mark(export, "refused")
        elif error.status in PERHAPS_THE_FILE:
            next(self.client.jobs(page_size=1), None)  # This raises if the server is in trouble with everything.
            self._failed_tries[export.digest] += 1
            if (tries := self._failed_tries[export.digest]) < TRIES_BEFORE_SETTING_ASIDE:
                raise error
            self._set_aside_until[export.digest] = time.monotonic() + min(2**tries, LONGEST_ASIDE_SECONDS)
            self._announce(export.name, f"is not sent yet, and will be tried again. {error}")
        elif error.status != 409:  # That is when the job that it continues has not ended.
            raise error

    def _report(self, export: Export) -> bool:
        """Returns whether its job has ended."""
        if isinstance(job := self._find_job(export), str):
            if job == "deleted":
                self.notices.tell(export.name, f"its job, {export.job_id}, was deleted.")
        else:
            if job["finished_at"] is None:
                return False
            if job["status"] == "failed":
                self.has_failures = True
                self._announce(export.name, describe_job(job), "To try again, drop it on the dashboard.")
            else:
                self.notices.tell(export.name, describe_job(job))
            for note in job_notes(job):
                self.notices.tell(export.name, f"note: {note}")
        self.ledger.mark(export, "ended")
        return True

    def _refuse(self, name: str, reason: str, *more: str) -> None:
        self.has_refusals = True
        self._announce(name, f"refused. {reason}", *more, "Nothing was stored. Export it again, and it will be sent.")

    def _announce(self, name: str, message: str, *more: str) -> None:
        self.notices.tell(name, message)
        self.notices.post(name, f"Orthocall, {time.strftime('%Y-%m-%d %H:%M')}", f"{name}: {message}", *more)

    def _note_outage(self, reason: str) -> None:
        now = time.monotonic()
        self.outage_began = self.outage_began or now
        self._next_try = now + min(now - self.outage_began, LONGEST_PAUSE_SECONDS)
        message = f"{reason.rstrip('.')}. Files are kept, and will be sent."
        (self._announce if now - self.outage_began >= OUTAGE_NOTICE_SECONDS else self.notices.tell)(
            OUTAGE_NOTICE, message
        )
