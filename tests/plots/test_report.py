import io
import re
from datetime import UTC, datetime

from orthocall.plots.report import Provenance, write_report
from tests.made_up_results import make_plate


def report(*jobs, title="Run"):
    out, named = io.BytesIO(), {str(n): iter(plates) for n, plates in enumerate(jobs)}
    source = Provenance(title, datetime.now(UTC), "0", "1", {"method": "robust"}, {"role": [title]}, [title])
    write_report(named, out, title, dict.fromkeys(named, source))
    return out.getvalue().decode()


def test_every_plot_is_there_with_the_doubtful_ones_first():
    calls = [("a", 0), ("b", None)]
    flag = {"code": "c", "severity": "review", "message": "Check the naming."}
    page = report(
        [
            make_plate(calls, vendor={"compared": 3, "disagreeing_wells": ["A01"]}),
            make_plate(calls, current_read=False, released=False),
            make_plate(calls, review="rejected", released=False),
            make_plate(calls, status="review", flags=[flag]),
            make_plate(calls, status="review", review="approved", released=True),
        ]
    )
    assert re.findall(r'id="entry-(\d)"', page) == ["3", "2", "0", "4", "1"]
    assert page.count("<svg") == 5
    assert "Check the naming." in page
    assert "vendor agrees on 2 of 3" in page
    assert "<b>25.0%</b>of 8 sample wells" in page


def test_the_page_is_self_contained_and_names_stay_text():
    name = "<script src=//a>"
    page = report([make_plate([(name, 0), (name, None)], assay=name, plate_id=name, inlet=name)], title=name)
    assert "<td>&lt;script src=//a&gt;</td><td>2</td><td>50%</td>" in page
    assert not re.search(r'<(script|link|img|iframe)|url\(|@import|href="[^#]', page)


def test_the_sections_on_samples_span_the_jobs():
    page = report([make_plate([("S", 0), ("T", None)])], [make_plate([("S", 2), ("T", 1)], status="review")])
    assert "<td>S</td><td>snp1</td><td>0, 2</td>" in page and "<td>T</td><td>2</td><td>50%</td>" in page
