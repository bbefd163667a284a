import numpy as np
import pytest

from orthocall.samples.identity import MOST_MATCHES
from tests.samples.made_up_studies import evidence, findings, judge, named, offspring, outbred, plates_of


@pytest.fixture
def random():
    return np.random.default_rng(7)


@pytest.mark.parametrize(("markers", "ploidy"), [(24, 2), (48, 2), (150, 2), (40, 4), (60, 1)])
def test_one_profile_under_two_names_is_found(random, markers, ploidy):
    profiles = named("S", outbred(random, 600, markers, ploidy))
    profiles["S590"] = profiles["S3"]
    judgement = judge(plates_of(profiles, ploidy))
    assert findings(judgement) == {"S3": {"same_as_other"}, "S590": {"same_as_other"}}
    assert judgement["samples"]["S3"]["same_as"] == ["S590"]
    assert evidence(judgement, "S3") == f"same as S590 at {markers} of {markers} markers"


def test_an_error_and_missing_calls_do_not_hide_a_duplicate(random):
    profiles = named("S", outbred(random, 50, 72))
    profiles["copy"] = copy = profiles["S0"].copy()
    copy[0], copy[1:6] = abs(copy[0] - 1), -1
    assert evidence(judge(plates_of(profiles)), "copy") == "same as S0 at 66 of 67 markers"


@pytest.mark.parametrize("markers", [3, 10])
def test_sibs_and_inbreds_that_match_on_a_few_markers_are_left_alone(random, markers):
    sibs = offspring(random, *outbred(random, 2, markers), 150)
    inbreds = 2 * outbred(random, 150, markers, 1)
    for rows in (sibs, inbreds):
        assert len(np.unique(rows, axis=0)) < len(rows)
        assert findings(judge(plates_of(named("S", rows)))) == {}


def test_lines_of_a_narrow_cross_are_not_duplicates(random):
    lines = 2 * outbred(random, 300, 48, 1)
    lines[:60, 8:] = lines[0, 8:]
    assert len(np.unique(lines, axis=0)) < 300
    assert findings(judge(plates_of(named("S", lines)))) == {}


def test_the_f1s_of_many_crosses_are_expected_to_match(random):
    profiles, sheet = named("P", 2 * outbred(random, 12, 60, 1)), {}
    for cross in range(6):
        mother, father = f"P{2 * cross}", f"P{2 * cross + 1}"
        for plant in range(2 + cross):
            profiles[f"C{cross}-{plant}"] = (profiles[mother] + profiles[father]) // 2
            sheet[f"C{cross}-{plant}"] = {"mother": mother, "father": father}
    assert findings(judge(plates_of(profiles), sheet)) == {}


def test_a_large_clone_names_a_bounded_number_of_matches(random):
    rows = outbred(random, 400, 64)
    rows[:60] = rows[0]
    judgement = judge(plates_of(named("S", rows)))
    assert set(findings(judgement)) == {f"S{n}" for n in range(60)}
    assert len(judgement["samples"]["S59"]["same_as"]) == MOST_MATCHES


def test_tubes_run_on_different_panels_are_not_compared(random):
    plates = plates_of(named("A", outbred(random, 40, 80)))
    plates += [plate | {"assay": "other" + plate["assay"]} for plate in plates_of(named("B", outbred(random, 40, 40)))]
    assert findings(judge(plates)) == {}


def duplicated(random, individuals=20, markers=48):
    rows = outbred(random, individuals, markers)
    profiles = {f"I{n}{copy}": row for n, row in enumerate(rows) for copy in "ab"}
    return profiles, {tube: {"individual": tube[:-1]} for tube in profiles}


def test_tubes_of_one_individual_are_expected_to_match(random):
    profiles, sheet = duplicated(random)
    judgement = judge(plates_of(profiles), sheet)
    assert findings(judgement) == {}
    assert judgement["lines"][0] == {"individual": "I0", "tubes": 2, "purity": 1.0, "off_types": []}


def test_a_swap_is_named_and_falls_on_both_sides_where_nothing_tells_them_apart(random):
    profiles, sheet = duplicated(random)
    profiles["I0a"], profiles["I1a"] = profiles["I1a"], profiles["I0a"]
    judgement = judge(plates_of(profiles), sheet)
    both = {"differs_from_replicates", "same_as_other"}
    assert findings(judgement) == dict.fromkeys(("I0a", "I0b", "I1a", "I1b"), both)
    assert "same as I1b at 48 of 48 markers; probably exchanged with I1a" in evidence(judgement, "I0a")


def test_a_child_shows_which_side_of_a_swap_is_at_fault(random):
    profiles, sheet = duplicated(random, markers=80)
    [profiles["child"]] = offspring(random, profiles["I0a"], profiles["I5a"])
    sheet["child"] = {"mother": "I0", "father": "I5"}
    profiles["I0a"], profiles["I1a"] = profiles["I1a"], profiles["I0a"]
    judgement = judge(plates_of(profiles), sheet)
    assert set(findings(judgement)) == {"I0a", "I1a"}
    assert judgement["samples"]["child"]["parentage"] == "true_cross"
    assert "the fault seems to be with I1a" in evidence(judgement, "I1b")


def test_a_line_has_a_purity_and_off_types(random):
    profiles = {
        f"L{n}-{plant}": row.copy() for n, row in enumerate(2 * outbred(random, 8, 10, 1)) for plant in range(10)
    }
    sheet = {tube: {"individual": tube.split("-")[0]} for tube in profiles}
    profiles["L2-0"][:3] = 2 - profiles["L2-0"][:3]
    profiles["L2-7"][:5] = 1
    profiles["L3-1"][0] = 1  # One wrong call is no off-type.
    judgement = judge(plates_of(profiles), sheet)
    assert findings(judgement) == {tube: {"differs_from_replicates", "off_type"} for tube in ("L2-0", "L2-7")}
    assert judgement["lines"][2] == {"individual": "L2", "tubes": 10, "purity": 0.8, "off_types": ["L2-0", "L2-7"]}


def test_names_exchanged_in_one_run_are_paired(random):
    first = named("S", outbred(random, 30, 40))
    second = first | {"S1": first["S2"], "S2": first["S1"]}
    judgement = judge(plates_of(first) + plates_of(second, plate_id="P2"))
    assert findings(judgement) == {name: {"differs_from_replicates"} for name in ("S1", "S2")}
    assert "probably exchanged with S2 in one run" in evidence(judgement, "S1")
    assert {marker["replicate_errors"] for marker in judgement["markers"]} == {0}


def test_a_marker_has_an_error_rate_from_its_replicates(random):
    rows = outbred(random, 100, 30)
    rows[:, 0] = 1
    again = rows.copy()
    again[:10, 0] = 2
    judgement = judge(plates_of(named("S", rows)) * 2 + plates_of(named("S", again)))
    noisy, clean = judgement["markers"][:2]
    assert (noisy["replicate_calls"], noisy["replicate_errors"], noisy["dropouts"]) == (300, 10, 10)
    assert (noisy["error_rate"], clean["error_rate"], findings(judgement)) == (0.0333, 0, {})
