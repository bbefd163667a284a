import pytest

from orthocall.server.store import events
from orthocall.server.store.tables.entries import ENTRY_IDS_PER_JOB


@pytest.fixture
def announced(monkeypatch):
    """The places in their jobs of the entries whose released calls were said to change, in order."""
    positions = []
    announce = events.released_calls_changed

    def listen(connection, project_id, entry_ids):
        positions.extend(entry_id % ENTRY_IDS_PER_JOB for entry_id in entry_ids)
        announce(connection, project_id, entry_ids)

    monkeypatch.setattr(events, "released_calls_changed", listen)
    return positions
