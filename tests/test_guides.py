"""Each guide's examples, run in order against a real server, with a key of the role that the guide names."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from orthocall.server.db.paging import write_cursor
from tests.api import run_job, simulated
from tests.cli.plate_files import simulated_table
from tests.reviewing import Entry, doubtful, labelled
from tests.servers import CHECKOUT, PATIENCE_SECONDS, serving

GUIDES = CHECKOUT / "docs/guides"


@pytest.fixture(scope="module")
def server(_new_settings, tmp_path_factory):
    """Its own, since a guide lists whatever is stored."""
    with serving(_new_settings("sqlite"), tmp_path_factory.mktemp("log")) as server:
        yield server


@pytest.fixture
def examples(server, tmp_path, monkeypatch):
    """`examples(guide, role, language)` sets the scene, and returns the guide's code as one script."""
    monkeypatch.chdir(tmp_path)
    Path("run.txt").write_text(simulated_table()[0])

    def prepare(guide, role, language):
        key = server.client.post("/v1/keys", json={"name": guide, "role": role}).json()["key"]
        scene = {"ORTHOCALL_URL": server.url, "ORTHOCALL_API_KEY": key, "PYTHONPATH": str(CHECKOUT / "service")}
        for name, value in (scene | {"no_proxy": "127.0.0.1"}).items():
            monkeypatch.setenv(name, value)
        page = (GUIDES / f"{guide}.md").read_text()
        blocks = re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL)
        assert f"`{role}` key" in page and {kind for kind, _ in blocks} == {language}
        return "\n".join(code for _, code in blocks)

    return prepare


def run_in_shell(script):
    command = f'orthocall() {{ {shlex.quote(sys.executable)} -m orthocall "$@"; }}\n{script}'
    done = subprocess.run(["sh", "-euc", command], capture_output=True, text=True, timeout=PATIENCE_SECONDS)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_every_guide_has_a_test():
    assert [page.stem for page in GUIDES.iterdir() if f"test_the_{page.stem}_guide" not in globals()] == []


def test_the_lims_guide(examples, server, capsys):
    guide = {}
    exec(examples("lims", "submit", "python"), guide)
    job, lims = guide["job"], guide["lims"]
    assert "45 genotypes" in capsys.readouterr().out and guide["found"] == job

    def loaded():
        guide["catch_up"]()
        return {sample: genotype for (sample, _), genotype in lims["calls"][job["id"]].items()}

    every_call = {f"S{n}": ["A/A", "A/G", "G/G"][n % 3] for n in range(45)}
    assert loaded() == every_call
    entry = Entry(server.client, job)
    entry.override(W45=None, W46=0)  # The second wells of S0 and S1.
    entry.change("approve")
    del every_call["S1"]
    assert loaded() == every_call
    lims["calls"]["lost in a restore"], lims["cursor"] = {}, write_cursor((99, 99, "its seal"))
    assert loaded() == every_call and "lost in a restore" not in lims["calls"]
    entry.change("reject")
    assert loaded() == {}
    entry.change("approve")
    assert loaded()
    server.client.delete(f"/v1/jobs/{job['id']}?reason=Unwanted")
    assert loaded() == {}


def test_the_instrument_guide(examples):
    if not shutil.which("curl"):
        pytest.skip("needs curl: apt install curl")
    printed = run_in_shell(examples("instrument", "submit", "sh"))
    result, end = json.JSONDecoder().raw_decode(printed)
    assert [well["dosage"] for well in result["plates"][0]["wells"]] == [0] * 4 + [1] * 4 + [2] * 4 + [None] * 2
    job = json.loads(printed[end:])
    assert (job["status"], job["external_id"], job["well_count"]) == ("done", "run-311", 96)


def test_the_dashboards_guide(examples, server, capsys):
    run_job(server.client, labelled(doubtful(), plate_id="leaky"))
    run_job(server.client, simulated())
    exec(examples("dashboards", "read", "python"), {})
    printed = capsys.readouterr().out
    for expected in ("waiting: leaky snp1", "call rate", "SIM0002 {'snp1':", "96 points, 3 lines"):
        assert expected in printed


def test_the_scientist_guide(examples):
    assert "trial-7" in run_in_shell(examples("scientist", "review", "sh"))
    assert "plate_status" in Path("calls.csv").read_text() and "A/G" in Path("genotypes.csv").read_text().replace(
        ":", "/"
    )
    assert all(Path(name).stat().st_size for name in ("run.html", "calls.xlsx", "to-repeat.csv"))
