"""The dashboard in a browser, from end to end."""

import csv
import re
import uuid

import pytest
from playwright.sync_api import expect

from orthocall.simulation import simulate_batch
from tests.api import simulated
from tests.server.dashboard.browsing import fill_in, lasso, open_plate, saved, selection, sign_in, spots

MARKUP = "<script>alert(1)</script><img src=x>'\""


@pytest.mark.parametrize("setting", ["proxy"])
def test_from_a_file_to_an_approved_export(page, site, tmp_path):
    batch, truth = simulate_batch(3, plates=2, proportions=(1, 1, 1), amplified_ntcs=2)
    assay = uuid.uuid4().hex
    with (file := tmp_path / "simulated.csv").open("w", newline="") as out:
        rows = [
            [plate["plate_id"], assay, well["well"], well.get("sample", "NTC"), well["x"], well["y"]]
            for plate in batch["plates"]
            for well in plate["wells"]
        ]
        csv.writer(out).writerows([["plate", "assay", "well", "sample", "x", "y"], *rows])
    middle = {well["well"] for well, dosage in zip(batch["plates"][0]["wells"], truth[0], strict=True) if dosage == 1}

    sign_in(page, site.key())
    page.locator("#upload summary").click()
    page.get_by_label("Study").fill(f"{assay} & co")
    page.locator("#upload-file").set_input_files(file)
    page.get_by_role("link", name="Review 2 plates").click()
    expect(page.get_by_text("NTC amplified.")).to_be_visible()
    page.wait_for_load_state()
    page.locator("#reason").fill("Known homozygotes")
    lasso(page, map(spots(page, "plot").get, middle))
    assert middle <= set(selection(page).all_text_contents())
    page.keyboard.press("2")
    expect(page.locator("#history")).to_contain_text("XY → YY")
    page.keyboard.type("a\n")
    page.wait_for_url("**/plates/1")
    page.wait_for_load_state()
    page.wait_for_timeout(1000)  # To look at it.
    page.get_by_role("button", name="Reject").click()
    page.wait_for_url(re.compile(r"/jobs/[^/]+$"))

    page.wait_for_load_state()
    page.get_by_role("button", name="Export", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the file").click()
    assert download.value.suggested_filename == "simulated.csv"
    exported = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    manual = [row for row in exported if row["manual"] == "true"]
    assert {row["well"] for row in manual} == middle
    assert {(row["plate_id"], row["call"], row["released"]) for row in manual} == {("simulated-1", "YY", "true")}
    page.keyboard.press("Escape")
    page.get_by_role("link", name="History").click()
    lines = [r"bench 3[\s\S]*Rejected", r"Approved[\s\S]*Calls released", r"Recalled[\s\S]*Known homozygotes"]
    expect(page.locator("tbody tr")).to_have_text(list(map(re.compile, lines)))


def test_names_stay_text_on_every_page(page, site):
    batch = simulated(amplified_ntcs=2) | {"external_id": MARKUP}
    plate = batch["plates"][0]
    plate.update(plate_id=MARKUP, assay=MARKUP, instrument=MARKUP, alleles={"x": "<b>", "y": "<i>"})
    plate["wells"][0].update(well="<script>", sample="<script>")
    job = open_plate(page, site, batch).path.removeprefix("/v1").removesuffix("/plates/0")

    def check(text):
        expect(page.locator("main")).to_contain_text(text)
        expect(page.locator("body :is(script, i, img[src='x'])")).to_have_count(0)

    page.mouse.click(*spots(page, "map")["<script>"])
    expect(page.locator("#tooltip b")).to_have_text("<script> <script>")
    expect(page.locator("#selection td").nth(1)).to_have_text("<script>")
    page.locator("#reason").fill(MARKUP)
    page.locator("#tools").get_by_role("button", name="No call").click()
    saved(page, 2)
    check(MARKUP)
    for path in ("/", job, f"{job}/history", "/review", "/assays", "/samples?name=<script>", f"/jobs/{MARKUP[:8]}"):
        policy = page.goto(path).headers["content-security-policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
        check("<script>" if path != "/review" else "Review queue")
    page.goto(f"{job}/plates/0")
    page.get_by_role("link", name="history").click()
    check(MARKUP)
    page.goto("/samples")
    check("<script>")


def test_resetting_what_an_approval_taught(page, site):
    open_plate(page, site, simulated())
    page.keyboard.type("a\n")
    page.locator(".plates a", has_text="Approved").click()
    page.get_by_role("link", name="history").click()
    fill_in(page, "Reset", "Reset it", Reason="New master mix")
    expect(page.get_by_role("button", name="Reset")).to_have_count(0)
    page.get_by_role("link", name="Versions").click()
    expect(page.locator("tbody tr")).to_contain_text(["New master mix", "was approved"])
    page.go_back()
    page.locator(".chart a").first.click()
    page.wait_for_url("**/plates/0")
