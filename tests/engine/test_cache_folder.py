import os
import runpy
import tempfile
from pathlib import Path

import numba
import pytest

from orthocall.engine.cache_folder import private_cache_folder


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    (tmp_path / "tmp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "tmp"))
    return tmp_path / "tmp"


@pytest.mark.parametrize("has_temporary", [True, False])
def test_a_kernel_runs_where_numba_has_nowhere_to_write(tmp_path, temporary, monkeypatch, has_temporary):
    blocked = tmp_path / "__pycache__"
    blocked.touch()  # Not even root can make a folder there.
    monkeypatch.setenv("XDG_CACHE_HOME", str(blocked))
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(blocked))
    if not has_temporary:
        temporary.rmdir()
    source = tmp_path / "kernels.py"
    source.write_text("from orthocall.engine.compiling import kernel\n@kernel\ndef double(x):\n    return 2 * x\n")
    assert runpy.run_path(str(source))["double"](2) == 4
    assert bool(list(temporary.glob("*/*/*.nbi"))) == has_temporary


def test_the_folder_lasts_and_starts_as_a_copy(tmp_path, temporary):
    (tmp_path / "image/engine").mkdir(parents=True)
    (tmp_path / "image/engine/fit.nbi").write_text("compiled")
    folder = private_cache_folder(str(tmp_path / "image"))
    assert Path(folder, "engine/fit.nbi").read_text() == "compiled" and private_cache_folder("") == folder


@pytest.mark.parametrize("squatter", ["open to all", "a link", "another user's"])
def test_a_folder_that_another_user_could_write_to_is_not_used(tmp_path, temporary, monkeypatch, squatter):
    if squatter == "another user's":
        monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    taken, planted = temporary / f"orthocall-engine-of-{os.geteuid()}", tmp_path / "planted"
    planted.mkdir()
    (planted / "fit.nbi").touch()
    planted.chmod(0o777 if squatter == "open to all" else 0o700)
    taken.symlink_to(planted) if squatter == "a link" else planted.rename(taken)
    folder = Path(private_cache_folder(""))
    assert folder != taken and not any(folder.iterdir()) and folder.stat().st_mode & 0o777 == 0o700
