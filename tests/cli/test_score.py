import csv
import io
import json
import os
import pty
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

import numba
import pytest
from numba.core import event

from orthocall.cli.local_run import CompileNotice
from orthocall.scoring import reference_key, score_batch
from orthocall.scoring.memory import build_reference, measure_layout
from orthocall.simulation import simulate_batch
from tests.cli.plate_files import simulated_table
from tests.formats.readers.test_real_exports import CONTENTS, SHARED
from tests.reviewing import doubtful
from tests.servers import CHECKOUT

CONTRACT = "plate_id,assay,well,sample,role,x,y,call,dosage,confidence,reason,plate_status"
ENVIRONMENT = os.environ | {"PYTHONPATH": str(CHECKOUT / "service"), "TERM": "xterm"}


def rows(result):
    return list(csv.DictReader(io.StringIO(result.stdout)))


def calls(result):
    return [(row["dosage"], row["confidence"]) for row in rows(result)]


def test_a_row_a_well_on_stdout_and_a_summary_on_stderr(orthocall):
    result = orthocall("score", "plate.csv", "--check")
    assert result.stdout.startswith(CONTRACT)
    assert len(rows(result)) == 96
    assert sum(row["dosage"] == row["vendor_call"] != "" for row in rows(result)) > 85
    assert "plate.csv (plain table): 1 plate (1 pass, 0 review, 0 fail)" in result.stderr
    assert "Vendor's calls: 0 of" in result.stderr


def test_the_vendors_calls_are_compared_and_change_nothing(orthocall):
    Path("wrong.csv").write_text(Path("plate.csv").read_text().replace(",0,A,G", ",2,A,G"))
    right, wrong = orthocall("score", "plate.csv"), orthocall("score", "wrong.csv", "--unreleased")
    assert calls(wrong) == calls(right)
    assert [row["vendor_agrees"] == "false" for row in rows(wrong)] == [row["dosage"] == "0" for row in rows(right)]
    assert f"Vendor's calls: {sum(row['dosage'] == '0' for row in rows(right))} of" in wrong.stderr


def test_a_table_and_the_same_wells_as_json_give_the_same_calls(orthocall):
    from_json = orthocall("score", "-", input=json.dumps(simulated_table()[1].batch))
    assert calls(from_json) == calls(orthocall("score", "plate.csv"))


@pytest.mark.skipif(not SHARED.is_dir(), reason="the real exports are not in ../shared")
@pytest.mark.parametrize("name", CONTENTS)
def test_a_real_export_and_its_json_give_the_same_rows(orthocall, name):
    path = str(SHARED / "exports" / name)
    orthocall("score", path, "--format", "batch", "-o", "batch.json")
    assert orthocall("score", "batch.json").stdout == orthocall("score", path).stdout


def test_options_reach_the_reader_and_the_engine(orthocall):
    Path("odd.csv").write_text("Tube;Green;Red\nA1;1,234;2,345\nA2;1,234;2,345\n")
    Path("map.csv").write_text("well,sample\nA1,H2O\n")
    reading = "--column well=Tube --column x=Green --column y=Red --decimal comma --plate-map map.csv --role H*=ntc"
    scoring = "--assay a --plate-id p --read 2 --instrument i --ploidy 4 --parent P1 --parent P2 --min-confidence 0.9"
    result = json.loads(orthocall("score", "odd.csv", "-f", "json", *reading.split(), *scoring.split()).stdout)
    (plate,) = result["plates"]
    assert [plate[name] for name in ("plate_id", "assay", "read", "instrument", "ploidy")] == ["p", "a", 2, "i", 4]
    assert (plate["wells"][0]["x"], plate["wells"][0]["role"]) == (1.234, "ntc")
    assert result["options"]["population"] == {"kind": "f1", "parents": ["P1", "P2"]}
    assert result["options"]["min_confidence"] == 0.9


def test_format_follows_the_outputs_name_and_the_registry_is_used(orthocall):
    assay = rows(orthocall("score", "plate.csv"))[0]["assay"]
    Path("assays.csv").write_text(
        f"name,allele_x,allele_y,chromosome,position,strand,reference_allele\n{assay},A,G,1,77,+,A\n"
    )
    orthocall("score", "plate.csv", "--assays", "assays.csv", "-o", "calls.vcf", "--report", "report.html")
    assert f"1\t77\t{assay}\tA\tG" in Path("calls.vcf").read_text()
    assert "<svg" in Path("report.html").read_text()


def test_several_files_are_merged(orthocall):
    Path("repeat.csv").write_text(simulated_table(seed=2)[0])
    orthocall("score", "plate.csv", "repeat.csv", "-f", "grid", "--bundle", "-o", "calls.zip")
    assert "genotypes.conflicts.csv" in zipfile.ZipFile("calls.zip").namelist()
    assert {row["job"] for row in rows(orthocall("score", "plate.csv", "repeat.csv"))} == {"plate.csv", "repeat.csv"}


def test_exported_reference_is_used_where_it_matches(orthocall):
    batch = json.loads(orthocall("score", "plate.csv", "-f", "batch").stdout)
    key, layout = reference_key(batch["plates"][0], {}, None), measure_layout(next(score_batch(batch).plates()))
    Path("history.json").write_text(json.dumps([build_reference(key, [layout], version) for version in (3, 2)]))
    result = orthocall("score", "plate.csv", "--reference", "history.json", "-f", "json")
    assert json.loads(result.stdout)["plates"][0]["reference_version"] == 3
    assert "No assay memory matches" in orthocall("score", "tiny.csv", "--reference", "history.json").stderr
    assert "not an exported assay memory" in orthocall("score", "tiny.csv", "--reference", "plate.csv", code=1).stderr
    for version, given in ((1, ["--reference", "history.json"]), (2, [])):
        Path("pinned.json").write_text(json.dumps(batch | {"options": {"reference": version}}))
        assert f"asks for version {version}" in orthocall("score", "pinned.json", *given, code=1).stderr
    result = orthocall("score", "pinned.json", "--reference", "history.json", "-f", "json")
    assert json.loads(result.stdout)["plates"][0]["reference_version"] == 2


def test_exit_codes(orthocall):
    assert "fail: tiny" in orthocall("score", "tiny.csv").stderr
    orthocall("score", "plate.csv", "tiny.csv", "--check", code=3)
    orthocall("score", "plate.csv", "--format", "pdf", code=2)
    assert "absent.csv: No such file" in orthocall("score", "absent.csv", code=1).stderr
    assert "ploidy" in orthocall("score", "plate.csv", "--ploidy", "9", code=1).stderr


def test_a_bad_file_gives_no_output(orthocall):
    Path("bad.csv").write_text("well,x,y\nA1,1,z\n")
    result = orthocall("score", "plate.csv", "bad.csv", code=1)
    assert (result.stdout, result.stderr[:34]) == ("", "error: bad.csv: Line 2: y is 'z', ")


def test_no_file_is_lost(orthocall):
    before = Path("plate.csv").read_text()
    orthocall("score", "plate.csv", "-o", "./plate.csv", code=1)
    orthocall("score", "tiny.csv", "-f", "vcf", "-o", "plate.csv", code=1)
    assert Path("plate.csv").read_text() == before
    assert sorted(path.name for path in Path().iterdir()) == ["plate.csv", "tiny.csv"]


def test_quiet_keeps_the_notes_and_a_name_cannot_drive_the_terminal(orthocall):
    assert all(line.startswith("note: ") for line in orthocall("score", "tiny.csv", "-q").stderr.splitlines())
    assert "fail: \\x1b[2J" in orthocall("score", "tiny.csv", "--plate-id", "\x1b[2J").stderr


def test_compiling_is_announced_once(capsys):
    with event.install_listener("numba:compile", CompileNotice()):
        assert numba.njit(lambda: 1)() + numba.njit(lambda: 2)() == 3
    assert capsys.readouterr().err.count("Compiling") == 1


def test_a_warm_start_loads_no_server_library(orthocall):
    orthocall("score", "plate.csv")
    command = [sys.executable, "-X", "importtime", "-m", "orthocall", "score", "plate.csv"]
    log = subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "numba" in imported
    assert not imported & {"fastapi", "sqlalchemy", "scipy.stats", "rich", "httpx", "jinja2"}
    assert "Compiling" not in log


def test_slow_work_shows_progress_on_a_terminal(orthocall):
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "orthocall", "score", "-"]
    with Path("calls.csv").open("wb") as out:
        process = subprocess.Popen(command, env=ENVIRONMENT, stdin=subprocess.PIPE, stdout=out, stderr=terminal)
    os.close(terminal)
    shown = b""
    with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as reader:
        while chunk := reader.read(4096):
            shown += chunk
            if b"Reading -" in shown and not process.stdin.closed:  # Its input comes only now.
                process.stdin.write(Path("plate.csv").read_bytes())
                process.stdin.close()
    assert process.wait() == 0
    assert b"Writing -: plate 1 of 1" in shown
    assert Path("calls.csv").read_text() == orthocall("score", "plate.csv").stdout.replace("\r\n", "\n")


@pytest.mark.parametrize(
    ("reads", "other_samples", "current"),
    [
        (("1", "2"), False, ["second.csv"]),
        (("2", "1"), False, ["first.csv"]),
        (("", "1"), False, ["second.csv"]),
        (("1", ""), False, ["first.csv"]),
        (("1", "2"), True, ["first.csv", "second.csv"]),
    ],
)
def test_reads_in_two_files_are_not_replicates(orthocall, reads, other_samples, current):
    header, *lines = Path("plate.csv").read_text().splitlines()
    for name, read in zip(("first.csv", "second.csv"), reads, strict=True):
        table = f"{header},read\n" + "".join(f"{line},{read}\n" for line in lines)
        table = table.replace("SIM0", name) if other_samples else table
        Path(name).write_text(table.replace(",0.2", ",0.20", 1) if name == "second.csv" else table)  # Not a copy.
    wells = rows(orthocall("score", "first.csv", "second.csv"))
    for column in ("current_read", "released"):
        assert sorted({well["job"] for well in wells if well[column] == "true"}) == current


@pytest.mark.parametrize("files", [("early.csv", "late.csv"), ("late.csv", "early.csv")])
def test_of_two_reads_with_no_number_the_brighter_is_used(orthocall, files):
    for name, gain in (("early.csv", (1, 1)), ("late.csv", (2, 2))):
        Path(name).write_text(simulated_table(gain=gain)[0])
    done = orthocall("score", *files)
    assert {well["job"] for well in rows(done) if well["current_read"] == "true"} == {"late.csv"}
    assert "The later read, in late.csv, is used, and not that in early.csv." in done.stderr


@pytest.mark.parametrize(
    "arguments", [("-o", "calls.vcf.gz"), ("-o", "calls.zip"), ("-o", "calls.nex"), ("-f", "batch", "--check")]
)
def test_what_cannot_be_done_as_asked_is_refused(orthocall, arguments):
    assert orthocall("score", "plate.csv", *arguments, code=2).stdout == ""
    assert not list(Path().glob("calls*"))


def test_what_the_table_of_assays_does_not_settle_is_noted(orthocall):
    Path("assays.csv").write_text("assay,chromosome,ploidy level\nSNP-1,1,4\n")
    notes = orthocall("score", "plate.csv", "--assays", "assays.csv", "-q").stderr
    assert "not read: 'ploidy level'" in notes
    assert "no row for 'snp1'" in notes


def test_a_plate_that_waits_gives_only_provisional_calls(orthocall):
    Path("doubtful.json").write_text(json.dumps(doubtful()))
    held, given = (rows(orthocall("score", "doubtful.json", *asked)) for asked in ((), ("--unreleased",)))
    assert {row[name] for row in held for name in ("call", "dosage", "genotype")} == {""}
    for name, same in (("provisional_call", "call"), ("auto_dosage", "dosage")):
        assert [row[name] for row in held] == [row[same] for row in given] != [""] * len(held)


def test_notes_and_conflicts_reach_the_terminal_and_the_csv(orthocall):
    batch, dosages = simulate_batch(1)
    batch["options"] = {"population": {"kind": "f1", "parents": ["nobody", "SIM0001"]}}
    wells = batch["plates"][0]["wells"]
    first, second = (list(dosages[0]).index(dosage) for dosage in (0, 2))
    wells[second]["sample"] = wells[first]["sample"]
    Path("cross.json").write_text(json.dumps(batch))
    result = orthocall("score", "cross.json", "--quiet", "--unreleased")
    assert "parent" in result.stderr and "replicates disagree: 1." in result.stderr
    table = rows(result)
    assert "parents_absent" in table[0]["flags"] and "parent" in table[0]["flag_messages"]
    assert {n for n, row in enumerate(table) if row["replicate_conflict"] == "true"} == {first, second}
