"""A client for an Orthocall server."""

import json
import os
import shutil
import time
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, Literal, NamedTuple, Self, TypeVar, Unpack, cast
from urllib.parse import quote

import httpx
import orjson
from pydantic import TypeAdapter

from orthocall.client.connection import ApiError, Connection
from orthocall.client.review import PlateReview
from orthocall.errors import InputError
from orthocall.formats.readers.options import ReadOptions, as_form
from orthocall.formats.writers import FormatName
from orthocall.schemas.batch import Batch, Options
from orthocall.schemas.change import Changes
from orthocall.schemas.job import Job, JobStatus
from orthocall.schemas.reference import ReferenceVersion
from orthocall.schemas.result import PlateSummary, Result
from orthocall.schemas.review import HistoryItem
from orthocall.schemas.sample import Judgement
from orthocall.schemas.study import Mend, NewMend, SavedSamples, Study

__all__ = ["ApiError", "Client", "Exported"]

_JOB = TypeAdapter(Job)
_AS_IT_COMES = TypeAdapter[Any](Any)
_CHANGES = TypeAdapter(Changes)
_MEND = TypeAdapter(Mend)
_JSON = {"Content-Type": "application/json"}
_Item = TypeVar("_Item")

Progress = Callable[[int], object]
Findable = Literal["samples", "assays", "plates", "jobs", "studies"]


class Exported(NamedTuple):
    """What an exported file has no place to say."""

    held_back: int
    conflicts: int | None
    repeats: int | None
    notes: list[str]


class Client:
    """`url` and `key` default to ORTHOCALL_URL and ORTHOCALL_API_KEY."""

    def __init__(
        self, url: str | None = None, key: str | None = None, *, timeout: float = 300, retries: int = 5
    ) -> None:
        self._connection = Connection(url, key, timeout, retries)
        self.url = self._connection.url

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def score(self, batch: Batch) -> Result:
        """Score a batch, and store nothing."""
        return cast(Result, self._send("POST", "/v1/score", batch))

    def submit(self, batch: Batch, *, idempotency_key: str | None = None, wait: float = 0) -> Job:
        """Store a batch as a job. Give your own `idempotency_key` to be safe across restarts of your program too."""
        return self._submit("/v1/jobs", idempotency_key, wait, _JSON, content=_encode(batch))

    def submit_file(
        self,
        path: str | os.PathLike[str],
        reading: ReadOptions | None = None,
        *,
        options: Options | None = None,
        external_id: str | None = None,
        study: str | None = None,
        metadata: Mapping[str, Any] | None = None,
        idempotency_key: str | None = None,
        wait: float = 0,
        content: bytes | None = None,
        continues: str | None = None,
    ) -> Job:
        """Store an instrument's export, or a file of JSON, as a job. The server reads it.

        With `content`, `path` is only its name. `continues` is the job to replace, made before the file grew.
        """
        # Read once, so that a retry sends the same bytes even if the instrument writes the file again.
        parts = [("file", (Path(path).name, Path(path).read_bytes() if content is None else content))]
        form = _form(
            reading, options=options, metadata=metadata, external_id=external_id, study=study, continues=continues
        )
        return self._submit("/v1/jobs", idempotency_key, wait, {}, files=[*form, *parts])

    def rescore(
        self,
        job_id: str,
        reading: ReadOptions | None = None,
        *,
        options: Options | None = None,
        clear: Sequence[str] = (),
        reason: str | None = None,
        idempotency_key: str | None = None,
        wait: float = 0,
    ) -> Job:
        """Score a job again, as a new one that replaces it. What is not given or named in `clear` stays as it was."""
        form = _form(reading, options=options, reason=reason) + [("clear", (None, name.encode())) for name in clear]
        return self._submit(_path(job_id, "rescore"), idempotency_key, wait, {}, files=form)

    def job(self, job_id: str) -> Job:
        return _JOB.validate_python(self._connection.json("GET", _path(job_id)))

    def jobs(
        self,
        *,
        status: JobStatus | None = None,
        external_id: str | None = None,
        study: str | None = None,
        page_size: int = 100,
    ) -> Iterator[Job]:
        """Every job that matches, newest first, fetched a page at a time."""
        return self._items("/v1/jobs", _JOB, status=status, external_id=external_id, study=study, limit=page_size)

    def find(self, kind: Findable, text: str = "", **filters: object) -> Iterator[dict[str, Any]]:
        """Those whose names contain the text, in any letter case, as their list in the API gives them."""
        return self._items("/v1/totals" if kind == "assays" else f"/v1/{kind}", _AS_IT_COMES, search=text, **filters)

    def wait(self, job_id: str, timeout: float | None = None) -> Job:
        """The job once it is done, failed or cancelled. After `timeout` seconds, raises TimeoutError."""
        started, pause = time.monotonic(), 0.05
        while (job := self.job(job_id))["status"] in ("queued", "running"):
            if timeout is not None and time.monotonic() - started >= timeout:
                raise TimeoutError(f"Job {job_id} is still {job['status']} after {timeout:g} seconds. It carries on.")
            time.sleep(pause)
            pause = min(pause * 1.5, 2)
        return job

    def cancel(self, job_id: str) -> Job:
        return _JOB.validate_python(self._connection.json("POST", _path(job_id, "cancel")))

    def results(self, job_id: str) -> Result:
        return cast(Result, self._connection.json("GET", _path(job_id, "results")))

    def review(self, job_id: str, n: int) -> PlateReview:
        """Load plate `n` of a job, from 0, to change its calls or approve it."""
        return PlateReview(self._send, _path(job_id, "plates", str(n)))

    def plates(self, job_id: str) -> Iterator[PlateSummary]:
        """The job's plates in the order sent, without their wells."""
        return self._items(_path(job_id, "plates"), _AS_IT_COMES, limit=1000)

    def approve(self, job_id: str, versions: Mapping[int, int], *, reason: str | None = None) -> list[PlateSummary]:
        """All of these plates, or none. `versions` gives each one's place in the job, and its version as last seen."""
        return self._decide(_path(job_id, "approve"), versions, reason)

    def reject(self, job_id: str, versions: Mapping[int, int], *, reason: str | None = None) -> list[PlateSummary]:
        return self._decide(_path(job_id, "reject"), versions, reason)

    def load_assays(self, path: str | os.PathLike[str], *, reason: str | None = None) -> dict[str, Any]:
        """Load a table into the registry. Returns how many records were created, updated and unchanged."""
        files = {"file": (Path(path).name, Path(path).read_bytes())}
        return dict(self._connection.json("POST", "/v1/assays", params=_given(reason=reason), files=files))

    def load_samples(self, path: str | os.PathLike[str], *, study: str | None = None) -> SavedSamples:
        """Load a sample sheet, for the whole project or for one study."""
        files = {"file": (Path(path).name, Path(path).read_bytes())}
        return cast(SavedSamples, self._connection.json("POST", "/v1/samples", params=_given(study=study), files=files))

    def delete_sample(self, sample: str, *, study: str | None = None) -> None:
        """Remove its row from a sample sheet. Its wells and calls stay."""
        query = _given(sample=sample, study=study)
        self._connection.request("DELETE", "/v1/sample-sheet", httpx.Response.read, params=query)

    def studies(self) -> Iterator[Study]:
        return self._items("/v1/studies", TypeAdapter(Study))

    def move(self, job_id: str, study: str | None, *, reason: str | None = None) -> Job:
        """Put a job in a study, or with None take it out."""
        return _JOB.validate_python(self._send("PATCH", _path(job_id), {"study": study, "reason": reason}))

    def verdicts(
        self, job_ids: str | Sequence[str] = (), *, study: str | None = None, unreleased: bool = False
    ) -> Judgement:
        """Of some jobs' samples, or of a study's."""
        query = _choose(job_ids, study) | {"unreleased": unreleased}
        return cast(Judgement, self._connection.json("GET", "/v1/verdicts", params=query))

    def mend(self, **mend: Unpack[NewMend]) -> Mend:
        """Rename, exchange or exclude a sample, or accept a finding."""
        return _MEND.validate_python(self._send("POST", "/v1/mends", {"key": str(uuid.uuid4()), **mend}))

    def mends(self, *, job_id: str | None = None, study: str | None = None) -> Iterator[Mend]:
        """Newest first."""
        return self._items("/v1/mends", _MEND, job_id=job_id, study=study)

    def undo_mend(self, mend_id: int, *, reason: str | None = None) -> Mend:
        return _MEND.validate_python(self._send("POST", f"/v1/mends/{mend_id:d}/undo", {"reason": reason}))

    def history(self, job_id: str, plate: int | None = None) -> Iterator[HistoryItem]:
        """Every change to the job, or to one plate, oldest first."""
        return self._items(_path(job_id, "history"), TypeAdapter(HistoryItem), plate=plate)

    def changes(self, cursor: str | None = None, *, page_size: int = 1000) -> Iterator[Changes]:
        """The changes to released calls, a page at a time, ending with an empty one.

        Keep a page's `next_cursor` once you have dealt with its items. After a restore, raises ApiError with 410.
        """
        while True:
            query = _given(cursor=cursor, limit=page_size)
            page = _CHANGES.validate_python(self._connection.json("GET", "/v1/changes", params=query))
            cursor, is_last = page["next_cursor"], not page["items"]
            yield page
            if is_last:
                return

    def references(self, *, assay: str | None = None, instrument: str | None = None) -> Iterator[ReferenceVersion]:
        """The latest version of each."""
        return self._items("/v1/references", TypeAdapter(ReferenceVersion), assay=assay, instrument=instrument)

    def reference_versions(self, reference_id: int) -> Iterator[ReferenceVersion]:
        """Newest first."""
        return self._items(f"/v1/references/{reference_id:d}/versions", TypeAdapter(ReferenceVersion))

    def reset_reference(self, reference_id: int, *, reason: str | None = None) -> ReferenceVersion:
        answer = self._send("POST", f"/v1/references/{reference_id:d}/reset", {"reason": reason})
        return TypeAdapter(ReferenceVersion).validate_python(answer)

    def save_references(
        self, out: IO[bytes], *, assay: str | None = None, instrument: str | None = None, version: int | None = None
    ) -> None:
        """Write the file that `orthocall score --reference` reads."""
        self.download("/v1/references/export", out, _given(assay=assay, instrument=instrument, version=version))

    def export(
        self,
        job_ids: str | Sequence[str],
        format: FormatName,
        out: IO[bytes],
        *,
        study: str | None = None,
        unreleased: bool = False,
        skip_incomplete: bool = False,
        bundle: bool = False,
        progress: Progress | None = None,
    ) -> Exported:
        """Write the calls of some jobs, or with none those of a `study`. `progress` is told the bytes so far."""
        query = {"format": format, "unreleased": unreleased, "skip_incomplete": skip_incomplete, "bundle": bundle}
        headers = self.download("/v1/exports", out, query | _choose(job_ids, study), progress)
        conflicts, repeats = (headers.get(f"Orthocall-{name}") for name in ("Conflicts", "Repeats"))
        return Exported(
            held_back=int(headers.get("Orthocall-Held-Back", 0)),
            conflicts=int(conflicts) if conflicts else None,
            repeats=int(repeats) if repeats else None,
            notes=json.loads(headers.get("Orthocall-Notes", "[]")),
        )

    def save_report(
        self, job_id: str | Sequence[str], out: IO[bytes], progress: Progress | None = None, *, study: str | None = None
    ) -> None:
        """Write the HTML report of a job, of several, or with none that of a `study`."""
        self.download("/v1/reports", out, _choose(job_id, study), progress)

    def save_results(self, job_id: str, out: IO[bytes], progress: Progress | None = None) -> None:
        """Write the job's result to `out` as JSON, without holding it in memory."""
        self.download(_path(job_id, "results"), out, progress=progress)

    def download(
        self, path: str, out: IO[bytes], params: Mapping[str, Any] | None = None, progress: Progress | None = None
    ) -> httpx.Headers:
        """GET any route. `out` gets nothing until the whole answer has come, so a broken transfer leaves no half."""
        with TemporaryFile() as whole:

            def receive(response: httpx.Response) -> None:
                whole.seek(0)
                whole.truncate()
                for chunk in response.iter_bytes():
                    whole.write(chunk)
                    if progress:
                        progress(whole.tell())

            response = self._connection.request("GET", path, receive, params=params)
            whole.seek(0)
            shutil.copyfileobj(whole, out)
        return response.headers

    def _submit(self, path: str, key: str | None, wait: float, headers: Mapping[str, str], **body: Any) -> Job:
        if key and not (key.isascii() and key.isprintable() and key == key.strip()):
            raise InputError("An idempotency key must be printable ASCII, with no space at either end.")
        headers = {**headers, "Idempotency-Key": key or str(uuid.uuid4())}
        return _JOB.validate_python(
            self._connection.json("POST", path, wait=wait, params={"wait": wait}, headers=headers, **body)
        )

    def _decide(self, path: str, versions: Mapping[int, int], reason: str | None) -> list[PlateSummary]:
        plates = [{"n": n, "version": version} for n, version in versions.items()]
        return list(self._send("POST", path, {"plates": plates, "reason": reason})["items"])

    def _items(self, path: str, item: TypeAdapter[_Item], **query: object) -> Iterator[_Item]:
        cursor = None
        while True:
            page = self._connection.json("GET", path, params=_given(**query, cursor=cursor))
            yield from map(item.validate_python, page["items"])
            if not (cursor := page["next_cursor"]):
                return

    def _send(self, method: str, path: str, body: object = None) -> Any:
        return self._connection.json(
            method, path, **({} if body is None else {"content": _encode(body), "headers": _JSON})
        )


def _path(job_id: str, *rest: str) -> str:
    if not job_id.strip("."):
        raise InputError(f"{job_id!r} is not a job's id.")
    return "/".join(["/v1/jobs", quote(job_id, safe=""), *rest])


def _form(reading: ReadOptions | None, **fields: object) -> list[tuple[str, tuple[str | None, bytes]]]:
    """Its parts. Sent as files with no name, they make a multipart form even where there is no file."""
    reading = reading or ReadOptions()
    texts = [(name, value.encode()) for name, values in as_form(reading).items() for value in values]
    texts += [(name, v.encode() if isinstance(v, str) else _encode(v)) for name, v in fields.items() if v]
    plate_map = [] if reading.plate_map is None else [("plate_map", ("plate map", reading.plate_map))]
    return [*((name, (None, text)) for name, text in texts), *plate_map]


def _choose(job_ids: str | Sequence[str], study: str | None) -> dict[str, Any]:
    return {"job": [job_ids] if isinstance(job_ids, str) else list(job_ids), **_given(study=study)}


def _given(**query: object) -> dict[str, Any]:
    return {name: value for name, value in query.items() if value not in (None, "")}


def _encode(value: object) -> bytes:
    """NaN goes as null, which is a failed read."""
    try:
        return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY)
    except TypeError as error:
        raise InputError(f"This cannot be sent as JSON: {error}") from None
