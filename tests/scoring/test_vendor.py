import pytest

from orthocall.scoring.vendor import compare_with_vendor, vendor_dosage

A_G = {"x": "A", "y": "G"}


@pytest.mark.parametrize(
    ("call", "alleles", "ploidy", "dosage"),
    [
        *[(call, None, 2, 0) for call in ("XX", "x:x", "Allele X", "Allele\xa01", "Homozygous Allele 1/Allele 1", "0")],
        *[(call, None, 2, 1) for call in ("XY", "Y:X", "Both Alleles", "Both", "Heterozygote", "T:G", "1.0")],
        *[(call, A_G, 2, 2) for call in ("G:G", "GG", "Homozygous G/G", "C__1_10-G", "Allele 2/Allele 2")],
        *[(call, A_G, 2, None) for call in (None, "", "?", "No Call", "NTC", "Uncallable", "T:T", "T:C", "3", "-")],
        ("A:A", None, 2, None),
        ("-:-", {"x": "A", "y": "-"}, 2, 2),
        ("-:GATC", {"x": "GATC", "y": "-"}, 2, 1),
        ("G:A:A:A", A_G, 4, 1),
        ("XYYY", None, 4, 3),
        ("G:G", A_G, 4, 4),
        ("A:G", A_G, 4, None),
    ],
)
def test_vendor_dosage(call, alleles, ploidy, dosage):
    assert vendor_dosage(call, alleles, ploidy) == dosage


def plate(*calls):
    wells = [
        {"well": f"A{number}", "role": "sample", "dosage": ours, "vendor_call": theirs}
        for number, (theirs, ours) in enumerate(calls, 1)
    ]
    return {"ploidy": 2, "wells": wells}


def test_comparison_leaves_out_calls_that_it_cannot_read():
    wells = plate(("XX", 0), ("XY", 2), ("YY", None), ("No Call", 1), ("?", None), ("A:A", 0))
    expected = {"compared": 2, "disagreeing_wells": ["A2"], "only_vendor_called": 1, "only_we_called": 1}
    assert compare_with_vendor(wells) == expected | {"not_compared": 1, "unread_calls": ["A:A"]}


def test_no_vendor_calls_give_no_comparison():
    assert compare_with_vendor(plate((None, 0), ("", 1))) is None
