"""Reviewing at speed, over a slow line. While the line is held, a save is on its way."""

import re

import pytest
from playwright.sync_api import expect

from orthocall.schemas.review import SignOff
from tests.api import PATIENCE_SECONDS, run_job, simulated
from tests.made_up_results import make_plate
from tests.plots.test_report import report
from tests.reviewing import Entry, dosages, doubtful, labelled
from tests.server.dashboard.browsing import LAPTOP, also_in, lasso, open_plate, saved, selection, spots, visit
from tests.servers import CHECKOUT

SDS = CHECKOUT.parent / "shared/exports/sds-7900.txt"
THREE_CLUSTERS = {"proportions": (1, 1, 1)}


def sign_off(site, *rules):
    site.client.put("/v1/sign-off", json={rule: rule in rules for rule in SignOff.__annotations__}).raise_for_status()


def notices(page):
    return page.locator("#plate-notices")


def edit(page, well, key):
    page.mouse.click(*spots(page, "map")[well])
    page.keyboard.press(key)


def edits(entry):
    """Each change's wells, or else its action, with its reason."""
    lines = (line for line in entry.history() if line["action"] != "explain")
    return [
        (" ".join(well["well"] for well in line["after"].get("wells", ())) or line["action"], line["reason"])
        for line in lines
    ]


@also_in("firefox")
def test_what_is_typed_and_edited_during_a_save_is_kept(page, site):
    entry = open_plate(page, site, doubtful(plates=2))
    with site.line.held():
        edit(page, "A01", "n")
        page.locator("#reason").click()
        page.keyboard.type("we")
    saved(page, 2)
    page.keyboard.type("ak signal")
    with site.line.held():
        edit(page, "A02", "n")
        edit(page, "A03", "n")
        page.keyboard.press("z")
        page.mouse.click(*spots(page, "map")["A04"])
        page.keyboard.type("ea bubble\nn")
    saved(page, 6)
    assert edits(entry) == [("A01", "weak signal"), ("A02", None), ("A03", None), ("A03", None), ("A04", "a bubble")]
    page.keyboard.type("a class a\n")
    expect(notices(page)).to_contain_text("looks like typing")
    assert (entry.load()["review"], entry.load()["version"]) == ("pending", 6)


def test_a_second_tap_decides_nothing_and_the_first_can_be_taken_back(page, site):
    sign_off(site, "require_approval")
    first = open_plate(page, site, simulated(plates=2))
    second = Entry(site.client, first.job, 1)
    expect(page.locator("#left")).to_have_text("2 plates left to review in this job")
    page.add_init_script(
        "addEventListener('DOMContentLoaded', () => location.pathname.endsWith('/1')"
        " && ['a', 'Enter'].map("
        "key => document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }))))"
    )
    with site.line.held():
        page.keyboard.type("a\na\n")
    expect(notices(page)).to_contain_text("only just appeared")
    expect(page.locator("#decided")).to_contain_text("Approved snp1 · simulated-1.")
    expect(page.locator("#left")).to_contain_text("1 plate left")
    assert [first.load()["review"], second.load()["review"]] == ["approved", "pending"]
    page.keyboard.press("u")
    expect(page.locator("#decided")).to_contain_text("Taken back")
    assert page.url.endswith("/plates/0") and not first.load()["released"]


def test_the_names_that_are_shown_are_those_approved(page, site):
    entry = open_plate(page, site, doubtful(**THREE_CLUSTERS))
    automatic = dosages(entry.load())
    page.get_by_label("Rename A/A to").select_option("2")
    expect(page.get_by_text("This merges two clusters")).to_be_visible()
    page.get_by_label("Rename G/G to").select_option("0")
    page.locator("#allele-y").fill("")
    page.locator("#approve").click()
    expect(notices(page)).to_contain_text(re.compile("Give both alleles.*Not done: Approving"))
    page.locator("#allele-y").fill("T")
    page.locator("#approve").click()
    expect(page.locator("#decided")).to_contain_text("Approved")
    plate = entry.load()
    assert dosages(plate) == [{0: 2, 2: 0}.get(dosage, dosage) for dosage in automatic]
    assert (plate["released"], plate["alleles"]["y"]) == (True, "T")
    page.once("dialog", lambda dialog: dialog.accept("The dyes were swapped"))
    page.get_by_role("button", name="Add a reason").click()
    expect(page.locator("#decided")).to_contain_text("Reason recorded")
    assert edits(entry)[-1] == ("approve", "The dyes were swapped")


def test_nothing_is_approved_after_a_surprise(page, site):
    entry = open_plate(page, site, doubtful())
    entry.override(A01=None)
    with site.line.held():
        edit(page, "A02", "n")
        page.keyboard.type("a\n")
    expect(notices(page)).to_contain_text(re.compile("has changed since.*No call on A02.*Approving the plate"))
    expect(page.locator("#history")).to_contain_text("No call: A01")
    page.wait_for_timeout(1000)  # To look at it.
    with site.line.held():
        lasso(page, map(spots(page, "map").get, ["A01", "H12"]))
        page.keyboard.down("Shift")
        page.mouse.click(*spots(page, "map")["A02"])
        page.keyboard.up("Shift")
        page.keyboard.type("oa\n")
    expect(notices(page)).to_contain_text(re.compile("changed other calls.*No call: A02.*Not done: Approving"))
    assert entry.load()["review"] == "pending"
    page.locator("#history summary").first.click()
    expect(page.locator("#history details[open]")).to_contain_text(re.compile(r"\d+ wells(\w\d\d, ){9}"))


def test_an_edit_outlasts_a_required_reason_a_broken_line_and_the_end_of_a_sign_in(page, site):
    sign_off(site, "require_reason")
    entry = open_plate(page, site, simulated())
    edit(page, "A01", "n")
    expect(page.locator("#reason")).to_be_focused()
    page.keyboard.type("a smear\n")
    saved(page, 2)
    sign_off(site)
    page.reload()

    with site.line.losing_answers():
        edit(page, "A02", "n")
        expect(notices(page)).to_contain_text("Kept for now: No call on A02")
    page.get_by_role("button", name="Try again").click()
    saved(page, 3)
    expect(notices(page)).to_be_empty()

    page.context.clear_cookies()
    with site.line.held():
        edit(page, "A03", "n")
        edit(page, "A04", "n")
    page.get_by_role("dialog").get_by_label("Key").fill(site.key())
    page.keyboard.press("Enter")
    saved(page, 5)
    assert edits(entry) == [("A01", "a smear"), ("A02", None), ("A03", None), ("A04", None)]


@pytest.mark.parametrize("setting", ["firefox"])
def test_one_well_among_1536(page, site):
    run_job(site.client, simulated(2))
    batch = simulated(wells=1536, amplified_ntcs=2, **THREE_CLUSTERS)
    batch["plates"][0]["plate_id"] = "a long name " * 15
    open_plate(page, site, batch)
    for part in ("#plot", "#tools", "#approve", "#map"):
        box = page.locator(part).bounding_box()
        assert box["x"] + box["width"] <= LAPTOP["width"] and box["y"] + box["height"] <= LAPTOP["height"]
    page.keyboard.type("fa1\n")
    expect(selection(page)).to_have_text(["A01"])
    whole = spots(page, "plot")
    page.keyboard.type("++++")
    close = spots(page, "plot")
    assert len(close) < len(whole) / 3 and close["A01"] == pytest.approx(whole["A01"])
    x, y = (round(place) for place in close["A01"])
    page.mouse.move(x, y)
    page.mouse.down(button="right")
    page.mouse.move(x - 15, y + 10, steps=2)
    page.mouse.up(button="right")
    assert spots(page, "plot")["A01"] == pytest.approx([close["A01"][0] - 15, close["A01"][1] + 10], abs=1)
    page.keyboard.type("vp")
    expect(page.locator("#others-note")).to_contain_text("Behind: 1 other plate")
    assert len(spots(page, "plot")) == 1536
    page.keyboard.type("fzz9\n")
    expect(page.locator("#found")).to_have_text("No well or sample matches “zz9”.")
    page.get_by_role("button", name="Select 2 wells").click()
    expect(selection(page)).to_have_text(["AF47", "AF48"])


@pytest.mark.skipif(not SDS.exists(), reason="the real exports are not in ../shared")
def test_clicks_reach_every_well_of_a_crowded_plot(page, site):
    job = site.client.post(f"/v1/jobs?wait={PATIENCE_SECONDS}", files={"file": (SDS.name, SDS.read_bytes())}).json()
    site.open(page, f"/jobs/{job['id']}/plates/0", "read")
    # In the page, since thousands of clicks from here would take a minute. A mouse gives whole pixels.
    click_all = """(places) => {
        const [canvas, reached] = [document.querySelector("[data-view=plot]"), new Set()];
        canvas.setPointerCapture = () => {};
        for (const [name, place] of Object.entries(places)) {
            const at = { clientX: Math.round(place[0]), clientY: Math.round(place[1]), isPrimary: true };
            for (let clicks = 0; clicks < 384 && !reached.has(name); clicks++) {
                for (const type of ["pointerdown", "pointerup"]) canvas.dispatchEvent(new PointerEvent(type, at));
                reached.add(document.querySelector("#selection td").textContent);
            }
        }
        return reached.size;
    }"""
    assert page.evaluate(click_all, spots(page, "plot")) == 384
    page.keyboard.type("na\n")
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("**/sign-in")
    assert Entry(site.client, job).load()["version"] == 1


def test_the_other_naming_is_taken_once(page, site):
    entry = open_plate(page, site, simulated(proportions=(0, 1, 0), gain=(4, 1)))
    (name,) = entry.load()["flags"][0]["renaming"]["clusters"]
    with site.line.held():
        page.get_by_role("button", name="Take the other naming").dblclick()
    saved(page, 2)
    expect(page.locator("#flags")).to_contain_text("renamed by hand")
    assert set(dosages(entry.load())) == {name["new_dosage"], None}


def test_edits_on_an_earlier_read_of_a_tetraploid_plate(page, site):
    batch = simulated(ploidy=4, wells=384, scatter=0.005)
    batch["plates"] = [batch["plates"][0] | {"read": read} for read in (1, 2)]
    entry = open_plate(page, site, batch)
    automatic = dosages(entry.load())
    lasso(page, map(spots(page, "map").get, ["O22", "P23"]))
    expect(selection(page)).to_have_text(["O22", "O23", "P22", "P23"])
    page.keyboard.press("4")
    expect(notices(page)).to_contain_text("1 of the wells did not change")
    assert [well["dosage"] for well in entry.load()["wells"] if well["manual"]] == [4, 4, 4]
    page.keyboard.type("roo")
    saved(page, 5)
    assert dosages(entry.load()) == automatic
    page.get_by_role("button", name="Use this read").click()
    expect(notices(page)).to_contain_text("The read that was current is set aside")


def test_ticked_plates_of_several_jobs_are_decided_together(page, site):
    sign_off(site, "require_approval")
    jobs = [run_job(site.client, labelled(simulated(seed, plates=2), plate_id=str(seed))) for seed in (1, 2)]
    entries = [Entry(site.client, job, n) for job in jobs for n in (0, 1)]

    def reviews():
        return [entry.load()["review"] for entry in entries]

    site.open(page, "/review")
    boxes = page.locator(".plates input")
    boxes.nth(0).click()
    boxes.nth(2).click(modifiers=["Shift"])
    page.get_by_role("button", name="Reject ticked").click()
    expect(page.locator("#decided")).to_contain_text("Rejected 3 plates.")
    assert reviews() == ["rejected"] * 3 + ["pending"]
    page.get_by_role("button", name="Take it back").click()
    expect(page.locator("#decided")).to_contain_text("Taken back")

    entries[3].override(A01=None)
    page.get_by_label("All on this page").check()
    page.get_by_role("button", name="Approve ticked").click()
    expect(page.locator("#decided")).to_contain_text(re.compile("Approved 2 plates.*Not done for 2 plates"))
    assert reviews() == ["approved", "approved", "pending", "pending"]


def test_the_report_downloads_under_its_name_and_prints_whole(page, site):
    job = run_job(site.client, simulated() | {"external_id": "Blé 7"})
    site.open(page, f"/v1/jobs/{job['id']}/report", "read")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.suggested_filename == "Blé 7.report.html"
    assert "<svg" in download.value.path().read_text()

    visit(page, f"/jobs/{job['id']}")
    with page.expect_download() as download, site.line.held():
        page.get_by_role("link", name="Download the report").click()
        expect(page.get_by_text("Working on it")).to_be_visible()
    assert download.value.suggested_filename == "Blé 7.report.html"
    expect(page.get_by_text("Working on it")).to_have_count(0)

    page.goto("about:blank")
    page.set_content(report([make_plate([(f"S{n}", None) for n in range(501)])]))
    rows = page.locator("details").last.locator("tr")
    expect(rows).to_have_count(502)
    expect(rows.last).to_be_hidden()
    page.emulate_media(media="print")
    expect(rows.last).to_be_visible()
    assert rows.last.bounding_box()["y"] < page.locator("article").bounding_box()["y"]
