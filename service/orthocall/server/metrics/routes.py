from collections.abc import Iterable
from dataclasses import dataclass

from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, PROCESS_COLLECTOR, Metric, generate_latest

from orthocall.server.auth.permissions import Reader
from orthocall.server.metrics.stored import stored_metrics
from orthocall.server.web.dependencies import CurrentService

router = APIRouter(tags=["Health"])


@dataclass(frozen=True)
class _Collected:
    metrics: list[Metric]

    def collect(self) -> Iterable[Metric]:
        return self.metrics


@router.get("/metrics", response_class=PlainTextResponse)
def get_metrics(caller: Reader, service: CurrentService, request: Request) -> PlainTextResponse:
    """The project's jobs, deliveries and requests, and this process's use of its machine, for Prometheus."""
    with service.database.reading() as connection:
        stored = list(stored_metrics(connection, caller.project_id))
    requests = request.app.state.request_seconds[caller.project_id].collect()
    text = generate_latest(_Collected([*stored, *requests, *PROCESS_COLLECTOR.collect()]))
    return PlainTextResponse(text, media_type=CONTENT_TYPE_PLAIN_0_0_4)
