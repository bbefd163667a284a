import hashlib
import html

from orthocall.plots.plot import draw_plot
from orthocall.version import VERSION
from tests.api import PATIENCE_SECONDS, problem, results, run_job, simulated
from tests.cli.plate_files import simulated_table
from tests.reviewing import Entry


def test_the_report_has_every_plot(project, client):
    job = run_job(client, simulated(plates=3) | {"external_id": "order <7>"})
    response = project.client("read").get(f"/v1/jobs/{job['id']}/report")
    assert response.headers["Content-Type"] == "text/html; charset=utf-8"
    assert "sandbox" in response.headers["Content-Security-Policy"]
    assert "<h1>order &lt;7&gt;</h1>" in response.text
    assert response.text.count("<svg") == 3
    saved = client.get(f"/v1/jobs/{job['id']}/report", params={"download": True})
    assert saved.headers["Content-Disposition"] == "attachment; filename*=UTF-8''order%20%3C7%3E.report.html"
    assert saved.text == response.text


def test_a_plot_is_of_the_entry_asked_for(client):
    job = run_job(client, simulated(plates=2))
    path, plate = f"/v1/jobs/{job['id']}/plates/1/plot", results(client, job)["plates"][1]
    assert client.get(path).text == draw_plot(plate)
    assert client.get(path, params={"thumbnail": True}).text == draw_plot(plate, thumbnail=True)
    png = client.get(path, params={"format": "png"})
    assert (png.headers["Content-Type"], png.content[:4]) == ("image/png", b"\x89PNG")
    problem(client.get(f"/v1/jobs/{job['id']}/plates/2/plot"), 404)


def test_another_project_sees_neither(client, other_project):
    job = run_job(client, simulated(wells=8))
    for path in ("report", "plates/0/plot"):
        problem(other_project.client().get(f"/v1/jobs/{job['id']}/{path}"), 404)


def test_the_report_is_a_record_for_an_auditor(project):
    table = simulated_table(wells=48)[0].replace(",x,y,", ",FAM,HEX,")
    form = {"options": '{"min_confidence": 0.8}', "role": "SIM0009=omit"}
    upload = {"files": {"file": ("run.csv", table)}, "data": form, "params": {"wait": PATIENCE_SECONDS}}
    job = project.client("submit", "Night shift").post("/v1/jobs", **upload).json()
    wells = [{"well": f"B{column:02}", "dosage": None} for column in range(1, 13)]
    Entry(project.client("review", "First reviewer"), job).change("calls", wells=wells, reason="The tips were blocked.")
    Entry(project.client("review", "Second reviewer"), job).change("approve")
    page = html.unescape(project.client("read").get(f"/v1/jobs/{job['id']}/report").text)
    record = page.partition('id="record"')[2]
    facts = [job["id"], job["created_at"][:10], "Night shift", hashlib.sha256(table.encode()).hexdigest(), VERSION]
    facts += ["min confidence 0.8", "SIM0009=omit", job["notes"][0], "First reviewer", "The tips were blocked."]
    assert [fact for fact in [*facts, *(well["well"] for well in wells)] if fact not in record] == []
    assert "Approved by Second reviewer" in page
