"""`orthocall serve`."""

from typing import Annotated

import typer

from orthocall.cli.operator import check_and_start_logs


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")] = 8000,
    worker: Annotated[bool, typer.Option(help="Run queued jobs and send webhooks in this process too.")] = True,
) -> None:
    """Migrate the database and serve the API."""
    import logging
    from contextlib import suppress
    from types import FrameType

    import uvicorn

    from orthocall.server.app import create_app

    settings = check_and_start_logs()
    logging.getLogger("uvicorn.error").setLevel(settings.log_level.upper())  # It says where the server listens.
    app = create_app(settings, worker=worker)

    class Server(uvicorn.Server):
        def handle_exit(self, sig: int, frame: FrameType | None) -> None:
            app.state.service.stopping.set()  # Callers who wait for a job are given it as it is.
            super().handle_exit(sig, frame)

    app.state.service.warm_up()
    # uvicorn's own lines about requests and WebSockets would hold URLs.
    config = uvicorn.Config(
        app,
        host=host,
        port=port,
        log_config=None,
        access_log=False,
        ws="none",
        server_header=False,
        # A proxy's address is seldom known. What it forwards decides only whether a caller's own cookie is Secure.
        forwarded_allow_ips="*",
        timeout_graceful_shutdown=settings.grace_seconds,
    )
    server = Server(config)
    with suppress(KeyboardInterrupt):
        server.run()
    if not server.started:
        raise typer.Exit(1)
