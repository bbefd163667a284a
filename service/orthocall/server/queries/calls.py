"""Lists of calls: plate by plate, and in the order sent within a plate."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

import sqlalchemy as sa
from pydantic import TypeAdapter

from orthocall.schemas.release import flatten_well, is_well_released
from orthocall.schemas.result import PlateSummary, WellResult
from orthocall.server.db.paging import DatePlace, Number, NumberPlace, Page, PageRequest, cut_page, read_cursor
from orthocall.server.queries.entries import DateOrder, EntryPlace, find_entries
from orthocall.server.queries.filters import PlateFilter
from orthocall.server.queries.samples import of_sample
from orthocall.server.queries.schemas import CallOrigin, ListedCall
from orthocall.server.store.results import PlatePart, load_plate_parts
from orthocall.server.store.tables.entries import entries, wells

_BY_DATE = TypeAdapter(tuple[DatePlace, Number])
_IN_JOB = TypeAdapter(tuple[NumberPlace, Number])
_SIZES = sa.select(*entries.c["id", "run", "well_count"]).where(entries.c.id.in_(sa.bindparam("ids", expanding=True)))


class _Found(NamedTuple):
    place: EntryPlace
    position: int
    call: ListedCall


def list_calls(
    connection: sa.Connection,
    project_id: int,
    filters: PlateFilter,
    paging: PageRequest,
    order: DateOrder = "newest",
    unreleased: bool = False,
) -> Page[ListedCall]:
    shape: TypeAdapter[Any] = _BY_DATE if filters.job_id is None else _IN_JOB
    last, last_position = read_cursor(paging, shape) or (None, -1)
    # Start just before the entry in which the last page ended, so that it too is checked against the filters.
    backwards = filters.job_id is None and order == "newest"
    after = last and (last[0], last[1] + (1 if backwards else -1))
    count = paging.limit + 1
    places = find_entries(connection, project_id, filters, order, after, count + 1)
    ids = [entry for _, entry in places]
    starts = dict.fromkeys(ids, 0) | ({last[1]: last_position + 1} if last else {})
    if filters.sample is None:
        parts = _first_wells(connection, ids, starts, count)
    else:
        parts = load_plate_parts(connection, *of_sample(project_id, filters.sample), wells.c.entry_id.in_(ids))
    found = list(islice(_in_order(places, parts, starts, unreleased), count))
    page, next_cursor = cut_page(found, paging, lambda one: (one.place, one.position))
    return {"items": [one.call for one in page], "next_cursor": next_cursor}


def load_calls(
    connection: sa.Connection, project_id: int, sample: str, places: Sequence[tuple[int, int]]
) -> list[ListedCall]:
    """Some of a sample's wells, by entry and position, released or not."""
    among = wells.c.entry_id.in_({entry for entry, _ in places})
    calls = {
        (entry, position): _listed(_origin(part), part.plate, well, unreleased=True)
        for entry, part in load_plate_parts(connection, *of_sample(project_id, sample), among).items()
        for position, well in zip(part.positions, part.plate["wells"], strict=True)
    }
    return [calls[place] for place in places]


def _first_wells(
    connection: sa.Connection, ids: Sequence[int], starts: Mapping[int, int], count: int
) -> dict[int, PlatePart]:
    sizes = {entry: (run, size) for entry, run, size in connection.execute(_SIZES, {"ids": ids})}
    spans: dict[tuple[int, int, int], list[int]] = {}  # Whole entries of one size share a query.
    for entry in ids:
        run, size = sizes[entry]
        start, stop = starts[entry], min(size, starts[entry] + count)
        if start < stop:
            spans.setdefault((run, start, stop), []).append(entry)
            count -= stop - start
    parts: dict[int, PlatePart] = {}
    for (run, start, stop), group in spans.items():
        span = wells.c.run == run, wells.c.position.between(start, stop - 1)
        parts |= load_plate_parts(connection, wells.c.entry_id.in_(group), *span)
    return parts


def _in_order(
    places: Sequence[EntryPlace], parts: Mapping[int, PlatePart], starts: Mapping[int, int], unreleased: bool
) -> Iterator[_Found]:
    for place in places:
        if part := parts.get(place[1]):
            origin = _origin(part)
            for position, well in zip(part.positions, part.plate["wells"], strict=True):
                if position >= starts[place[1]]:
                    yield _Found(place, position, _listed(origin, part.plate, well, unreleased))


def _listed(origin: CallOrigin, plate: PlateSummary, well: WellResult, unreleased: bool) -> ListedCall:
    flat = flatten_well(plate, well, unreleased)
    ploidy = 1 if "one_copy" in well else plate["ploidy"]
    return {**origin, "ploidy": ploidy, "released": is_well_released(plate, well), "provisional_call": None, **flat}


def _origin(part: PlatePart) -> CallOrigin:
    plate = part.plate
    return {
        "job_id": part.job_id,
        "n": part.n,
        "plate_id": plate["plate_id"],
        "assay": plate["assay"],
        "assay_made_up": "assay" in plate.get("made_up", ()),
        "read": plate.get("read"),
        "instrument": plate.get("instrument"),
        "date": part.dated_at,
        "ploidy": plate["ploidy"],
        "plate_status": plate["status"],
        "review": plate["review"],
        "current_read": plate["current_read"],
        "released": plate["released"],
    }
