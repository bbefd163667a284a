import re
from pathlib import Path

import pytest

from tests.cli.plate_files import simulated_table
from tests.servers import CHECKOUT

EXAMPLES = re.findall(r"```python\n(.*?)```", (CHECKOUT / "docs/python.md").read_text(), re.DOTALL)


@pytest.mark.parametrize(
    ("example", "printed"),
    list(zip(EXAMPLES, ["'A/G'", "['pass']", "approved True"], strict=True)),
    ids=["arrays", "file", "client"],
)
def test_the_guides_examples_run(example, printed, server, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ORTHOCALL_URL", server.url)
    monkeypatch.setenv("ORTHOCALL_API_KEY", server.key)
    # Names of its own, or its review would stand over the same plate in other tests of this server.
    Path("run.txt").write_text(simulated_table()[0].replace("simulated-1", "guide").replace("SIM", "G"))
    exec(example, {})
    assert printed in capsys.readouterr().out
