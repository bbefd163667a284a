from datetime import UTC, datetime
from itertools import combinations

import pytest
import sqlalchemy as sa

from orthocall.server.store.results import load_summary
from orthocall.server.store.storing import store_run
from orthocall.server.store.tables.entries import ENTRY_STATES, IS_RELEASED, entries
from tests.api import problem, run_job, simulated
from tests.server.queries.lab import fill_lab, listed, pages, plate, set_entry


@pytest.fixture
def lab(service, client, other_project):
    run_job(other_project.client(), {"plates": [plate(1, "P1", "a", instrument="Qube")]})
    return fill_lab(service, client)


def moment(text):
    parsed = datetime.fromisoformat(text)
    return parsed if parsed.tzinfo else parsed.replace(tzinfo=UTC)


def stored_plates(lab):
    """Newest first."""
    plates = [
        entry | {"job_id": job["id"], "n": n, "date": moment(entry.get("read_at") or job["created_at"])}
        for job in lab
        for n, entry in enumerate(job["plates"])
    ]
    return sorted(plates, key=lambda entry: entry["date"])[::-1]


def passes(entry, name, value):
    if name == "sample":
        return any(well["sample"] == value for well in entry["wells"])
    if name in ("since", "until"):
        return (entry["date"] >= moment(value)) == (name == "since")
    return entry.get(name) == value


def alone_and_in_pairs(filters):
    pairs = [dict(pair) for pair in combinations(filters, 2) if pair[0][0] != pair[1][0]]
    return [{}, *(dict([one]) for one in filters), *pairs]


def test_plates_pass_each_filter_and_each_pair_in_order(client, lab):
    filters = [("job_id", lab[0]["id"]), ("sample", "NTC"), ("sample", "X0003"), ("assay", "b"), ("plate_id", "P1")]
    filters += [("instrument", "Nexar"), ("status", "review"), ("review", "pending"), ("released", True)]
    filters += [("current_read", False), ("since", "2026-03-02T11:00:00Z"), ("until", "2026-03-03T23:00:00")]
    for chosen in alone_and_in_pairs(filters):
        expected = [entry for entry in stored_plates(lab) if all(passes(entry, *one) for one in chosen.items())]
        assert expected or len(chosen) == 2
        if "job_id" in chosen:
            expected.sort(key=lambda entry: entry["n"])
        found = listed(client, "/v1/plates", limit=2, **chosen)
        assert [(one["job_id"], one["n"]) for one in found] == [(one["job_id"], one["n"]) for one in expected], chosen


def test_a_listed_plate_is_the_stored_one_without_its_wells(client, lab):
    found = listed(client, "/v1/plates", limit=3, order="oldest")
    for one, entry in zip(found, stored_plates(lab)[::-1], strict=True):
        assert one.pop("well_count") == len(entry.pop("wells"))
        assert one | {"date": moment(one["date"])} == entry


def test_a_jobs_plates_come_as_sent_or_doubtful_first(client, service):
    job = run_job(client, simulated(plates=5, wells=12))
    states = [("pass", "none"), ("review", "approved"), ("review", "pending"), ("fail", "none"), ("review", "pending")]
    for n, (status, review) in enumerate(states):
        set_entry(service, job, n, status=status, review=review)

    def order(**parameters):
        return [one["n"] for one in listed(client, f"/v1/jobs/{job['id']}/plates", limit=1, **parameters)]

    assert order() == [0, 1, 2, 3, 4]
    assert order(order="doubtful") == [2, 4, 3, 0, 1]
    assert order(order="doubtful", status="review") == [2, 4, 1]
    problem(client.get(f"/v1/jobs/{client.post('/v1/jobs', json=simulated()).json()['id']}/plates"), 409)


def test_the_database_and_the_code_agree_on_every_state(client, service):
    job = run_job(client, simulated(wells=12))
    for number, state in enumerate(ENTRY_STATES):
        set_entry(service, job, 0, **state._asdict())
        with service.database.connect() as connection:
            stored = connection.execute(sa.select(entries.c.state, IS_RELEASED).filter_by(job_id=job["id"])).one()
            viewed = connection.scalar(
                sa.text("SELECT released FROM final_calls WHERE job_id = :id"), {"id": job["id"]}
            )
        assert (*stored, viewed) == (number, state.released, state.released)


@pytest.mark.parametrize("limit", [5, 24, 1000])
def test_calls_are_the_final_ones_whatever_the_page_size(client, lab, limit):
    for chosen in [{}, {"order": "oldest"}, {"job_id": lab[0]["id"]}, {"sample": "NTC"}, {"sample": "SIM0002"}]:
        plates = stored_plates(lab)[:: -1 if chosen.keys() & {"order", "job_id"} else 1]
        expected = [
            well | {name: entry[name] for name in ("job_id", "n", "assay", "released", "review", "ploidy")}
            for entry in plates
            for well in entry["wells"]
            if chosen.get("sample") in (None, well["sample"]) and chosen.get("job_id") in (None, entry["job_id"])
        ]
        found = list(pages(client, "/v1/calls", limit=limit, unreleased=True, **chosen))
        assert all(len(page["items"]) == limit for page in found[:-1]) and found[-1]["items"]
        calls = [call for page in found for call in page["items"]]
        assert [{name: call[name] for name in expected[0]} for call in calls] == expected
    assert [call["reason"] for call in calls if call["manual"]] == ["manual"]


def test_a_call_that_is_not_released_is_only_provisional(client, lab):
    held, given = (listed(client, "/v1/calls", unreleased=asked) for asked in (False, True))
    assert {bool(call["provisional_call"]) for call in held} == {True, False}
    for call, full in zip(held, given, strict=True):
        assert full["provisional_call"] == (None if full["released"] else full["call"])
        assert call == (full if full["released"] else full | dict.fromkeys(("call", "dosage", "genotype")))


def test_calls_come_from_the_run_in_force(client, service, project):
    job = run_job(client, simulated(wells=12))
    again = client.get(f"/v1/jobs/{job['id']}/plates/0").json()
    again["wells"][0] |= {"role": "omit", "dosage": None, "reason": "omitted"}
    for well in again["wells"]:
        del well["manual"], well["auto_dosage"]
    with service.database.writing() as connection:
        entry = connection.scalar(sa.select(entries.c.id).filter_by(job_id=job["id"]))
        store_run(connection, project.id, entry, 2, again, load_summary(connection, job["id"]))
    assert [call["reason"] for call in listed(client, "/v1/calls", sample="SIM0001")] == ["omitted"]
    assert len(listed(client, "/v1/calls")) == 12
    assert listed(client, "/v1/matrix", sample="SIM0001") == [{"sample": "SIM0001", "cells": {}}]


def test_jobs_pass_each_filter_and_each_pair_in_order(client, lab):
    filters = [("sample", "NTC"), ("sample", "X0003"), ("assay", "a"), ("assay", "b"), ("plate_id", "P1")]
    filters += [("instrument", "Nexar"), ("status", "done"), ("status", "failed"), ("metadata", "simulated:true")]
    filters += [("since", lab[1]["created_at"]), ("until", lab[2]["created_at"])]

    def job_passes(job, chosen):
        own = {"status": job["status"], "date": moment(job["created_at"]), "metadata": "simulated:true"}
        together = [[one] for one in chosen.items()] + [
            [one for one in chosen.items() if one[0] in ("assay", "instrument")]
        ]
        return all(
            any(all(passes(entry | own, *one) for one in group) for entry in job["plates"]) for group in together
        )

    for chosen in alone_and_in_pairs(filters):
        expected = [job["id"] for job in lab[::-1] if job_passes(job, chosen)]
        assert [job["id"] for job in listed(client, "/v1/jobs", limit=1, **chosen)] == expected, chosen


def test_jobs_are_found_by_long_values_and_by_items_of_lists(client):
    long = "".join(map(chr, range(0x4E00, 0x4E00 + 1500)))
    job = run_job(client, simulated(wells=12) | {"metadata": {"note": long, "tubes": ["007", 8, {"deep": 1}]}})
    for label, count in [(f"note:{long}", 1), (f"note:{long}!", 0), ("tubes:007", 1), ("tubes:8", 1), ("tubes:7", 0)]:
        assert listed(client, "/v1/jobs", metadata=label) == [job] * count


def test_a_page_boundary_holds_while_jobs_arrive_and_are_deleted(client, lab):
    first = client.get("/v1/plates", params={"limit": 1}).json()
    run_job(client, simulated(wells=12))
    client.delete(f"/v1/jobs/{first['items'][0]['job_id']}?reason=Unwanted")
    rest = listed(client, "/v1/plates", cursor=first["next_cursor"])
    assert [(one["job_id"], one["n"]) for one in rest] == [(one["job_id"], one["n"]) for one in stored_plates(lab)[2:]]


@pytest.mark.parametrize("path", ["jobs", "plates", "calls", "matrix", "trends", "totals"])
def test_a_made_up_cursor_is_refused(client, path):
    for cursor in ("7", "é", "W10", "WyIyMDI2LTAxLTAxIiwxZTk5XQ", "IlxcdTAwMDAi"[:-1]):
        assert problem(client.get(f"/v1/{path}", params={"cursor": cursor}), 422)["errors"][0]["field"] == "cursor"
