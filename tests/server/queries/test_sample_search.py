from orthocall.server.queries import sample_search
from tests.api import results, run_job, simulated
from tests.server.queries.lab import listed


def test_a_sample_is_found_by_a_part_of_its_name_or_alias(client, other_project, monkeypatch):
    monkeypatch.setattr(sample_search, "NAMES_AT_ONCE", 5)
    batch = simulated(wells=24)
    wells = batch["plates"][0]["wells"]
    for well in wells[1], wells[12]:
        well["alias"] = "Ségou 50% (parent)"
    job = run_job(client, batch)

    def found(text, asker=client):
        return [(one["sample"], one["aliases"]) for one in listed(asker, "/v1/samples", search=text, limit=1)]

    assert found(" SÉGOU 50% ") == [(well["sample"], ["Ségou 50% (parent)"]) for well in (wells[1], wells[12])]
    assert found("im0003") == [("SIM0003", [])]
    assert found("_") == found("égou", other_project.client()) == []
    assert results(client, job)["plates"][0]["wells"][1]["alias"] == "Ségou 50% (parent)"
    assert "Ségou 50% (parent)" in client.get(f"/v1/jobs/{job['id']}/export").text
    client.delete(f"/v1/jobs/{job['id']}", params={"reason": "Unwanted"})
    assert found("égou") == []
