import itertools
import os
import sqlite3
import threading
import uuid
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

from orthocall.cli.watching import folder as folders
from orthocall.cli.watching import watcher
from tests.cli.plate_files import simulated_table
from tests.servers import Process, environment_for, eventually, free_port

SEEDS = itertools.count(7000)


def export(wells=24):
    seed = next(SEEDS)
    return simulated_table(seed, wells)[0].replace(",SIM", f",W{seed}-").encode()


@pytest.fixture
def lab(server, orthocall, tmp_path, monkeypatch):
    """A folder, and a way to the server on which `lab.mishap(body)` may give a status, or "lost" for a lost answer."""
    lab = SimpleNamespace(folder=tmp_path / "exports", study=uuid.uuid4().hex, mishap=lambda body: None, uploads=0)
    lab.folder.mkdir()

    class Relay(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            lab.uploads += bool(body)
            if isinstance(mishap := lab.mishap(body), int):
                return self.send_error(mishap)
            answer = server.client.request(self.command, self.path, content=body, headers=dict(self.headers))
            if mishap != "lost":
                self.send_response(answer.status_code)
                self.end_headers()
                self.wfile.write(answer.content)
            return None

        do_POST = do_GET  # noqa: N815

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as relay:
        threading.Thread(target=relay.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("ORTHOCALL_URL", f"http://127.0.0.1:{relay.server_port}")
        monkeypatch.setenv("ORTHOCALL_API_KEY", server.key)
        monkeypatch.setenv("ORTHOCALL_DATA_DIR", str(tmp_path / "data"))
        command = "watch", str(lab.folder), "--once", "--settle", "0", "--study", lab.study
        lab.watch = lambda *more, code=0: orthocall(*command, *more, code=code).stderr
        lab.jobs = lambda: server.client.get("/v1/jobs", params={"study": lab.study}).json()["items"][::-1]
        lab.sent = lambda: [server.client.get(f"/v1/jobs/{job['id']}/input?kind=upload").content for job in lab.jobs()]
        yield lab
        relay.shutdown()


def test_exports_are_sent_once_oldest_first_and_left_as_they_were(lab, server):
    (lab.folder / "März").mkdir()
    exports = {lab.folder / "z.csv": export(), lab.folder / "März" / "a b.TXT": export()}
    for age, (path, data) in enumerate(exports.items()):
        path.write_bytes(data)
        os.utime(path, (1e9 + age, 1e9 + age))
    for name in ("~$z.csv", ".~lock.z.csv#", "next.csv.part", "A1B2.TMP", "run.eds"):
        (lab.folder / name).write_bytes(export())
    (lab.folder / "empty.csv").touch()
    (lab.folder / "link.csv").symlink_to(Path("plate.csv").absolute())
    before = {path: path.stat().st_mtime_ns for path in lab.folder.rglob("*")}
    said = lab.watch("--instrument", "reader-2")
    assert "z.csv: done; 1 plate" in said and "run.eds: passed over. The file is an Applied Biosystems" in said
    assert lab.sent() == list(exports.values())
    assert server.client.get(f"/v1/jobs/{lab.jobs()[0]['id']}/plates/0").json()["instrument"] == "reader-2"
    assert before == {path: path.stat().st_mtime_ns for path in lab.folder.rglob("*")}

    (lab.folder / "z.csv").rename(lab.folder / "März" / "done.csv")
    assert "the same as z.csv" in lab.watch() and lab.uploads == 2
    with closing(sqlite3.connect(next(Path("data").rglob("*.sqlite")))) as record, record:
        record.execute("UPDATE exports SET job_id = 'lost-in-a-restore' WHERE rowid = 2")
    assert "will be sent again" in lab.watch("--instrument", "reader-2") and lab.uploads == 3
    assert "The server has it already" in lab.watch("--data-dir", "another-pc") and len(lab.jobs()) == 2


def test_a_refused_file_gets_a_notice_and_blocks_nothing(lab):
    unusual, good = export().replace(b",x,y,", b",green,yellow,"), export()
    (lab.folder / "a.csv").write_bytes(unusual)
    (lab.folder / "b.csv").write_bytes(good)
    reason = lab.watch(code=1).split("a.csv: refused. ")[1].splitlines()[0]
    notice = lab.folder / "a.csv.orthocall-problem.txt"
    assert reason in notice.read_text() and lab.sent() == [good]
    lab.watch()
    assert lab.uploads == 2
    (lab.folder / "map.csv").write_text("well,sample\nA01,mapped\n")
    lab.watch("--column", "x=green", "--column", "y=yellow", "--plate-map", str(lab.folder / "map.csv"))
    assert lab.sent() == [good, unusual] and not notice.exists()


def test_runs_that_are_overwritten_during_an_outage_all_arrive_in_order(lab, monkeypatch):
    monkeypatch.setattr(watcher, "OUTAGE_NOTICE_SECONDS", 0)
    runs = [export(), export(), export()]
    for run, mishap in zip(runs, (503, 507, "lost"), strict=True):
        lab.mishap = lambda body, mishap=mishap: mishap if body else None
        (lab.folder / "export.csv").write_bytes(run)
        assert "Files are kept" in lab.watch(code=4)
    assert (lab.folder / "Not sending.orthocall-problem.txt").exists() and lab.sent() == runs[:1]
    lab.mishap = lambda body: None
    lab.watch()
    assert lab.sent() == runs and [path.name for path in lab.folder.iterdir()] == ["export.csv"]


def test_a_file_that_was_sent_too_soon_is_replaced_by_the_whole(lab, server):
    whole = export(48)
    for data in (b"".join(whole.splitlines(keepends=True)[:30]), whole):
        (lab.folder / "run.csv").write_bytes(data)
        lab.watch()
    part, all_of_it = lab.jobs()
    assert (part["replaced_by"], all_of_it["well_count"]) == (all_of_it["id"], 48)
    assert not server.client.get(f"/v1/jobs/{part['id']}/plates/0").json()["released"]
    other = server.client.post("/v1/jobs", files={"file": export()}, data={"continues": all_of_it["id"]})
    assert other.status_code == 422 and "does not begin with" in other.text


def test_a_wrong_key_or_folder_stops_it_at_the_start_but_a_share_may_be_away(lab, monkeypatch):
    (lab.folder / "run.csv").write_bytes(export())
    with monkeypatch.context() as patch:
        patch.setenv("ORTHOCALL_API_KEY", "wrong")
        assert "unknown, expired or revoked" in lab.watch(code=1)
    with away(lab.folder):
        assert "is not a folder" in lab.watch(code=1)
    assert "No answer" in lab.watch("--url", f"http://127.0.0.1:{free_port()}", code=4)
    lab.mishap = lambda body: 403 if body else None
    lab.watch(code=4)
    lab.mishap = lambda body: None
    with away(lab.folder):
        assert "cannot be read" in lab.watch(code=4)
    assert len(lab.jobs()) == 1


@contextmanager
def away(folder):
    folder.rename(folder.with_name("away"))
    yield
    folder.with_name("away").rename(folder)


def test_a_running_watcher_outlasts_its_share_a_poisonous_file_and_a_kill_in_mid_send(lab, server, tmp_path):
    poison, first, second = export(), export(), export()
    environment = environment_for({name: os.environ[f"ORTHOCALL_{name}"] for name in ("URL", "API_KEY", "DATA_DIR")})
    command = ["watch", str(lab.folder), "--settle", "0.1", "--study", lab.study]
    running = Process(command, environment, tmp_path / "log")
    try:
        lab.mishap = lambda body: 500 if poison in body else running.kill() if second in body else None
        running.wait_for_line("watching")
        with away(lab.folder):
            running.wait_for_line("cannot be read")
        (lab.folder / "a.csv").write_bytes(poison)
        (lab.folder / "b.tmp").write_bytes(first)
        (lab.folder / "b.tmp").rename(lab.folder / "b.csv")
        running.wait_for_line("b.csv: done")
        assert "500" in (lab.folder / "a.csv.orthocall-problem.txt").read_text()
        (lab.folder / "c.csv").write_bytes(second)
        eventually(lambda: len(lab.jobs()) == 2)
    finally:
        running.kill()
    lab.mishap = lambda body: None
    lab.watch()
    assert lab.sent() == [first, second, poison]


@pytest.fixture
def seconds_until_whole(tmp_path, monkeypatch):
    """Looks once a made-up second, and calls `meanwhile(second)` before each look."""
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(folders, "time", clock)

    def measure(meanwhile=lambda second: None):
        folder = folders.Folder(tmp_path, settle_seconds=10)
        for clock.now in range(1000):
            meanwhile(clock.now)
            if list(folder.whole_files({}, print)):
                return clock.now
        return None

    return measure


def test_a_file_is_whole_once_it_lies_still_and_is_let_go(tmp_path, seconds_until_whole):
    path = tmp_path / "run.csv"
    assert (
        seconds_until_whole(lambda second: second <= 45 and second % 9 == 0 and path.write_text("1\n" * second)) == 56
    )
    path.write_text("well,x,y\nA1,1200,34")
    assert seconds_until_whole() == 31
    path.write_text("well,x,y\n", encoding="utf-16")
    with path.open("rb"):
        assert seconds_until_whole() == 11
    with path.open("ab") as writer:
        assert seconds_until_whole(lambda second: second == 35 and writer.close()) == 41
    (tmp_path / "run.csv.lock").touch()
    assert seconds_until_whole() == 601


def test_patterns_and_dates_choose_the_files(tmp_path):
    for name in ("Run Allelic.CSV", "Run Melt.csv", "old/x allelic.csv", "new/y allelic.csv", "2001 allelic.csv"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("1\n")
    os.utime(tmp_path / "2001 allelic.csv", (1e9, 1e9))
    folder = folders.Folder(tmp_path, 0, patterns=["*allelic*.csv"], ignored=["OLD"], not_before=1.1e9)
    found = [file.name for _ in range(3) for file in folder.whole_files({}, print)]
    assert sorted(found) == ["Run Allelic.CSV", "new/y allelic.csv"]
