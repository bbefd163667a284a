import re
from typing import get_args

import pytest

from orthocall.schemas.result import Reason
from orthocall.scoring.checks import CODES
from orthocall.server.settings import Settings
from tests.servers import CHECKOUT

README = CHECKOUT / "README.md"
PAGES = sorted((CHECKOUT / "docs").rglob("*.md"))


def test_every_flag_and_reason_is_explained():
    source = (CHECKOUT / "service/orthocall/scoring/flags.py").read_text()
    codes = set(re.findall(r'(?:_flag|: )\(\s*"([a-z_]+)",', source))
    assert {"no_signal", "reference_drift"} < codes
    page = (CHECKOUT / "docs/calls.md").read_text()
    assert [code for code in [*codes, *CODES, *get_args(Reason)] if f"`{code}`" not in page] == []


def test_every_setting_is_explained():
    page = (CHECKOUT / "docs/operations.md").read_text()
    assert [name for name in Settings.model_fields if f"`ORTHOCALL_{name.upper()}`" not in page] == []


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES if f"({page.relative_to(CHECKOUT).as_posix()})" not in README.read_text()] == []


@pytest.mark.parametrize("page", [README, CHECKOUT / "CHANGELOG.md", *PAGES], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]
