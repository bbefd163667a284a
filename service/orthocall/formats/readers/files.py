"""A file that a user hands over, which is an instrument's export or a JSON batch."""

import re
from collections.abc import Mapping
from typing import Any

from orthocall.errors import InputError
from orthocall.formats.readers.export import Reading, check_all_but_wells, read_export
from orthocall.formats.readers.options import ReadOptions
from orthocall.schemas.validation import parse_batch

_JSON_START = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*["}]')


def read_file(data: bytes, file_name: str, options: ReadOptions, batch_fields: Mapping[str, Any]) -> Reading:
    """`batch_fields` holds any of a batch's fields but its plates, and wins over the file's."""
    if not _JSON_START.match(data):
        reading = read_export(data, file_name, options)
    elif options == ReadOptions():
        reading = Reading(parse_batch(data), "JSON batch", [])
    else:
        raise InputError("A JSON batch names its own plates, assays and roles, so it takes no file options.")
    if not batch_fields:
        return reading
    batch = {**reading.batch, **batch_fields}
    if "options" in batch_fields:
        batch["options"] = {**reading.batch.get("options", {}), **batch_fields["options"]}
    return reading._replace(batch=check_all_but_wells(batch))
