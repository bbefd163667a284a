"""Checks a batch, and says which plate, well and field is at fault."""

import json
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from operator import itemgetter
from typing import Any, cast

from pydantic import TypeAdapter, ValidationError

from orthocall.errors import MAX_FAULTS, Fault, InputError, TooLargeError
from orthocall.schemas.batch import Batch, Options, Plate, PlateLabels, Population, Well
from orthocall.schemas.wells import well_key

MAX_BODY_BYTES = 256 * 1024 * 1024
MAX_WELLS = 2_000_000
MAX_ENTRIES = 100_000
_SHORTEST_WELL = len('{"well":"A","x":0,"y":0}')
_TOO_MANY_WELLS = "The batch has more than {:,} wells. Split it."
_PLAIN_MESSAGES = {
    "extra_forbidden": "is not a known field",
    "missing": "is required",
    "finite_number": "must be a finite number; use null for a failed read",
    "string_pattern_mismatch": "must not contain a NUL character",
    "string_unicode": "must be valid Unicode, with no lone surrogate",
}

_BATCH = TypeAdapter(Batch)
_PLATE = TypeAdapter(Plate)
_WELL = TypeAdapter(Well)

Path = tuple[str | int, ...]
Finding = tuple[Path, str]


def parse_batch(body: bytes) -> Batch:
    """Parse and check a JSON batch."""
    body = body.removeprefix(BOM_UTF8)
    _refuse_oversized(body)
    try:
        return _check_rules(_BATCH.validate_json(body))
    except ValidationError as error:
        reason = error.errors(include_input=False)[0]["msg"]
    # Only parsed data can name the well at fault, and only this parser lets a lone surrogate through to be named.
    try:
        data = json.loads(body)
    except (ValueError, RecursionError):
        pass
    else:
        validate_batch(data)
    raise InputError(f"The body is not a JSON batch in UTF-8. {reason}")


def validate_batch(data: object) -> Batch:
    """Check a batch given as Python data."""
    try:
        return _check_rules(_BATCH.validate_python(data))
    except ValidationError as error:
        raise _refusal(data, _schema_faults(data, error)) from None


def entry_key(plate: PlateLabels) -> tuple[str, str, str | None, int | None]:
    """What makes an entry unique in its batch."""
    return plate["plate_id"], plate["assay"], plate.get("inlet"), plate.get("read")


def _schema_faults(data: Any, error: ValidationError) -> Iterator[Finding]:
    """The schema stops at the first bad entry, so that a million faults cost nothing. Go on from there."""
    bad_entry = None
    for path, message in _findings(error):
        if len(path) > 1 and path[0] == "plates":
            bad_entry = int(path[1])
        else:
            yield path, message
    if bad_entry is None:
        return
    for index, plate in islice(enumerate(data["plates"]), bad_entry, None):
        for path, message in _faults_against(_PLATE, plate):
            if len(path) < 2 or path[0] != "wells":
                yield ("plates", index, *path), message
        wells = plate.get("wells") if isinstance(plate, dict) else None
        for position, well in enumerate(wells if isinstance(wells, list) else ()):
            for path, message in _faults_against(_WELL, well):
                yield ("plates", index, "wells", position, *path), message


def _faults_against(schema: TypeAdapter[Any], data: object) -> Iterator[Finding]:
    try:
        schema.validate_python(data)
    except ValidationError as error:
        yield from _findings(error)


def _findings(error: ValidationError) -> Iterator[Finding]:
    for detail in error.errors(include_input=False, include_context=False, include_url=False):
        path = detail["loc"]
        if path[:2] == ("options", "reference"):  # a union, which reports each of its members
            yield path[:2], "must be `latest`, `none` or a version number"
            continue
        yield path, _PLAIN_MESSAGES.get(detail["type"], detail["msg"].removeprefix("Value error, "))


def _refuse_oversized(body: bytes) -> None:
    if len(body) > MAX_BODY_BYTES:
        raise TooLargeError(f"The body is larger than {MAX_BODY_BYTES // 2**20} MB. Split the batch.")
    # Counting the keys that every well has is a hundred times quicker than parsing them.
    keys = (b'"well"', b'"x"', b'"y"')
    if len(body) > MAX_WELLS * _SHORTEST_WELL and all(body.count(key) > MAX_WELLS for key in keys):
        raise TooLargeError(_TOO_MANY_WELLS.format(MAX_WELLS))


def _check_rules(batch: Batch) -> Batch:
    if sum(len(plate["wells"]) for plate in batch["plates"]) > MAX_WELLS:
        raise TooLargeError(_TOO_MANY_WELLS.format(MAX_WELLS))
    if len(batch["plates"]) > MAX_ENTRIES:
        raise TooLargeError(f"The batch has more than {MAX_ENTRIES:,} plates. Split it.")
    if findings := list(islice(_broken_rules(batch), MAX_FAULTS)):
        raise _refusal(batch, iter(findings))
    return batch


def _broken_rules(batch: Batch) -> Iterator[Finding]:
    yield from _option_faults(batch.get("options", {}))
    seen = set()
    for index, plate in enumerate(batch["plates"]):
        if (key := entry_key(plate)) in seen:
            yield ("plates", index, "assay"), "repeats an earlier plate; tell them apart with `read` or `inlet`"
        seen.add(key)
        for path, message in _plate_faults(plate):
            yield ("plates", index, *path), message


def _option_faults(options: Options) -> Iterator[Finding]:
    for path, message in _population_faults(options.get("population")):
        yield ("options", *path), message
    for name in ("clusters", "origin"):
        if name in options and options.get("method") != "classic":
            yield ("options", name), "applies only to the `classic` method"


def _population_faults(population: Population | None) -> Iterator[Finding]:
    if population and (population["kind"] == "f1") != ("parents" in population):
        yield ("population", "parents"), "must be given for an `f1` population, and for no other"


def _plate_faults(plate: Plate) -> Iterator[Finding]:
    yield from _population_faults(plate.get("population"))
    if (alleles := plate.get("alleles")) and alleles["x"] == alleles["y"]:
        yield ("alleles",), "must be two different alleles"
    wells = plate["wells"]
    if len(set(map(well_key, map(itemgetter("well"), wells)))) < len(wells):
        seen = set()
        for index, well in enumerate(wells):
            if well_key(well["well"]) in seen:
                yield ("wells", index, "well"), "repeats an earlier well of this plate"
            seen.add(well_key(well["well"]))


def _refusal(data: object, findings: Iterator[Finding]) -> InputError:
    faults = [_locate(data, path, message) for path, message in dict.fromkeys(islice(findings, MAX_FAULTS))]
    more = " There are more faults." if len(faults) > 1 else ""
    return InputError(f"{faults[0]['message']}.{more}", faults)


def _locate(data: Any, path: Path, message: str) -> Fault:
    names: dict[str, str] = {}
    with suppress(LookupError, TypeError):
        for step in path:
            data = data[step]
            if isinstance(step, int) and isinstance(data, dict):
                keys = ("well",) if "well" in data else ("plate_id", "assay")
                names |= {key: _printable(data[key]) for key in keys if isinstance(data.get(key), str)}
    fields = [_printable(step) for step in path if isinstance(step, str)]
    field = ".".join([name for name in fields if name not in ("plates", "wells")] or fields[-1:] or ["body"])
    place = "".join(f"{key.removesuffix('_id')} '{name}', " for key, name in names.items())
    fault: dict[str, Any] = {
        "message": f"In {place}`{field}`: {message}" if place else f"`{field}`: {message}",
        **names,
        "field": field,
        "pointer": "".join(f"/{_printable(str(step)).replace('~', '~0').replace('/', '~1')}" for step in path),
    }
    return cast(Fault, fault)


def _printable(text: str) -> str:
    return text[:200].replace("\0", "\\0").encode(errors="backslashreplace").decode()
