import numpy as np
import pytest

from tests.samples.made_up_studies import evidence, findings, judge, named, offspring, outbred, plates_of

CROSS = {"mother": "M", "father": "F"}


def family(markers=60, ploidy=2, children=30):
    random = np.random.default_rng(3)
    mother, father, *strangers = outbred(random, 40, markers, ploidy)
    children = named("C", offspring(random, mother, father, children, ploidy))
    profiles = {"M": mother, "F": father, **named("U", strangers), **children}
    return random, profiles, {child: dict(CROSS) for child in children}


def outcomes(judgement):
    return {name: row["parentage"] for name, row in judgement["samples"].items() if row["parentage"]}


@pytest.mark.parametrize(("ploidy", "markers"), [(2, 60), (4, 150), (6, 300)])
def test_crosses_selfs_and_wrong_parents_are_told_apart(ploidy, markers):
    random, profiles, sheet = family(markers, ploidy)
    [profiles["C0"]] = offspring(random, profiles["M"], profiles["M"], 1, ploidy)
    [profiles["C1"]] = offspring(random, profiles["M"], profiles["U0"], 1, ploidy)
    judgement = judge(plates_of(profiles, ploidy), sheet)
    assert outcomes(judgement) == dict.fromkeys(sheet, "true_cross") | {"C0": "selfed", "C1": "parent_excluded"}
    assert findings(judgement) == {"C0": {"selfed"}, "C1": {"parent_excluded"}}
    assert evidence(judgement, "C0").startswith("fits a self of M")
    assert evidence(judgement, "C1").startswith("F is not its father: it does not fit M and F at ")


def inbred_cross(informative):
    mother, father = np.zeros(6, int), np.array([2] * informative + [0] * (6 - informative))
    profiles = {"M": mother, "F": father, **named("C", [father // 2] * 20), "self": mother}
    return profiles, dict.fromkeys(list(profiles)[2:], CROSS)


@pytest.mark.parametrize(
    ("informative", "expected"),
    [(0, {"cannot_tell"}), (1, {"cannot_tell"}), (2, {"true_cross", "selfed"}), (6, {"true_cross", "selfed"})],
)
def test_too_few_informative_markers_cannot_tell(informative, expected):
    profiles, sheet = inbred_cross(informative)
    judgement = judge(plates_of(profiles), sheet)
    assert set(outcomes(judgement).values()) == expected
    assert findings(judgement) == ({"self": {"selfed"}} if "selfed" in expected else {})


def test_one_wrong_call_excludes_nobody():
    profiles, sheet = inbred_cross(6)
    profiles["C0"] = np.array([0, 1, 1, 1, 1, 1])
    assert findings(judge(plates_of(profiles), sheet)) == {"self": {"selfed"}}


def test_markers_that_fail_in_every_cross_get_the_blame():
    _, profiles, sheet = family(children=60)
    for name, row in profiles.items():
        row[:3] = 2 * name.startswith("C")
    judgement = judge(plates_of(profiles), sheet)
    assert findings(judgement) == {}
    assert [marker["mendelian_errors"] for marker in judgement["markers"][:4]] == [60, 60, 60, 0]


def test_one_parent_alone_can_fit_or_be_excluded():
    _, profiles, _ = family(markers=120)
    sheet = {"C0": {"father": "F"}, "C1": {"mother": "not tested", "father": "U0"}, "C2": {"mother": "not tested"}}
    judgement = judge(plates_of(profiles), sheet)
    assert outcomes(judgement) == {"C0": "parent_fits", "C1": "parent_excluded", "C2": "cannot_tell"}
    assert "are not checked: not tested." in judgement["notes"][-1]


def test_a_parent_that_nothing_confirms_shares_the_finding():
    _, profiles, sheet = family()
    profiles["F"] = profiles.pop("U0")
    judgement = judge(plates_of(profiles), sheet)
    assert findings(judgement) == {name: {"parent_excluded"} for name in ["F", *sheet]}


def test_a_parent_may_be_named_by_its_individual_or_by_a_tube():
    _, profiles, _ = family(children=2)
    sheet = {"M": {"individual": "Dam"}, "C0": CROSS, "C1": CROSS | {"mother": "Dam"}}
    assert outcomes(judge(plates_of(profiles), sheet)) == {"C0": "true_cross", "C1": "true_cross"}


def test_an_intended_self_is_a_true_cross():
    random, profiles, _ = family(children=0)
    [profiles["S1"]] = offspring(random, profiles["M"], profiles["M"])
    assert outcomes(judge(plates_of(profiles), {"S1": {"mother": "M", "father": "M"}})) == {"S1": "true_cross"}


def test_plates_that_wait_are_no_evidence_unless_asked_for():
    profiles, sheet = inbred_cross(6)
    plates = plates_of(profiles, status="review")
    assert set(outcomes(judge(plates, sheet)).values()) == {"cannot_tell"}
    assert findings(judge(plates, sheet)) == {}
    assert findings(judge(plates, sheet, unreleased=True)) == {"self": {"selfed"}}


def test_parents_may_be_run_as_controls():
    profiles, sheet = inbred_cross(6)
    plates = plates_of(profiles)
    for plate in plates:
        for well in plate["wells"][:2]:
            well["role"] = "control"
    assert findings(judge(plates, sheet)) == {"self": {"selfed"}}
