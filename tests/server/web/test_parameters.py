import pytest

from orthocall.server.app import create_app
from tests.api import problem, simulated


def test_a_misspelt_filter_is_refused(client):
    refusal = problem(client.get("/v1/calls?sample=S1&relased=true"), 422)
    assert [fault["field"] for fault in refusal["errors"]] == ["relased"]
    assert "released" in refusal["detail"]


@pytest.mark.parametrize("path", ["/v1/score", "/v1/jobs"])
def test_an_option_in_the_url_is_refused_and_stores_nothing(client, path):
    problem(client.post(path, params={"ploidy": 4}, json=simulated()), 422)
    assert client.get("/v1/jobs").json()["items"] == []


def test_every_parameter_in_the_spec_is_taken(client):
    for path, operations in create_app().openapi()["paths"].items():
        parameters = operations.get("get", {}).get("parameters", [])
        query = {parameter["name"]: "1" for parameter in parameters if parameter["in"] == "query"}
        if query:
            assert "no query parameter" not in client.get(path, params=query).text, path


def test_a_probe_may_add_what_it_likes(client):
    assert client.get("/healthz?from=balancer").status_code == 200
