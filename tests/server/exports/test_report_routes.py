from orthocall.plots.plot import draw_plot
from tests.api import problem, results, run_job, simulated


def test_the_report_has_every_plot(project, client):
    job = run_job(client, simulated(plates=3) | {"external_id": "order <7>"})
    response = project.client("read").get(f"/v1/jobs/{job['id']}/report")
    assert response.headers["Content-Type"] == "text/html; charset=utf-8"
    assert "sandbox" in response.headers["Content-Security-Policy"]
    assert "<h1>order &lt;7&gt;</h1>" in response.text
    assert response.text.count("<svg") == 3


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
