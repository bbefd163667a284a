import pytest
from typer.testing import CliRunner

from orthocall.cli import app as command_line
from tests.cli.plate_files import simulated_table


@pytest.fixture
def orthocall(tmp_path, monkeypatch):
    """Runs a command in this process, in a folder that holds `plate.csv`, which passes, and `tiny.csv`, which fails."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "plate.csv").write_text(simulated_table()[0])
    (tmp_path / "tiny.csv").write_text("well,x,y\nA1,1,2\n")

    def run(*arguments, code=0, **settings):
        result = CliRunner().invoke(command_line, arguments, catch_exceptions=False, **settings)
        assert result.exit_code == code, result.stderr
        return result

    return run
