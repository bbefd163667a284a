"""Assays' approved histories, as a server exports them."""

from collections.abc import Iterable

from pydantic import TypeAdapter, ValidationError

from orthocall.errors import InputError
from orthocall.schemas.assay import Reference, ReferenceKey
from orthocall.schemas.batch import Options


def read_references(data: bytes) -> list[Reference]:
    """The JSON of one reference, or of a list of them."""
    try:
        return TypeAdapter(list[Reference]).validate_json(data if data.lstrip().startswith(b"[") else b"[%b]" % data)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        field = ".".join(str(step) for step in fault["loc"][1:])
        raise InputError(f"This is not an exported assay memory. {field}{': ' * bool(field)}{fault['msg']}.") from None


def choose_references(references: Iterable[Reference], options: Options) -> dict[ReferenceKey, Reference]:
    """As `options.reference` asks: the latest of each, each as it stood at a version, or none."""
    wanted = options.get("reference", "latest")
    if wanted == "none":
        return {}
    ordered = sorted(references, key=lambda reference: reference["version"])
    chosen = {_key(one): one for one in ordered if wanted == "latest" or one["version"] <= wanted}
    if wanted != "latest" and not (chosen and all(_key(one) in chosen for one in ordered)):
        raise InputError(
            f"`options.reference` asks for version {wanted}, and the assay memory of that version was not given. "
            f"Export it from /v1/references/export?version={wanted}, and pass that to `orthocall score --reference`."
        )
    return chosen


def _key(reference: Reference) -> ReferenceKey:
    x, y = (alleles["x"], alleles["y"]) if (alleles := reference["alleles"]) else (None, None)
    return ReferenceKey(reference["assay"], x, y, reference["ploidy"], reference["instrument"])
