"""What a user can tell a reader about a file."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from orthocall.errors import InputError


@dataclass(frozen=True)
class ReadOptions:
    # Field to heading, such as {"x": "FAM"}. An empty heading leaves the field out.
    columns: Mapping[str, str] = field(default_factory=dict)
    # Sample-name pattern to role, such as {"H2O*": "ntc", "Parent 1": "control:0"}. The first that matches counts.
    roles: Mapping[str, str] = field(default_factory=dict)
    assay: str | None = None
    plate_id: str | None = None
    instrument: str | None = None
    read: int | None = None
    decimal: Literal["point", "comma"] | None = None
    plate_map: bytes | None = None
    # Of x and of y, such as "FAM,HEX", for a file that does not say.
    dyes: str | None = None


def as_form(options: ReadOptions) -> dict[str, list[str]]:
    """The fields of an upload's form. The plate map travels as a file."""
    form = {
        "column": [f"{field}={heading}" for field, heading in options.columns.items()],
        "role": [f"{pattern}={role}" for pattern, role in options.roles.items()],
    }
    values = {name: getattr(options, name) for name in ("assay", "plate_id", "instrument", "read", "decimal", "dyes")}
    return form | {name: [str(value)] for name, value in values.items() if value is not None}


def parse_columns(settings: Iterable[str]) -> dict[str, str]:
    """From `FIELD=HEADING` texts."""
    return _pairs((setting.partition("=") for setting in settings), "FIELD=HEADING, such as x=FAM")


def parse_roles(settings: Iterable[str]) -> dict[str, str]:
    """From `PATTERN=ROLE` texts."""
    return _pairs((setting.rpartition("=") for setting in settings), "PATTERN=ROLE, such as H2O*=ntc")


def _pairs(parts: Iterable[tuple[str, str, str]], form: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for key, sign, value in parts:
        if not sign or not key.strip():
            raise InputError(f"{key + sign + value!r} must be written as {form}.")
        if pairs.setdefault(key.strip(), value.strip()) != value.strip():
            raise InputError(f"{key.strip()!r} is given twice, with different values.")
    return pairs
