"""Each tutorial's commands, run in order. What it shows as their output must be printed."""

import csv
import os
import re
import shlex
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from typer.testing import CliRunner

from orthocall.cli import app
from orthocall.server.db.paging import write_cursor
from tests.reviewing import Entry
from tests.servers import CHECKOUT, serving

TUTORIALS = CHECKOUT / "docs/tutorials"


@pytest.fixture
def follow(tmp_path, monkeypatch, capsys):
    """`follow(name)` returns the variables that the tutorial's Python has set."""
    monkeypatch.chdir(tmp_path)

    def run(name):
        variables, printed = {}, ""
        for language, code in re.findall(r"```(\w+)\n(.*?)```", (TUTORIALS / f"{name}.md").read_text(), re.DOTALL):
            if language == "sh":
                printed = "".join(map(run_command, code.replace("\\\n", "").splitlines()))
            elif language == "python":
                exec(code, variables)
                printed = capsys.readouterr().out
            else:
                assert [line for line in code.splitlines() if line not in printed] == [], printed
        return variables

    return run


def run_command(line):
    program, *arguments = shlex.split(line)
    if program == "cd":
        os.chdir(*arguments)
        return ""
    if program != "orthocall":
        return subprocess.check_output([program, *arguments], text=True)
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def test_every_tutorial_has_a_test():
    assert [page.stem for page in TUTORIALS.iterdir() if f"test_the_{page.stem}_tutorial" not in globals()] == []


def test_the_crosses_tutorial(follow):
    follow("crosses")
    outcomes = Counter(row["parentage"] for row in csv.DictReader(Path("verdicts.csv").read_text().splitlines()))
    assert outcomes == {"true_cross": 75, "selfed": 3, "parent_excluded": 1, "cannot_tell": 1, "": 4}
    assert "0 of 0" not in Path("verdicts.csv").read_text()
    assert "\nA01,A:G," in Path("genotypes.csv").read_text()


def test_the_replicates_tutorial(follow):
    follow("replicates")
    assert re.search(r"^T20,snp101,.*,3,3,2,1$", Path("consensus.csv").read_text(), re.MULTILINE)
    assert "T17" in Path("population.txt").read_text()


def test_the_lims_tutorial(follow, _new_settings, tmp_path, monkeypatch):
    with serving(_new_settings("sqlite"), tmp_path) as server:
        for name, value in {"ORTHOCALL_URL": server.url, "ORTHOCALL_API_KEY": server.key, "no_proxy": "*"}.items():
            monkeypatch.setenv(name, value)
        tutorial = follow("lims")
        job, lims = tutorial["job"], tutorial["lims"]

        def loaded():
            tutorial["catch_up"]()
            return lims["calls"][job["id"]]

        both = {(f"S{n}", assay): ["A/A", "A/G", "G/G"][n % 3] for n in range(45) for assay in ("snp1", "snp2")}
        assert loaded() == both
        lims["calls"]["lost in a restore"], lims["cursor"] = {}, write_cursor((99, 99, "its seal"))
        assert loaded() == both and "lost in a restore" not in lims["calls"]
        Entry(server.client, job).change("reject")
        assert loaded() == {key: call for key, call in both.items() if key[1] == "snp2"}
        server.client.delete(f"/v1/jobs/{job['id']}?reason=Unwanted")
        assert loaded() == {}


def test_the_examples_overwrite_nothing(tmp_path):
    (tmp_path / "plants.csv").write_text("mine")
    result = CliRunner().invoke(app, ["examples", str(tmp_path)])
    assert result.exit_code == 1 and "plants.csv would be overwritten" in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
