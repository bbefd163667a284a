import io

import pytest

from orthocall.formats.readers.export import read_export
from orthocall.formats.readers.options import ReadOptions
from orthocall.formats.writers import write_export
from orthocall.schemas.genotypes import spelt_ploidy
from orthocall.scoring import score_batch
from orthocall.simulation import simulate_batch

FAM_FIRST, VIC_FIRST = {"x": "FAM", "y": "HEX"}, {"x": "VIC", "y": "6-FAM"}
A_G = {"x": "A", "y": "G"}
(PLATE,) = simulate_batch(1).batch["plates"]
UNNAMED = PLATE | {"alleles": None}
TURNED = UNNAMED | {"wells": [well | {"x": well["y"], "y": well["x"]} for well in PLATE["wells"]]}


def score(plate, **record):
    return next(score_batch({"plates": [plate]}, {"snp1": {"name": "snp1", **record}}).plates())


def labels_of(header, **options):
    (plate,) = read_export(f"{header}\nA1,1,2".encode(), options=ReadOptions(**options)).batch["plates"]
    return {name: plate[name] for name in ("dyes", "y_first") if name in plate}


def genotypes(plate):
    return [sorted(well["genotype"] or "") for well in plate["wells"]]


def with_vendor(plate, spell):
    ours = score(plate)["wells"]
    calls = [None if well["dosage"] is None else spell(n, well["dosage"]) for n, well in enumerate(ours)]
    return plate | {"wells": [well | {"vendor_call": call} for well, call in zip(plate["wells"], calls, strict=True)]}


@pytest.mark.parametrize("dyes", [FAM_FIRST, VIC_FIRST])
def test_either_dye_order_gives_the_same_genotypes(dyes):
    plates = [
        score(plate, alleles=A_G, dyes=dyes) for plate in (UNNAMED | {"dyes": FAM_FIRST}, TURNED | {"dyes": VIC_FIRST})
    ]
    assert genotypes(plates[0]) == genotypes(plates[1]) and all(plate["released"] for plate in plates)
    assert (plates[0]["alleles"] == A_G) == (dyes == FAM_FIRST)


@pytest.mark.parametrize(
    ("plate", "registered", "waits"),
    [
        (UNNAMED, None, False),
        (UNNAMED | {"dyes": FAM_FIRST}, None, False),
        (UNNAMED | {"dyes": VIC_FIRST}, None, True),
        (UNNAMED, FAM_FIRST, True),
        (UNNAMED | {"dyes": {"x": "Cy5", "y": "FAM"}}, FAM_FIRST, True),
        (PLATE | {"dyes": VIC_FIRST}, None, False),
        (UNNAMED | labels_of("well,VIC,FAM"), None, True),
        (PLATE | labels_of("well,HEX,FAM"), None, True),
        (UNNAMED | labels_of("well,VIC,FAM"), VIC_FIRST, False),
        (UNNAMED | labels_of("well,VIC,FAM", dyes="FAM,VIC"), None, False),
        (UNNAMED | labels_of("well,VIC,FAM", dyes="VIC,FAM"), None, True),
        (UNNAMED | labels_of("well,FAM,VIC"), None, False),
        (UNNAMED | labels_of("Well,Allele1 Delta Rn,Allele2 Delta Rn"), None, True),
        (UNNAMED | labels_of("Well,Allele1 Delta Rn,Allele2 Delta Rn", dyes="VIC,FAM"), FAM_FIRST, False),
        (UNNAMED | labels_of("Well,Allele X Rn,Allele Y Rn"), {"x": "Allele 1", "y": "Allele 2"}, False),
        (with_vendor(UNNAMED, lambda _, dosage: ("A:A", "A:G", "G:G")[dosage]), FAM_FIRST, False),
        (with_vendor(UNNAMED, lambda _, dosage: ("XX", "XY", "YY")[dosage]), FAM_FIRST, True),
    ],
)
def test_a_plate_waits_where_the_order_cannot_be_known(plate, registered, waits):
    assert score(plate, alleles=A_G, dyes=registered)["reason"] == ("dye_order_unknown" if waits else None)


@pytest.mark.parametrize(
    ("spell", "reason"),
    [
        (lambda n, dosage: str((dosage + (n % 5 == 0)) % 3), None),
        (lambda n, dosage: str((dosage + (n % 3 == 0)) % 3), "vendor_disagrees"),
        (lambda _, dosage: ("G:G", "A:G", "A:A")[dosage], "vendor_mirrored"),
        (lambda _, dosage: ("A:A:A:A", "A:A:G:G", "G:G:G:G")[dosage], "vendor_ploidy"),
    ],
)
def test_the_vendors_calls_can_send_a_plate_to_review_but_change_no_call(spell, reason):
    plate = score(with_vendor(PLATE, spell))
    assert (plate["reason"], plate["released"]) == (reason, reason is None)
    assert genotypes(plate) == genotypes(score(PLATE))


@pytest.mark.parametrize(
    ("calls", "ploidy"),
    [(["G:G:A:A", "A:A", "?"], 4), (["XXY"], 3), (["A/G", "ATTC", "1/2/24"], None), (["A:A:G", "A:A:G:G"], None)],
)
def test_calls_that_spell_a_ploidy(calls, ploidy):
    assert spelt_ploidy(calls) == ploidy


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("first", "second", "columns", "agree"),
    [
        (PLATE, UNNAMED, 1, True),
        (PLATE, TURNED, 1, False),
        (PLATE | {"dyes": FAM_FIRST}, TURNED | {"dyes": VIC_FIRST}, 1, True),
        (UNNAMED | {"dyes": FAM_FIRST}, TURNED | {"dyes": VIC_FIRST}, 1, True),
        (PLATE, TURNED | {"dyes": VIC_FIRST}, 2, True),
        (UNNAMED | {"dyes": FAM_FIRST}, TURNED | labels_of("Well,Allele1 Rn,Allele2 Rn"), 2, True),
    ],
)
def test_naming_alleles_does_not_split_an_assay(first, second, columns, agree, order):
    out, jobs = io.BytesIO(), {"first": [score(first)], "second": [score(second)]}
    summary = write_export("grid", dict(list(jobs.items())[::order]), out)
    assert len(out.getvalue().splitlines()[0].split(b",")) - 1 == columns
    assert (summary["conflicts"] == 0) == agree


def test_a_doubt_names_the_clusters_as_the_plot_does():
    (lone,) = simulate_batch(1, proportions=(0, 1, 0), gain=(4, 1)).batch["plates"]
    message = score(lone | {"alleles": A_G})["flags"][0]["message"]
    assert "A/G" in message and "XY" not in message


@pytest.mark.parametrize(("seed", "reason"), [(1, None), (2, "several_assays")])
def test_a_plate_that_names_no_assay_waits_if_its_samples_show_two(seed, reason):
    (other,) = simulate_batch(seed).batch["plates"]
    wells = PLATE["wells"] + [well | {"well": f"{well['well']}b"} for well in other["wells"]]
    assert score(UNNAMED | {"wells": wells, "made_up": ["assay"]})["reason"] == reason


@pytest.mark.parametrize(("role", "reason"), [("ntc", None), ("sample", "blank_called")])
def test_water_that_is_not_marked_holds_the_plate_if_it_amplifies(role, reason):
    water = next(well for well in PLATE["wells"] if well.get("role", "sample") == role)
    wells = [*PLATE["wells"], water | {"well": "Z1", "sample": "H2O", "role": "sample"}]
    assert score(PLATE | {"wells": wells})["reason"] == reason
