"""`orthocall worker`."""

from orthocall.cli.operator import check_and_start_logs


def worker() -> None:
    """Migrate the database, then run queued jobs and send webhooks, with no API."""
    import logging
    import os
    import signal
    import time
    from contextlib import suppress

    from orthocall.server.runtime.service import Service
    from orthocall.server.worker import running_worker

    logger = logging.getLogger(__name__)
    service = Service(check_and_start_logs())
    service.warm_up()
    with service.running(), running_worker(service):
        with suppress(KeyboardInterrupt):
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            logger.info("The worker has started")
            while True:
                time.sleep(3600)
        for number in (signal.SIGINT, signal.SIGTERM):  # A second one ends it at once.
            signal.signal(number, signal.SIG_DFL)
        logger.info("The worker is stopping")
    os._exit(0)  # Python would wait for DBOS's threads, which never give up on a database that is down.
