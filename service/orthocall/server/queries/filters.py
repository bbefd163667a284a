"""What a list can be narrowed by. Each field is also a query parameter."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Annotated, Literal

from fastapi import Query

from orthocall.schemas.job import JobStatus
from orthocall.schemas.result import Review, Status

Grouping = Literal["assay", "instrument"]
Interval = Literal["day", "week", "month"]

_Exact = Annotated[str | None, Query(min_length=1)]
_Since = Annotated[datetime | None, Query(description="From this date or time on. UTC unless it names a zone.")]
_Until = Annotated[datetime | None, Query(description="Before this date or time.")]


@dataclass(frozen=True)
class JobFilter:
    search: Annotated[
        str,
        Query(max_length=200, description="A part of its own name, or its file's, study's, a plate's or an assay's."),
    ] = ""
    status: JobStatus | None = None
    external_id: str | None = None
    study: _Exact = None
    metadata: Annotated[
        list[str] | None,
        Query(max_length=10, description="`NAME:VALUE` in the metadata of the job, a plate or a well. Repeatable."),
    ] = None
    sample: _Exact = None
    assay: _Exact = None
    plate_id: _Exact = None
    instrument: _Exact = None
    since: _Since = None
    until: _Until = None


@dataclass(frozen=True)
class PlateFilter:
    search: Annotated[str, Query(max_length=200, description="A part of the plate's name or its assay's.")] = ""
    job_id: str | None = None
    sample: _Exact = None
    assay: _Exact = None
    plate_id: _Exact = None
    instrument: _Exact = None
    status: Annotated[Status | None, Query(description="The plate's.")] = None
    review: Review | None = None
    released: bool | None = None
    current_read: bool | None = None
    since: _Since = None
    until: _Until = None


@dataclass(frozen=True)
class TrendFilter:
    assay: _Exact = None
    instrument: _Exact = None
    by: Annotated[Grouping | None, Query(description="Give a series for each of these.")] = None
    interval: Interval = "day"
    since: Annotated[date | None, Query(description="From this day on, in UTC.")] = None
    until: Annotated[date | None, Query(description="Before this day.")] = None
    search: Annotated[str, Query(max_length=200, description="With `by`: a part of the series' name.")] = ""
