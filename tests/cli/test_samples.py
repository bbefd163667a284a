import csv
import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest

import orthocall as package
from orthocall.samples import shelf
from tests.samples.made_up_studies import offspring, outbred
from tests.samples.simulated_studies import as_table, batch_of

FILES = ("first.csv", "second.csv")


@pytest.fixture(autouse=True)
def study(orthocall):
    """Two runs of other markers. S2 is a self of S0, and S4 is mixed."""
    random = np.random.default_rng(0)
    dosages = outbred(random, 60, 48).astype(float)
    mother, father = dosages[:2].astype(int)
    dosages[2], dosages[3] = offspring(random, mother, mother), offspring(random, mother, father)
    dosages[4] = 0.65 * dosages[4] + 0.35 * dosages[5]
    for number, name in enumerate(FILES):
        Path(name).write_bytes(as_table(batch_of(dosages[:, number::2], first_marker=24 * number, seed=number)))
    Path("sheet.csv").write_text("sample,mother,father\nS2,S0,S1\nS3,S0,S1\nS99,S0,<b>\n")


def flagged(result):
    return {row["sample"]: row["findings"] for row in csv.DictReader(io.StringIO(result.stdout)) if row["findings"]}


def test_the_files_are_judged_together(orthocall):
    result = orthocall("score", *FILES, "--samples", "sheet.csv", "-f", "samples")
    assert flagged(result) == {"S2": "selfed", "S4": "mixture"}
    assert "Samples in the sheet that are on no plate: S99." in result.stderr
    judgement = package.judge(*FILES, samples="sheet.csv")
    assert [row["sample"] for row in judgement["samples"] if row["verdict"] != "ok"] == ["S2", "S4"]


def test_findings_are_said_whatever_the_format(orthocall):
    result = orthocall("score", *FILES, "--samples", "sheet.csv", "--check", code=3)
    assert "60 samples (58 ok, 2 check, 0 failed)." in result.stderr
    assert "check: S2: selfed: fits a self of S0" in result.stderr
    result = orthocall("score", *FILES, "-f", "json")
    assert "check: S4: mixture" in result.stderr
    wells = [plate["wells"][4] for line in result.stdout.splitlines() for plate in json.loads(line)["plates"]]
    assert {(well["call"], well["held"]) for well in wells} == {(None, "mixture")}


def test_accepting_a_sample_clears_its_findings(orthocall):
    result = orthocall("score", *FILES, "--samples", "sheet.csv", "-f", "samples", "--accept", "S4")
    assert flagged(result) == {"S2": "selfed"}


def test_the_report_and_the_bundle_have_the_verdicts(orthocall):
    outputs = "--bundle", "-o", "all.zip", "--report", "report.html"
    orthocall("score", *FILES, "--samples", "sheet.csv", "--study", "Trial <4>", *outputs)
    report = Path("report.html").read_text()
    assert all(text in report for text in ("Trial &lt;4&gt;", "fits a self of S0", "DNA to extract again: 1"))
    assert {"genotypes.samples.csv", "genotypes.next-steps.csv"} < set(zipfile.ZipFile("all.zip").namelist())


def test_a_bad_sheet_is_named_and_never_overwritten(orthocall):
    assert "plate.csv" in orthocall("score", *FILES, "--samples", "plate.csv", "-o", "plate.csv", code=1).stderr
    assert (
        "tiny.csv: The file has no sample sheet" in orthocall("score", *FILES, "--samples", "tiny.csv", code=1).stderr
    )


def test_a_study_too_large_for_memory_gives_the_same(orthocall, monkeypatch):
    commands = [("score", *FILES, "--samples", "sheet.csv", "-f", format) for format in ("samples", "csv", "json")]
    in_memory = [orthocall(*command).stdout for command in commands]
    monkeypatch.setattr(shelf, "WELLS_IN_MEMORY", 0)
    assert [orthocall(*command).stdout for command in commands] == in_memory


def test_a_server_gives_the_same_verdicts_and_takes_mends(orthocall, server, monkeypatch):
    monkeypatch.setenv("ORTHOCALL_URL", server.url)
    monkeypatch.setenv("ORTHOCALL_API_KEY", server.key)
    study = "--study", "Trial 4"
    sent = orthocall("submit", *FILES, *study, "--samples", "sheet.csv", "--reference", "none", "--check", code=3)
    assert "check: S2: selfed" in sent.stderr
    local = orthocall("score", *FILES, "--samples", "sheet.csv", "-f", "samples").stdout
    assert orthocall("export", *study, "-f", "samples").stdout == local
    assert "fits a self of S0" in orthocall("export", *study, "-f", "html").stdout
    assert "Trial 4\t2\t" in orthocall("studies").stdout

    orthocall("mend", "accept", "S4", "mixture", *study, "--reason", "A pool.")
    excluded = orthocall("mend", "exclude", "S2", *study).stdout.strip()
    assert flagged(orthocall("export", *study, "-f", "samples")) == {}
    assert "Undid: Excluded S2." in orthocall("mend", "undo", excluded).stderr
    first, second = sent.stdout.split()
    orthocall("mend", "exchange", first, "S7", "S8")
    orthocall("mend", "rename", first, "S9", "S90")
    assert len(orthocall("mend", "list", *study).stdout.splitlines()) == 5
    orthocall("move", second, "--study", "")
    assert second not in orthocall("jobs", *study).stdout
    assert "2 unchanged" in orthocall("samples", "sheet.csv", "--delete", "S99", *study).stderr
