from datetime import date, datetime
from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from orthocall.schemas.batch import Alleles
from orthocall.schemas.result import PlateSummary, Review, Status, WellResult

CellState = Literal["called", "not_released", "absent", "no_call", "conflict"]
_Place = Annotated[int, Field(description="The plate's place in its job, from 0.")]
_Date = Annotated[datetime, Field(description="The plate's `read_at`, or else when it was submitted.")]


class ListedPlate(PlateSummary):
    """A plate without its wells."""

    job_id: str
    n: _Place
    date: _Date
    well_count: int


class CallOrigin(TypedDict):
    job_id: str
    n: _Place
    plate_id: str
    assay: str
    assay_made_up: Annotated[bool, Field(description="The file named no assay, so the name means nothing elsewhere.")]
    read: int | None
    instrument: str | None
    date: _Date
    ploidy: int
    plate_status: Status
    review: Review
    current_read: bool
    released: Annotated[bool, Field(description="Only a released call is fit to use.")]


class ListedCall(WellResult, CallOrigin):
    """A well with its final call, and the plate that it is on."""


class MatrixColumn(TypedDict):
    name: Annotated[str, Field(description="The assay's, with a suffix where two columns would share it.")]
    assay: str
    alleles: Alleles | None


class MatrixCell(TypedDict):
    state: CellState
    dosage: Annotated[int | None, Field(description="Copies of the column's Y allele.")]
    call: str | None
    genotype: str | None
    confidence: Annotated[float | None, Field(description="Of the surest well; null for a manual call.")]
    ploidy: int
    wells: Annotated[int, Field(description="How many were merged.")]


class MatrixRow(TypedDict):
    sample: str
    cells: Annotated[dict[str, MatrixCell], Field(description="By column name. An untested assay has no cell.")]


class Matrix(TypedDict):
    columns: Annotated[list[MatrixColumn], Field(description="Those of this page.")]
    items: list[MatrixRow]
    next_cursor: str | None


class Figures(TypedDict):
    """Of the current reads, as first scored."""

    plates: int
    sample_wells: int
    call_rate: Annotated[float | None, Field(description="The share of sample wells that were called.")]
    review_rate: Annotated[float, Field(description="The share of plates with the status `review`.")]
    fail_rate: float
    drift: Annotated[float | None, Field(description="The mean, over the plates that had an assay memory.")]


class Series(TypedDict):
    assay: Annotated[str | None, Field(description="Null for all assays together.")]
    instrument: Annotated[str | None, Field(description="Null for all instruments together.")]


class Total(Series, Figures):
    pass


class TrendPoint(Figures):
    period: Annotated[date, Field(description="Its first day. A week starts on Monday.")]


class Trend(Series):
    points: Annotated[list[TrendPoint], Field(description="Oldest first. A period with no plates has no point.")]
