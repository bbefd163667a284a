from tests.api import run_job, simulated
from tests.reviewing import Entry, labelled, stored

PLATE = simulated(wells=48)


def current(*entries):
    return [entry.load()["current_read"] for entry in entries]


def test_choosing_a_read_releases_it_and_withdraws_the_other(client, project, announced):
    job = run_job(client, {"plates": [PLATE["plates"][0] | {"read": read} for read in (1, 2, 3)]})
    first, second, third = (Entry(project.client("review", "Second shift"), job, n) for n in range(3))
    assert first.change("choose", reason="Over-cycled.")["released"]
    assert current(first, second, third) == [True, False, False]
    assert sorted(announced) == [0, 2]
    lines = [entry.history()[-1] for entry in (first, second, third)]
    assert [line["action"] for line in lines] == ["choose", "pass_over", "supersede"]
    assert all(line["actor"] == "Second shift" and line["reason"].endswith("Over-cycled.") for line in lines)
    assert lines[2]["reason"].startswith(f"Read 1, in job {job['id']}, was chosen")
    assert lines[2]["after"] == {"current_read": False, "released": False}
    reads = client.get(f"{second.path}/reads").json()["items"]
    assert [(read["plate"], read["read"], read["released"]) for read in reads] == [
        (0, 1, True),
        (1, 2, False),
        (2, 3, False),
    ]


def test_a_choice_reaches_across_jobs_and_holds_until_a_later_read(client):
    first, second, third = (stored(client, labelled(PLATE, read=read)) for read in (1, 2, 3))
    second.change("choose")
    first.change("choose")
    earlier = stored(client, labelled(PLATE, read=0))
    assert current(earlier, first, second, third) == [False, True, False, False]
    client.delete(f"/v1/jobs/{first.job['id']}?reason=Unwanted")
    assert current(earlier, second, third) == [False, True, False]
    later = stored(client, labelled(PLATE, read=4))
    assert current(earlier, second, third, later) == [False, False, False, True]


def test_approving_a_superseded_read_does_not_release_it(client, announced):
    first, _ = (stored(client, labelled(PLATE, read=read)) for read in (1, 2))
    announced.clear()
    assert (first.change("approve")["released"], announced) == (False, [])


def test_a_plate_name_used_again_without_a_read_is_another_plate(client):
    first, second = (stored(client, labelled(PLATE, read=read)) for read in (1, 2))
    unrelated = stored(client, simulated(2, wells=48))
    first.change("choose")
    assert current(first, second, unrelated) == [True, False, True]
    assert [read["job_id"] for read in client.get(f"{unrelated.path}/reads").json()["items"]] == [unrelated.job["id"]]
