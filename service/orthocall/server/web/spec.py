"""The OpenAPI document."""

import json
from typing import Any, get_args

from fastapi import FastAPI
from pydantic import TypeAdapter

from orthocall.schemas.batch import Batch
from orthocall.schemas.webhook import MESSAGES
from orthocall.server.web.examples import add_examples
from orthocall.server.web.problems import MEDIA_TYPE, Problem

SCHEMAS = "#/components/schemas/"
ERRORS = {
    "400": "The URL or the body cannot be read.",
    "401": "The key is missing, unknown, expired or revoked.",
    "403": "The key's role does not allow this.",
    "404": "The key's project has no such thing.",
    "413": "The input is past a limit.",
    "422": "The input is not valid. `errors` says where.",
    "503": "The database is unavailable. Try again after `Retry-After` seconds.",
}
WEBHOOK_HEADERS = {
    "webhook-id": "The same on every try, so use it to drop repeats.",
    "webhook-timestamp": "When this try was made, in Unix seconds.",
    "webhook-signature": "As Standard Webhooks defines it.",
}
NO_RESULT: dict[int | str, dict[str, Any]] = {409: {"description": "The job is not done, so it has no result."}}

_EXAMPLE_SIGNALS = [
    *[(2.31, 0.36), (2.18, 0.33), (2.42, 0.39), (2.25, 0.37)],
    *[(1.40, 1.35), (1.33, 1.26), (1.48, 1.41), (1.37, 1.34)],
    *[(0.35, 2.20), (0.37, 2.34), (0.33, 2.11), (0.38, 2.27)],
]
EXAMPLE_BATCH = {
    "external_id": "order-1042",
    "plates": [
        {
            "plate_id": "P1",
            "assay": "snp1",
            "alleles": {"x": "A", "y": "G"},
            "wells": [
                *(
                    {"well": f"A{n:02}", "sample": f"S{n}", "x": x, "y": y}
                    for n, (x, y) in enumerate(_EXAMPLE_SIGNALS, 1)
                ),
                {"well": "H11", "x": 0.26, "y": 0.25, "role": "ntc"},
                {"well": "H12", "x": 0.25, "y": 0.24, "role": "ntc"},
            ],
        }
    ],
}
# For routes that read a batch's bytes themselves, which FastAPI cannot see.
BATCH_CONTENT: dict[str, Any] = {
    "application/json": {
        "schema": {"$ref": f"{SCHEMAS}Batch"},
        "examples": {"plate": {"summary": "One small plate, with made-up signals", "value": EXAMPLE_BATCH}},
    }
}


def complete_spec(app: FastAPI) -> None:
    """Add the batch schema, the webhooks, and each route's errors. A route declares only those particular to it."""
    generate = app.openapi

    def openapi() -> dict[str, Any]:
        spec = generate()  # FastAPI caches it, with our additions.
        if "Problem" not in spec["components"]["schemas"]:
            _add_schemas(spec["components"]["schemas"])
            add_examples(spec)
            for path, operations in spec["paths"].items():
                for operation in operations.values():
                    _declare_role_and_errors(path, operation)
                    _declare_files(operation)
            spec["webhooks"] = {
                event: {"post": _describe_webhook(event, message)}
                for message in MESSAGES
                for event in get_args(message.__annotations__["type"])
            }
        return spec

    app.openapi = openapi  # type: ignore[method-assign]


def _add_schemas(schemas: dict[str, Any]) -> None:
    del schemas["HTTPValidationError"], schemas["ValidationError"]
    for shape in (Batch, Problem, *MESSAGES):
        schema = TypeAdapter(shape).json_schema(ref_template=SCHEMAS + "{model}")
        for name, definition in (schema.pop("$defs", {}) | {shape.__name__: schema}).items():
            schemas.setdefault(name, definition)
    for name, schema in schemas.items():
        if schema.get("title") == "Page":  # Generators name a class for its title, and skip a second of that name.
            schema["title"] = name.removeprefix("Page").replace("_", "") + "Page"
    message = "In plate 'P1', assay 'snp1', well 'A01', `well`: repeats an earlier well of this plate"
    fault = {"message": message, "plate_id": "P1", "assay": "snp1", "well": "A01", "field": "well"}
    schemas["Problem"]["examples"] = [
        {
            "type": "about:blank",
            "title": "Unprocessable Entity",
            "status": 422,
            "detail": f"{message}.",
            "errors": [fault],
        }
    ]


def _declare_role_and_errors(path: str, operation: dict[str, Any]) -> None:
    responses = operation["responses"]
    if "security" in operation:
        ((role,),) = operation["security"][0].values()
        operation["description"] = f"{operation.get('description', '')}\n\nLeast role: `{role}`.".lstrip()
        statuses = (
            ["400", "401", "403", "422", "503"] + ["404"] * ("{" in path) + ["413"] * ("requestBody" in operation)
        )
        for status in statuses:
            responses.setdefault(status, {})
    for status, response in responses.items():
        if status >= "400":
            response["description"] = ERRORS.get(status) or response["description"]
            response["content"] = {MEDIA_TYPE: {"schema": {"$ref": f"{SCHEMAS}Problem"}}}
    operation["responses"] = dict(sorted(responses.items()))


def _declare_files(operation: dict[str, Any]) -> None:
    """Generators go by the first media type that they know, and give nothing back for one with no schema."""
    answer = operation["responses"].get("200", {})
    if (content := answer.get("content")) and "application/json" not in content:
        is_text = all(media_type.startswith("text/") for media_type in content)
        schema = {"type": "string"} if is_text else {"type": "string", "format": "binary"}
        media_types = content if is_text else ["application/octet-stream", *content]
        answer["content"] = {media_type: {"schema": schema} for media_type in media_types}


def _describe_webhook(event: str, message: type) -> dict[str, Any]:
    body = {"application/json": {"schema": {"$ref": SCHEMAS + message.__name__}}}
    return {
        "operationId": f"on_{event.replace('.', '_')}",
        "description": message.__doc__,
        "parameters": [
            {"name": name, "in": "header", "required": True, "description": meaning, "schema": {"type": "string"}}
            for name, meaning in WEBHOOK_HEADERS.items()
        ],
        "requestBody": {"required": True, "content": body},
        "responses": {"2XX": {"description": "It was received, and will not be sent again."}},
    }


def spec_text(app: FastAPI) -> str:
    return json.dumps(app.openapi(), indent=2, ensure_ascii=False) + "\n"
