import io
import re

from orthocall.plots.report import write_report
from tests.made_up_results import make_plate


def report(plates, title="Run", summary=None):
    out = io.BytesIO()
    write_report(iter(plates), out, title, summary)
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
    summary = {
        "engine_version": "1",
        "options": {"method": "robust"},
        "qc": {
            "samples": [{"sample": name, "wells": 2, "call_rate": 0.5}],
            "replicate_conflicts": [{"sample": name, "assay": name, "dosages": [0, 1]}],
        },
    }
    page = report([make_plate([(name, 0)], assay=name, plate_id=name, inlet=name)], name, summary)
    assert "<td>&lt;script src=//a&gt;</td><td>2</td><td>50%</td>" in page
    assert not re.search(r'<(script|link|img|iframe)|url\(|@import|href="[^#]', page)
