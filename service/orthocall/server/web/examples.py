"""Examples for the spec. Where there is none, Swagger UI makes one up of random characters."""

from typing import Any

from orthocall.schemas.fields import NO_NUL

_CHANGE = {"version": 1, "reason": "Checked against the plot."}
# For the bodies whose schema or route gives none.
_BY_SCHEMA: dict[str, dict[str, Any]] = {
    "Change": _CHANGE,
    "OverrideCalls": _CHANGE | {"wells": [{"well": "A01", "dosage": 1}, {"well": "A02", "dosage": None}]},
    "RevertCalls": _CHANGE | {"wells": ["A01"]},
    "RenameClusters": _CHANGE | {"clusters": [{"dosage": 1, "new_dosage": 2}]},
    "OmitWells": _CHANGE | {"wells": [{"well": "A01", "omit": True}]},
    "Rescore": _CHANGE | {"reference": "latest"},
    "CorrectAlleles": _CHANGE | {"alleles": {"x": "G", "y": "A"}},
    "LateReason": {"version": 2, "reason": "A weak signal."},
    "Decision": {"plates": [{"n": 0, "version": 1}], "reason": "Checked against the plots."},
    "SignOff": {"require_approval": False, "require_reason": True, "require_second_person": False},
    "Undoing": {"reason": "It was the wrong tube."},
    "Reset": {"reason": "A new master mix."},
}


def add_examples(spec: dict[str, Any]) -> None:
    schemas = spec["components"]["schemas"]
    _name_patterns(schemas)
    for operations in spec["paths"].values():
        for operation in operations.values():
            for media_type, body in operation.get("requestBody", {}).get("content", {}).items():
                schema = body["schema"].get("anyOf", [body["schema"]])[0]
                if media_type == "multipart/form-data":  # "Try it out" sends every field, and an empty one is left out.
                    for name, field in schema["properties"].items():
                        if name not in schema.get("required", ()):
                            field["examples"] = [[] if field.get("type") == "array" else ""]
                elif example := _BY_SCHEMA.get(schema.get("$ref", "").rpartition("/")[2]):
                    body["example"] = example
                elif examples := body["schema"].get("examples"):
                    body["example"] = examples[0]


def _name_patterns(node: object) -> None:
    if isinstance(node, dict) and node.get("pattern") == NO_NUL:
        node.setdefault("examples", ["string"])
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        _name_patterns(child)
