"""What one process holds while it serves requests or runs jobs."""

import gc
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial

from orthocall.garbage import collect_garbage_seldom
from orthocall.samples.judging import judge_samples
from orthocall.scoring import score_batch
from orthocall.server.db.database import Database
from orthocall.server.db.migrate import migrate
from orthocall.server.runtime.disks import Disks, remove_abandoned_folders
from orthocall.server.runtime.leases import Leases
from orthocall.server.runtime.logs import configure_logs
from orthocall.server.runtime.periodic import repeating
from orthocall.server.runtime.processes import ChildProcesses
from orthocall.server.runtime.task_queue import TaskQueue
from orthocall.server.settings import Settings
from orthocall.simulation import simulate_batch

COMPILING_AFTER_SECONDS = 5
RESERVE_SECONDS = 2
TIDYING_SECONDS = 600
logger = logging.getLogger(__name__)


class Service:
    """Making one opens nothing. Each child process has its own."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = Database(settings)
        self.queue = TaskQueue(self.database)
        self.disks = Disks(self.database)
        self.leases = Leases(self.database)
        self.children: ChildProcesses[Service] = ChildProcesses(partial(_start_child, settings))
        self.stopping = threading.Event()

    @contextmanager
    def running(self) -> Iterator[None]:
        """Migrate, keep this process's jobs alive while the block lasts, and close everything after it."""
        try:
            migrate(self.database)
            self.disks.keep_reserve()
            with (
                repeating("lease renewal", self.settings.stale_seconds / 4, self.leases.renew),
                repeating("disk reserve", RESERVE_SECONDS, self.disks.keep_reserve),
                repeating("removal of abandoned folders", TIDYING_SECONDS, remove_abandoned_folders),
            ):
                yield
        finally:
            self.children.close()
            self.queue.close()
            self.database.engine.dispose()

    def warm_up(self) -> None:
        """Before `running`: start a child, and load the engine in the background, so that no request need wait."""
        gc.freeze()  # What was imported stays, and need not be searched for garbage again.
        self.children.start_first()

        def load() -> None:
            notice = threading.Timer(
                COMPILING_AFTER_SECONDS, logger.info, ["Compiling the engine. This takes a minute or so, once."]
            )
            notice.start()
            try:
                load_engine()
            finally:
                notice.cancel()

        threading.Thread(target=load, name="warm-up", daemon=True).start()


def _start_child(settings: Settings) -> Service:
    collect_garbage_seldom()
    configure_logs(settings.log_level)
    return Service(settings)


@cache
def load_engine() -> None:
    judge_samples({"": score_batch(simulate_batch(seed=0, plates=32, wells=24).batch).result()["plates"]}, {})
