import html
import re

import pytest
from fastapi.testclient import TestClient

from orthocall.server.dashboard.job_pages import PLATES_A_PAGE
from orthocall.server.dashboard.wording import link_jobs, percent
from tests.api import bearer, run_job, simulated

sqlite_only = pytest.mark.parametrize("database_kind", ["sqlite"])


def with_doubts(plates, doubtful):
    """A batch in which these plates' NTCs amplified, which sends them to review."""
    batch = simulated(plates=plates, proportions=(1, 2, 1))
    for n in doubtful:
        wells = batch["plates"][n]["wells"]
        for ntc in wells[-2:]:
            ntc.update(x=wells[0]["x"], y=wells[0]["y"])
    return batch


def get(client, path, **params):
    response = client.get(path, params=params or None)
    assert response.status_code == 200, response.text
    return response.text


def plates_on(page):
    return [int(n) for n in re.findall(r"/plates/(\d+)/plot", page)]


def test_a_job_is_paged_with_doubtful_plates_first(client):
    job = run_job(client, with_doubts(30, [7, 28]))
    path = f"/jobs/{job['id']}"
    first = get(client, path)
    second = get(client, html.unescape(re.search(r'rel="next" href="(.+?)"', first)[1]))
    assert plates_on(first)[:2] == [7, 28] and len(plates_on(first)) == PLATES_A_PAGE
    assert sorted(plates_on(first + second)) == list(range(30))
    assert plates_on(get(client, path, show="waiting")) == plates_on(get(client, "/review")) == [7, 28]
    assert plates_on(get(client, path, search=" NP3 ")) == [2, 29]
    assert "2 to review" in get(client, "/")


def test_next_goes_round_the_waiting_plates_of_the_job_or_the_queue(client):
    first, second = (run_job(client, with_doubts(4, doubtful))["id"] for doubtful in ([1, 3], [2]))

    def following(job, **params):
        return client.get(f"/jobs/{job}/next", params=params, follow_redirects=False).headers["location"]

    assert following(first) == following(first, after=3) == f"/jobs/{first}/plates/1"
    assert following(first, after=1) == f"/jobs/{first}/plates/3"
    assert following(first, after=3, source="queue") == f"/jobs/{second}/plates/2?source=queue"
    assert following(second, after=2, source="queue") == f"/jobs/{first}/plates/1?source=queue"
    assert following(second, after=2) == f"/jobs/{second}"
    for n in (1, 3):
        client.post(f"/v1/jobs/{first}/plates/{n}/approve", json={"version": 1}).raise_for_status()
    assert following(second, after=2, source="queue") == "/review"


def test_one_project_sees_nothing_of_another(client, other_project):
    job = run_job(client, with_doubts(1, [0]))["id"]
    stranger = other_project.client()
    for path in ("", "/history", "/next", "/plates/0"):
        response = stranger.get(f"/jobs/{job}{path}")
        assert response.status_code == 404 and "text/html" in response.headers["content-type"]
    for path in ("/", "/review", "/assays", "/assays?name=snp1", "/samples", "/samples?name=SIM0001"):
        assert get(client, path).count("<a ") > get(stranger, path).count("<a ")
        assert job not in get(stranger, path)


@sqlite_only
@pytest.mark.parametrize(("role", "uploads", "edits"), [("read", 0, 0), ("submit", 1, 0), ("review", 1, 1)])
def test_a_key_sees_only_the_controls_of_its_role(project, client, role, uploads, edits):
    job = run_job(client, simulated())["id"]
    client.post(f"/v1/jobs/{job}/plates/0/approve", json={"version": 1}).raise_for_status()
    viewer = project.client(role)
    assert ('id="upload"' in get(viewer, "/")) == uploads
    assert ("data-action" in get(viewer, f"/jobs/{job}/plates/0")) == edits
    assert ('data-opens="reset"' in get(viewer, "/assays", name="snp1")) == edits


@sqlite_only
@pytest.mark.parametrize(
    "signals", [[(None, None)] * 3, [(1, 1)], [(0, 0)] * 20, [(1e300, -1e300), (1e-300, 0), (None, 2), (3, 4)]]
)
def test_a_plate_that_cannot_be_scored_still_has_its_pages(client, signals):
    wells = [{"well": f"tube {n}", "sample": "S", "x": x, "y": y} for n, (x, y) in enumerate(signals)]
    job = run_job(client, {"plates": [{"plate_id": "P", "assay": "a/../b?", "wells": wells}]})["id"]
    page = get(client, f"/jobs/{job}/plates/0")
    assert "Failed" in page and "NaN" not in page
    assert plates_on(get(client, "/assays", name="a/../b?")) == [0]
    assert "No call" in get(client, "/samples", name="S")
    assert "1 found" in get(client, "/samples", name=" s")


@sqlite_only
def test_the_vendors_call_is_listed_only_where_it_differs(client):
    batch = simulated(proportions=(1, 1, 1))
    calls = client.post("/v1/score", json=batch).json()["plates"][0]["wells"]
    for well, call in zip(batch["plates"][0]["wells"], calls, strict=True):
        well["vendor_call"] = call["genotype"]
    changed = next(well for well in batch["plates"][0]["wells"] if well["vendor_call"] == "A/A")
    changed["vendor_call"] = "G:G"
    page = get(client, f"/jobs/{run_job(client, batch)['id']}/plates/0")
    listed = re.findall(r"<td>(.*?)</td>", page.partition('id="vendor"')[2].partition("</section>")[0])
    assert listed == [changed["well"], changed["sample"], "A/A", "G/G"]


@sqlite_only
def test_an_assay_shows_drift_once_a_plate_is_approved(client):
    job = run_job(client, simulated())["id"]
    assert "Drift is measured on" in get(client, "/assays", name="snp1")
    client.post(f"/v1/jobs/{job}/plates/0/approve", json={"version": 1}).raise_for_status()
    run_job(client, simulated(seed=2))
    assert "above the line" in get(client, "/assays", name="snp1")


@sqlite_only
def test_links_keep_the_prefix_of_a_proxy(project, client, app):
    job = run_job(client, simulated())["id"]
    proxied = TestClient(app, root_path="/lab", headers=bearer(project.key()))
    for path in ("/", f"/jobs/{job}", f"/jobs/{job}/plates/0", "/assays?name=snp1", "/samples?name=SIM0001"):
        links = re.findall(r' (?:href|src|action)="([^#].*?)"', get(proxied, f"/lab{path}"))
        assert links and all(link.startswith("/lab/") for link in links)
    assert "immutable" in proxied.get(next(link for link in links if link.endswith(".js"))).headers["cache-control"]
    assert proxied.get("/lab/static/older/plate.js").raise_for_status().headers["cache-control"] == "no-store"


def test_a_share_short_of_all_is_never_shown_as_all():
    assert [percent(share, 0) for share in (0.999, 1, 0.5)] == ["99%", "100%", "50%"]
    assert percent(0.99999) == "99.9%"


def test_a_reason_counts_plates_as_the_plate_page_does():
    job = "0a1b2c3d-0000-4000-8000-000000000000"
    linked = link_jobs(f"Plate 0 of job {job} was approved.", str)
    assert linked == f'<a href="/jobs/{job}/plates/0">Plate 1 of job 0a1b2c3d</a> was approved.'
