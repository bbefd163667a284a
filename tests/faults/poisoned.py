"""The `orthocall` command, but scoring a batch named "poison" kills the process, as a lack of memory would."""

import os
import signal

from orthocall.cli import main
from orthocall.server.jobs import attempts

score = attempts.score_for_project


def score_or_die(database, project_id, batch):
    if batch.get("external_id") == "poison":
        os.kill(os.getpid(), signal.SIGKILL)
    return score(database, project_id, batch)


attempts.score_for_project = score_or_die  # Child processes import this file too.

if __name__ == "__main__":
    main()
