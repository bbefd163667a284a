"""The dashboard in a browser, from end to end."""

import csv
import json
import re
import uuid

from playwright.sync_api import expect

from orthocall.simulation import simulate_batch
from tests.api import run_job, simulated
from tests.server.dashboard.browsing import also_in, lasso, on_screen, sign_in

MARKUP = "<script>alert(1)</script><img src=x>'\""


def open_plate(page, site, batch, role="review", n=0):
    """Returns the plate's path in the API."""
    path = f"/jobs/{run_job(site.client, batch)['id']}/plates/{n}"
    sign_in(page, site.key(role), path)
    return f"/v1{path}"


def places(page, view, names):
    wells = json.loads(page.locator("#plate").get_attribute("data-wells"))
    return [well[view] for well in wells if well["name"] in names]


def reach_version(page, version):
    expect(page.locator("#plate")).to_have_attribute("data-version", str(version))


def dosages(site, path):
    return {well["well"]: well["dosage"] for well in site.client.get(path).json()["wells"]}


@also_in("proxy")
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
    page.get_by_text("Options", exact=True).click()
    page.get_by_label("Study").fill(f"{assay} & co")
    page.locator("#upload-file").set_input_files(file)
    page.get_by_role("link", name="Review 2 plates").click()
    expect(page.get_by_text("NTC amplified.")).to_be_visible()
    page.wait_for_load_state()
    page.get_by_label("Reason for the next change").fill("Known homozygotes")
    lasso(page, "plot", places(page, "plot", middle))
    assert middle <= set(page.locator("#selection td:first-child").all_text_contents())
    page.keyboard.press("2")
    expect(page.locator("#history")).to_contain_text("XY → YY")
    page.keyboard.press("a")
    page.wait_for_url("**/plates/1")
    page.get_by_role("button", name="Reject").click()
    page.wait_for_url(re.compile(r"/jobs/[^/]+$"))

    with page.expect_download() as download:
        page.get_by_role("button", name="Export", exact=True).click()
    assert download.value.suggested_filename == "simulated.csv"
    exported = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    manual = [row for row in exported if row["manual"] == "true"]
    assert {row["well"] for row in manual} == middle
    assert {(row["plate_id"], row["call"], row["released"]) for row in manual} == {("simulated-1", "YY", "true")}
    page.get_by_label("Export format").select_option("samples")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export the whole study").click()
    assert download.value.suggested_filename == f"{assay} & co.samples.csv"
    page.get_by_role("link", name="History").click()
    lines = [r"bench 3[\s\S]*Rejected", r"Approved[\s\S]*Calls released", r"Recalled[\s\S]*Known homozygotes"]
    expect(page.locator("tbody tr")).to_have_text(list(map(re.compile, lines)))


def test_names_stay_text_on_every_page(page, site):
    batch = simulated(amplified_ntcs=2) | {"external_id": MARKUP}
    plate = batch["plates"][0]
    plate.update(plate_id=MARKUP, assay=MARKUP, instrument=MARKUP, alleles={"x": "<b>", "y": "<i>"})
    plate["wells"][0].update(well="<script>", sample="<script>")
    job = open_plate(page, site, batch).removeprefix("/v1").removesuffix("/plates/0")

    def check(text):
        expect(page.locator("main")).to_contain_text(text)
        expect(page.locator("body :is(script, i, img[src='x'])")).to_have_count(0)

    page.mouse.click(*on_screen(page, "map", *places(page, "map", ["<script>"])))
    page.mouse.move(*on_screen(page, "plot", *places(page, "plot", ["<script>"])))
    page.mouse.move(*on_screen(page, "map", *places(page, "map", ["<script>"])))
    expect(page.locator("#tooltip b")).to_have_text("<script> <script>")
    expect(page.locator("#selection td").nth(1)).to_have_text("<script>")
    page.get_by_label("Reason for the next change").fill(MARKUP)
    page.get_by_role("button", name="No call").click()
    reach_version(page, 2)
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


def test_edits_on_a_tetraploid_384_well_plate(page, site):
    path = open_plate(page, site, simulated(ploidy=4, wells=384, scatter=0.005))
    automatic, block = dosages(site, path), ["O22", "O23", "P22", "P23"]
    lasso(page, "map", places(page, "map", block))
    expect(page.locator("#selection td:first-child")).to_have_text(block)
    page.keyboard.press("4")
    expect(page.locator("#plate-notice")).to_contain_text("1 of the wells did not change")
    assert dosages(site, path) == automatic | dict.fromkeys(block[:3], 4)
    page.keyboard.press("z")
    reach_version(page, 3)
    assert dosages(site, path) == automatic

    page.get_by_label("Rename AAAG to").select_option(label="AAGG")
    page.get_by_label("Rename AAGG to").select_option(label="AAAG")
    page.get_by_role("button", name="Rename").click()
    reach_version(page, 4)
    assert dosages(site, path) == {well: {1: 2, 2: 1}.get(dosage, dosage) for well, dosage in automatic.items()}
    lasso(page, "map", places(page, "map", ["A01", "P24"]))
    page.keyboard.press("r")
    reach_version(page, 5)
    assert dosages(site, path) == automatic

    for version, role in ((6, "omit"), (7, "sample")):
        page.get_by_placeholder("Find a well").fill("sim0001")
        page.keyboard.press("Enter")
        page.keyboard.press("o")
        reach_version(page, version)
        assert site.client.get(path).json()["wells"][0]["role"] == role


@also_in("firefox")
def test_a_stale_page_changes_nothing_and_says_why(page, site):
    path = open_plate(page, site, simulated())
    site.client.patch(f"{path}/calls", json={"version": 1, "wells": [{"well": "A01", "dosage": None}]})
    page.keyboard.press("a")
    expect(page.locator("#plate-notice")).to_contain_text("Someone else changed this plate")
    expect(page.locator("#history")).to_contain_text("No call: A01")
    assert site.client.get(path).json()["review"] != "approved"


def test_choosing_an_earlier_read(page, site):
    batch = simulated()
    batch["plates"] = [batch["plates"][0] | {"read": read} for read in (1, 2)]
    path = open_plate(page, site, batch, n=1)
    page.get_by_role("link", name="Read 1").click()
    page.wait_for_url("**/plates/0")
    page.get_by_role("button", name="Use this read").click()
    expect(page.locator("#history")).to_contain_text("Chose this read")
    assert not site.client.get(path).json()["current_read"]


def test_resetting_what_an_approval_taught(page, site):
    batch = simulated()
    open_plate(page, site, batch)
    page.keyboard.press("a")
    page.locator(".plates a", has_text="Approved").click()
    page.get_by_role("link", name="history").click()
    page.wait_for_url("**/assays?*")
    page.once("dialog", lambda dialog: dialog.accept("New master mix"))
    page.get_by_role("button", name="Reset").click()
    expect(page.get_by_role("button", name="Reset")).to_have_count(0)
    (memory,) = site.client.get("/v1/references", params={"assay": batch["plates"][0]["assay"]}).json()["items"]
    assert (memory["reference"], memory["reason"]) == (None, "New master mix")


def test_a_read_only_key_can_look_but_its_keys_do_nothing(page, site):
    path = open_plate(page, site, simulated(wells=1536), role="read")
    expect(page.get_by_role("heading", name="1536-well plate")).to_be_visible()
    page.mouse.click(*on_screen(page, "map", *places(page, "map", ["AF01"])))
    for key in "na":
        page.keyboard.press(key)
    expect(page.locator("#selection td:first-child")).to_have_text(["AF01"])
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("**/sign-in")
    assert site.client.get(path).json()["version"] == 1
    assert page.goto("/review").url.endswith("/sign-in?then=%2Freview")


def test_a_dropped_file_that_is_refused_can_be_read_with_options(page, site):
    key = site.new_key("submit")
    sign_in(page, key["key"])
    page.wait_for_load_state()
    lines = [f"{well['well']},{well['x']},{well['y']}" for well in simulated(ploidy=4)["plates"][0]["wells"]]
    make = "text => { const d = new DataTransfer(); d.items.add(new File([text], 'odd.csv')); return d; }"
    dropped = page.evaluate_handle(make, "\n".join(["well,one,two", *lines]))
    page.dispatch_event("#upload", "drop", {"dataTransfer": dropped})
    expect(page.locator("#upload-notice.fail")).to_be_visible()
    page.get_by_label("Columns").fill("x=one\ny=two")
    page.get_by_label("Ploidy").fill("4")
    page.get_by_role("button", name="Score odd.csv").click()
    expect(page.get_by_text("From reading the file.").first).to_be_visible()
    page.locator(".plates a").click()
    expect(page.locator("#clusters")).to_contain_text("XXYY")

    page.go_back()
    site.client.delete(f"/v1/keys/{key['id']}")
    page.get_by_role("button", name="Export").click()
    expect(page.get_by_text("Your sign-in has ended")).to_be_visible()
