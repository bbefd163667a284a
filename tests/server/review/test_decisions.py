import pytest

from tests.api import problem, simulated
from tests.reviewing import Entry, doubtful, stored

STEPS = {
    "edit": lambda entry: entry.override(A01=None if entry.load()["wells"][0]["dosage"] is not None else 1),
    "approve": lambda entry: entry.change("approve"),
    "reject": lambda entry: entry.change("reject"),
    "reopen": lambda entry: entry.change("reopen"),
}
# The step; then the entry's review, whether it is released, and whether its released calls changed.
DOUBTFUL = [
    ("edit", "pending", False, False),
    ("approve", "approved", True, True),
    ("edit", "pending", False, True),
    ("approve", "approved", True, True),
    ("reject", "rejected", False, True),
    ("edit", "rejected", False, False),
    ("reopen", "pending", False, False),
]
PASSING = [
    ("edit", "none", True, True),
    ("approve", "approved", True, False),
    ("edit", "pending", False, True),
    ("reject", "rejected", False, False),
    ("edit", "rejected", False, False),
    ("reopen", "pending", False, False),
]


@pytest.mark.parametrize(("make_batch", "steps"), [(doubtful, DOUBTFUL), (simulated, PASSING)])
def test_release_follows_the_review_and_each_change_is_announced(client, announced, make_batch, steps):
    entry = stored(client, make_batch())
    for step, review, released, is_news in steps:
        announced.clear()
        plate = STEPS[step](entry)
        assert (step, plate["review"], plate["released"], announced) == (step, review, released, [0] * is_news)
        export = client.get(f"/v1/jobs/{entry.job['id']}/export", params={"format": "grid"})
        assert (export.headers["Orthocall-Held-Back"] == "0") == released


def test_a_reason_can_follow_its_change_but_never_replace_one(project, client):
    entry = stored(client)
    entry.override(A01=None)
    entry.override(A02=None)
    for _ in range(2):
        assert entry.send("explain", version=2, reason="A bubble.").json()["action"] == "override"
    lines = [(line["action"], line["version"], line["reason"]) for line in entry.history()]
    assert lines == [("override", 2, "A bubble."), ("override", 3, None), ("explain", 2, "A bubble.")]
    assert entry.load()["version"] == 3
    assert "a reason already" in problem(entry.send("explain", version=2, reason="Dust."), 422)["detail"]
    another = Entry(project.client("review", "Someone else"), entry.job)
    assert "No change of yours" in problem(another.send("explain", version=3, reason="Dust."), 422)["detail"]
