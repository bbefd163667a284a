"""All that is not reviewing: uploads, jobs, studies, the registry and the admin's pages."""

import zipfile

import pytest
from playwright.sync_api import expect

from tests.api import run_job, simulated
from tests.server.dashboard.browsing import fill_in, sign_in, visit
from tests.server.studies.made_up import run

behind_a_proxy = pytest.mark.parametrize("setting", ["proxy"])
MAKE_DROP = """files => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""


def table(seed, heading="well,sample,x,y", **conditions):
    wells = simulated(seed, wells=48, **conditions)["plates"][0]["wells"]
    return "\n".join([heading, *(f"{w['well']},{w.get('sample', 'H2O')},{w['x']},{w['y']}" for w in wells)])


def jobs_by_file(site):
    return {job["file_name"]: job for job in site.client.get("/v1/jobs").json()["items"]}


def says(page, text):
    expect(page.locator("#page-notice")).to_contain_text(text)


def test_each_dropped_file_has_an_outcome_and_only_its_own_options(page, site):
    sign_in(page, site.key("submit"))
    rows = page.locator("#uploads > li")
    page.locator("#upload summary").click()
    page.get_by_label("Study").fill("Trial 4")
    expect(page.locator("#upload summary")).to_contain_text("Study: Trial 4")
    with site.line.held():
        page.evaluate(MAKE_DROP, {"a.csv": table(1), "odd.csv": table(2, "well,sample,one,two", ploidy=4)})
        expect(rows).to_have_count(2)
        page.evaluate(MAKE_DROP, {"late.csv": table(3)})
        expect(rows).to_contain_text(["Study: Trial 4", "Waiting its turn", "Waiting its turn"])
    expect(page.locator("#upload-count")).to_have_text("3 files: 2 scored, 1 not scored")
    rows.nth(1).get_by_role("button", name="Change its options").click()
    page.get_by_label("Columns").fill("x=one\ny=two")
    page.get_by_label("Population").select_option("f1")
    page.get_by_role("button", name="Score odd.csv").click()
    expect(page.get_by_label("First parent")).to_be_focused()
    page.get_by_label("Population").select_option("")
    page.get_by_label("Ploidy").fill("4")
    page.get_by_role("button", name="Score odd.csv").click()
    expect(page.locator("#upload-count")).to_have_text("3 files: 3 scored")
    expect(page.locator("#jobs tbody tr")).to_have_count(3)
    expect(page.locator("#upload summary")).to_have_text("Options")
    plates = {
        name: site.client.get(f"/v1/jobs/{job['id']}/plates/0").json() for name, job in jobs_by_file(site).items()
    }
    found = {name: (job["study"], plates[name]["ploidy"]) for name, job in jobs_by_file(site).items()}
    assert found == {"a.csv": ("Trial 4", 2), "odd.csv": ("Trial 4", 4), "late.csv": (None, 2)}


@behind_a_proxy
def test_an_upload_outlasts_its_sign_in(page, site, tmp_path):
    key = site.new_key("submit")
    sign_in(page, key["key"])
    site.client.delete(f"/v1/keys/{key['id']}")
    for seed, name in enumerate(["a.csv", "b.csv"]):
        (tmp_path / name).write_text(table(seed))
    page.locator("#upload-file").set_input_files([tmp_path / "a.csv", tmp_path / "b.csv"])
    for typed in ("mistyped", site.key("submit", "bench 4")):
        page.locator("#sign-in-again input").fill(typed)
        page.get_by_role("button", name="Sign in and go on").click()
        expect(page.locator("#sign-in-again [role=alert]")).to_contain_text("This key is unknown")
    expect(page.locator("#upload-count")).to_have_text("2 files: 2 scored")
    assert {name: job["submitted_by"] for name, job in jobs_by_file(site).items()} == {
        "a.csv": "bench 4",
        "b.csv": "bench 4",
    }


def test_a_file_that_has_changed_is_blamed_and_not_the_server(page, site, tmp_path):
    sign_in(page, site.key("submit"))
    (file := tmp_path / "a.csv").write_text("Not yet a table")
    page.locator("#upload-file").set_input_files(file)
    expect(page.locator("#uploads .fail")).to_be_visible()
    file.unlink()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#uploads .fail")).to_contain_text("a.csv cannot be read")


@behind_a_proxy
def test_a_job_is_scored_again_and_deleted(page, site):
    given = {"assay": "snp1", "instrument": "Qube", "options": '{"ploidy": 4}'}
    job = site.client.post("/v1/jobs?wait=60", files={"file": ("a.csv", table(1))}, data=given).json()
    sign_in(page, site.key("admin"), f"/jobs/{job['id']}")
    fill_in(
        page, "Score again", "Score again", Roles="H2O=ntc\nSIM0001=omit", Population="f2", Instrument="", Ploidy=""
    )
    expect(page.get_by_text("and replaces it")).to_be_visible()
    expect(page.locator("#options span > span").locator("..")).to_contain_text(
        ["Population: F2", "Assay: snp1", "SIM0001=omit"]
    )
    plate = site.client.get("/v1/plates?current_read=true").json()["items"][0]
    assert (plate["assay"], plate.get("instrument"), plate["ploidy"]) == ("snp1", None, 2)
    page.get_by_role("link", name="Roles").click()
    expect(page.locator("tbody tr")).to_contain_text(["Omitted", "NTC"])
    fill_in(page, "Delete", "Delete the job", Reason="Wrong roles")
    says(page, "The job was deleted.")
    page.get_by_role("link", name="Deleted jobs").click()
    expect(page.locator("tbody")).to_contain_text("Wrong roles")


def test_a_study_is_checked_and_mended(page, site, tmp_path):
    run_job(site.client, run(study="A & B/1"))
    (sheet := tmp_path / "sheet.csv").write_text("sample,mother,father\nS2,S0,S1\nS3,S0,S1\nA typo,,\n")
    sign_in(page, site.key(), "/studies")
    page.get_by_role("link", name="A & B/1").click()
    page.get_by_role("link", name="Sample sheet").click()
    fill_in(page, "Load a sheet", "Load", File=sheet)
    says(page, "3 added")
    fill_in(page, "Delete", "Delete it")
    says(page, "was deleted")
    fill_in(page, "Edit", "Save", Sex="F")
    expect(page.locator("tbody tr").first.locator("td")).to_contain_text(["S2", "S0", "S1", "F"])
    page.get_by_role("link", name="Verdicts").click()
    page.get_by_role("link", name="To check (2)").click()
    expect(page.locator("tbody tr")).to_contain_text(["Selfed", "Mixture"])
    fill_in(page, "Accept", "Accept", page.locator("tr", has_text="Mixture"), Reason="A bulk")
    expect(page.locator("tbody tr")).to_have_count(1)
    dialog = fill_in(page, "Rename or swap", "Rename", What_happened="exchange", The_other_sample="S99")
    expect(dialog).to_contain_text("There is no sample 'S99'")
    dialog.get_by_label("The other sample").fill("S3")
    dialog.get_by_role("button", name="Rename").click()
    expect(page.locator("tbody td:first-child")).to_have_text(["S3"])
    page.get_by_role("link", name="Mends").click()
    fill_in(page, "Undo", "Undo it")
    says(page, "undone")
    mends = site.client.get("/v1/mends").json()["items"]
    assert [(mend["action"], mend["undone_by"]) for mend in mends] == [("exchange", "bench 3"), ("accept", None)]


def test_a_refused_vcf_leads_to_what_the_registry_lacks(page, site, tmp_path):
    run_job(site.client, simulated(plates=2) | {"study": "Trial 4"})
    sign_in(page, site.key(), "/studies?name=Trial 4")
    with page.expect_download() as download:
        fill_in(page, "Export", "Download the file")
    assert download.value.suggested_filename == "Trial 4.everything.zip"
    assert "genotypes.samples.csv" in zipfile.ZipFile(download.value.path()).namelist()
    page.keyboard.press("Escape")
    refusal = fill_in(page, "Export", "Download the file", Format="vcf")
    expect(refusal).to_contain_text("The formats “Genotype grid” and “Dosages”")
    refusal.get_by_role("link", name="registry").click()
    expect(page.locator("tbody tr")).to_contain_text(["chromosome, position, strand, reference allele"] * 2)
    site_fields = {"Chromosome": "1", "Position": "5", "Strand": "+", "Reference_allele": "A"}
    dialog = fill_in(page, "Edit", "Save", Allele_X="A", **site_fields)
    expect(dialog.get_by_role("alert")).to_contain_text("“Allele Y”")
    dialog.get_by_label("Allele Y").fill("G")
    dialog.get_by_role("button", name="Save").click()
    expect(page.locator("tbody td:first-child")).to_have_text(["snp2"])
    (file := tmp_path / "assays.csv").write_text("assay,chrom,pos,strand,ref,colour\nsnp2,1,9,+,A,red\n")
    fill_in(page, "Load a table", "Load", File=file)
    says(page, "1 added, 0 changed, 0 as they were. These columns were not read: colour.")
    expect(page.get_by_text("There are none.")).to_be_visible()
    site.client.get("/v1/exports", params={"study": "Trial 4", "format": "vcf"}).raise_for_status()


def test_an_admin_sets_keys_webhooks_and_rules(page, site, receiver):
    sign_in(page, site.key("admin"), "/admin/keys")
    fill_in(page, "Make a key", "Make it", Who="The LIMS", Role="submit", Expires="2099-01-02T03:04")
    as_lims = {"Authorization": f"Bearer {page.locator('#page-notice code').text_content()}"}
    assert site.client.get("/v1/jobs", headers=as_lims).status_code == 200
    fill_in(page, "Revoke", "Revoke it", page.locator("tr", has_text="The LIMS"))
    says(page, "revoked")
    assert site.client.get("/v1/jobs", headers=as_lims).status_code == 401

    page.get_by_role("link", name="Webhooks").click()
    fill_in(page, "Add a webhook", "Add it", Address=receiver.url)
    secret = page.locator("#page-notice code").text_content()
    page.get_by_role("link", name=receiver.url).click()
    page.wait_for_load_state()
    page.get_by_role("button", name="Send a test message").click()
    assert receiver.wait_for(1)[0].verified(secret)["type"] == "ping"
    expect(page.locator("#messages .pass")).to_have_text("Delivered")

    page.get_by_role("link", name="Signing off").click()
    page.wait_for_load_state()
    page.get_by_label("Every edit needs a reason").check()
    page.get_by_role("button", name="Save the rules").click()
    says(page, "from now on")
    assert [rule for rule, is_on in site.client.get("/v1/sign-off").json().items() if is_on] == ["require_reason"]


@behind_a_proxy
def test_the_apis_page_acts_as_whoever_is_signed_in(page, site):
    sign_in(page, site.key("admin"))
    visit(page, "/docs#/Review/put_sign_off")
    expect(page.get_by_text("Least role: admin.")).to_be_visible()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table .response .response-col_status")).to_have_text("200")
    assert site.client.get("/v1/sign-off").json()["require_reason"]


def test_long_names_push_nothing_off_a_tablet(page, site):
    long = "W" * 200
    batch = simulated(wells=24) | {"external_id": long, "study": long}
    batch["plates"][0] |= {"plate_id": long, "assay": long, "instrument": long}
    batch["plates"][0]["wells"][0]["sample"] = long
    job = run_job(site.client, batch)["id"]
    page.set_viewport_size({"width": 768, "height": 1024})
    sign_in(page, site.key("admin", long))
    named = [f"{path}?name={long}" for path in ("/samples", "/samples/wells", "/assays", "/studies/verdicts")]
    for path in [
        "/",
        f"/jobs/{job}",
        "/plates",
        "/samples",
        "/assays/registry",
        "/search?search=w",
        "/admin/keys",
        *named,
    ]:
        visit(page, path)
        spare = "html => [html, ...html.querySelectorAll('.sheet')].map(box => box.clientWidth - box.scrollWidth)"
        assert min(page.locator("html").evaluate(spare)) >= 0, path
