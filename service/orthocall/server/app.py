"""The web application."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, nullcontext
from functools import partial

from anyio import CapacityLimiter
from fastapi import Depends, FastAPI
from fastapi.concurrency import contextmanager_in_threadpool
from fastapi_offline import FastAPIOffline

from orthocall.server.assays import reference_routes, registry_routes
from orthocall.server.auth import routes as key_routes
from orthocall.server.auth.first_key import settle_first_key
from orthocall.server.auth.middleware import Authenticate
from orthocall.server.auth.revocations import SHARE_SECONDS, share_revocations
from orthocall.server.brapi.errors import RewordErrors
from orthocall.server.brapi.routes import add_brapi
from orthocall.server.dashboard.pages import add_dashboard
from orthocall.server.dashboard.rendering import render_problem
from orthocall.server.exports import report_routes, verdict_routes
from orthocall.server.exports import routes as export_routes
from orthocall.server.jobs import routes as job_routes
from orthocall.server.metrics import routes as metric_routes
from orthocall.server.metrics.requests import ObserveRequests, histograms_by_project
from orthocall.server.queries import change_routes
from orthocall.server.queries import routes as query_routes
from orthocall.server.review import routes as review_routes
from orthocall.server.review import sign_off_routes
from orthocall.server.runtime.periodic import repeating
from orthocall.server.runtime.service import Service
from orthocall.server.score import routes as score_routes
from orthocall.server.settings import Settings
from orthocall.server.studies import routes as study_routes
from orthocall.server.studies.screening import screen_after_changes
from orthocall.server.web import health
from orthocall.server.web.bodies import LimitRequests
from orthocall.server.web.parameters import refuse_unknown_parameters
from orthocall.server.web.problems import answer_errors_with_problems
from orthocall.server.web.proxy import BehindProxy
from orthocall.server.web.spec import complete_spec
from orthocall.server.web.stalls import EndStalls
from orthocall.server.webhooks import routes as webhook_routes
from orthocall.server.worker import running_worker
from orthocall.version import VERSION

# Each may need a gigabyte; more of them wait their turn on disk.
LARGE_REQUESTS_AT_ONCE = 2
ROUTERS = [
    score_routes.router,
    job_routes.router,
    query_routes.router,
    change_routes.router,
    review_routes.router,
    sign_off_routes.router,
    export_routes.router,
    report_routes.router,
    study_routes.router,
    verdict_routes.router,
    registry_routes.router,
    reference_routes.router,
    key_routes.router,
    webhook_routes.router,
]


def create_app(settings: Settings | None = None, *, worker: bool = True) -> FastAPI:
    """Without `worker`, queued jobs are left to other processes. Nothing is opened until the app starts."""
    service = Service(settings or Settings())

    @contextmanager
    def running() -> Iterator[None]:
        with service.running():
            settle_first_key(service.database, service.settings.api_key, service.settings.data_dir)
            share = partial(share_revocations, service.database, service.settings)
            share()
            with (
                repeating("sharing of revoked keys", SHARE_SECONDS, share),
                running_worker(service) if worker else nullcontext(),
            ):
                yield

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        app.state.large_requests = CapacityLimiter(LARGE_REQUESTS_AT_ONCE)
        app.state.small_files = CapacityLimiter(LARGE_REQUESTS_AT_ONCE)
        async with contextmanager_in_threadpool(running()):
            yield
            await asyncio.get_running_loop().shutdown_default_executor()  # Jobs that outlasted their request's wait.

    app = FastAPIOffline(
        title="Orthocall",
        version=VERSION,
        summary="SNP genotypes from two-dye fluorescence.",
        description=(
            "Send a key as `Authorization: Bearer KEY`. Each route names the least role that it needs, of `read`, "
            "`submit`, `review` and `admin`. Here, *Try it out* acts as whoever is signed in to the dashboard, or as "
            "the key given under *Authorize*."
        ),
        docs_url=None,  # The dashboard has it.
        redoc_url=None,
        lifespan=lifespan,
        generate_unique_id_function=lambda route: route.name,
        separate_input_output_schemas=False,
    )
    # Python takes these from the Windows registry, which often has them wrong, and a browser then refuses the file.
    for ending, media_type in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(media_type, ending)
    app.state.service = service
    app.state.request_seconds = histograms_by_project()
    for router in ROUTERS:
        can_change_a_sex = router is study_routes.router or router is registry_routes.router
        screening = [Depends(screen_after_changes, scope="function")] * can_change_a_sex
        app.include_router(router, dependencies=[Depends(refuse_unknown_parameters), *screening])
    app.include_router(metric_routes.router)
    app.include_router(health.router)
    add_brapi(app)
    add_dashboard(app)
    # The last added is the first to see a request.
    app.add_middleware(LimitRequests)
    app.add_middleware(EndStalls, seconds=service.settings.stall_seconds)
    app.add_middleware(Authenticate, database=service.database)
    app.add_middleware(ObserveRequests, request_seconds=app.state.request_seconds)
    app.add_middleware(RewordErrors)
    app.add_middleware(BehindProxy, prefix=service.settings.path_prefix)
    answer_errors_with_problems(app, render_problem)
    complete_spec(app)
    return app
