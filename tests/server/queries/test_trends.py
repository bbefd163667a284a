from datetime import UTC, datetime

import pytest

from orthocall.server.store.totals import Tally
from tests.api import run_job
from tests.server.queries.lab import fill_lab, listed, plate


def figures(plates):
    wells = sum(entry["qc"]["samples"] for entry in plates)
    return {
        "plates": len(plates),
        "sample_wells": wells,
        "call_rate": round(sum(entry["qc"]["called"] for entry in plates) / wells, 6),
        "review_rate": round(sum(entry["status"] == "review" for entry in plates) / len(plates), 6),
        "fail_rate": round(sum(entry["status"] == "fail" for entry in plates) / len(plates), 6),
        "drift": None,
    }


def points(client, **parameters):
    (series,) = listed(client, "/v1/trends", **parameters)
    return {point.pop("period"): point for point in series["points"]}


def test_trends_sum_the_current_reads_by_period(service, client):
    lab = fill_lab(service, client)
    (_, a_qube, b_qube, a_nexar), undated, (b_nexar,) = (job["plates"] for job in lab)
    assert points(client) == {
        "2026-02-01": figures([b_nexar]),
        "2026-03-02": figures([a_qube, b_qube]),
        "2026-03-03": figures([a_nexar]),
        lab[1]["created_at"][:10]: figures(undated),
    }
    assert points(client, assay="a", interval="month") == {"2026-03-01": figures([a_qube, a_nexar])}
    assert list(points(client, instrument="Nexar", interval="week")) == ["2026-01-26", "2026-03-02"]
    assert points(client, assay="b", instrument="Qube") == {"2026-03-02": figures([b_qube])}
    assert list(points(client, since="2026-03-02", until="2026-03-03")) == ["2026-03-02"]
    assert listed(client, "/v1/trends", assay="c", instrument="Qube") == []

    def series(**parameters):
        found = listed(client, "/v1/trends", limit=1, **parameters)
        return [(one["assay"], one["instrument"], len(one["points"])) for one in found]

    assert series(by="assay") == [("a", None, 2), ("b", None, 3), ("c", None, 1)]
    assert series(by="instrument", assay="b", since="2026-03-01") == [("b", "Nexar", 0), ("b", "Qube", 1)]
    assert listed(client, "/v1/totals", by="instrument", limit=1) == [
        {"assay": None, "instrument": "Nexar", **figures([a_nexar, b_nexar])},
        {"assay": None, "instrument": "Qube", **figures([a_qube, b_qube])},
    ]


def test_a_deleted_job_leaves_no_trace(service, client):
    run_job(client, {"plates": [plate(9, "P9", "a", instrument="Qube", read_at="2026-03-02")]})
    asked = [(path, by) for path in ("/v1/trends", "/v1/totals") for by in ("assay", "instrument")]
    before = [listed(client, path, by=by) for path, by in asked]
    for job in fill_lab(service, client):
        assert client.delete(f"/v1/jobs/{job['id']}?reason=Unwanted").status_code == 204
    assert [listed(client, path, by=by) for path, by in asked] == before


def test_a_made_up_assay_counts_only_among_all_assays(client):
    run_job(client, {"plates": [plate(1, "P1", "a", made_up=["assay"]), plate(2, "P2", "a")]})
    assert [point["plates"] for point in points(client).values()] == [2]
    assert [(one["assay"], one["plates"]) for one in listed(client, "/v1/totals")] == [("a", 1)]


def test_drift_is_the_mean_over_plates_that_had_a_reference(service, client, project):
    tally = Tally(project.id)
    for drift in (1.0, None, 4.0):
        qc = {"samples": 0, "called": 0, "drift": drift}
        tally.count({"assay": "a", "status": "pass", "current_read": True, "qc": qc}, datetime(2026, 1, 1, tzinfo=UTC))
    with service.database.writing() as connection:
        tally.add_to_totals(connection)
    point = points(client, assay="a")["2026-01-01"]
    assert (point["drift"], point["call_rate"]) == (pytest.approx(2.5), None)
