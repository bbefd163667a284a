import pytest

from orthocall.errors import InputError
from tests.formats.writers.programs import run
from tests.made_up_results import export_bytes, export_lines, make_plate, make_record

CALLS = [("S1", 0), ("S2", 1), ("S3", 2), ("S4", None)]
# Alleles on the plate, the registry's strand and reference allele, and the genotypes of S1 to S3 on the genome.
SITES = {
    "plain": ("A/G", "+", "A", ["A/A", "A/G", "G/G"]),
    "y_is_reference": ("A/G", "+", "G", ["A/A", "G/A", "G/G"]),
    "reverse": ("A/G", "-", "C", ["T/T", "C/T", "C/C"]),
    "palindrome": ("A/T", "-", "A", ["T/T", "A/T", "A/A"]),
    "deletion": ("-/AAC", "-", "GTT", ["C/C", "CGTT/C", "CGTT/CGTT"]),
    "insertion": ("-/T", "+", "-", ["C/C", "C/CT", "CT/CT"]),
}


def records(plates, **options):
    return [line.split("\t") for line in export_lines("vcf", plates, **options) if not line.startswith("#")]


@pytest.fixture
def vcf(tmp_path):
    plates = [make_plate(CALLS, assay=name, alleles=site[0]) for name, site in SITES.items()]
    assays = {
        name: make_record(name, position=900 - 100 * number, strand=strand, reference_allele=reference, anchor_base="C")
        for number, (name, (_, strand, reference, _)) in enumerate(SITES.items())
    }
    path = tmp_path / "calls.vcf"
    path.write_bytes(export_bytes("vcf", plates, assays=assays)[0])
    return path


def assert_genotypes(path):
    query = run("bcftools", "query", "-f", r"%ID[\t%TGT]\n", path)
    loaded = {name: calls for name, *calls in (line.split("\t") for line in query.stdout.splitlines())}
    assert loaded == {name: [*site[3], "./."] for name, site in SITES.items()}
    return query


def test_bcftools_loads_and_indexes_the_same_genotypes(vcf):
    assert assert_genotypes(vcf).stderr == ""
    run("bcftools", "view", "-Ob", "-o", vcf.with_suffix(".bcf"), vcf)
    assert run("bcftools", "index", vcf.with_suffix(".bcf")).stderr == ""
    assert run("bcftools", "query", "-l", vcf).stdout.splitlines() == [sample for sample, _ in CALLS]


def test_bcftools_finds_every_reference_allele_in_the_genome(vcf):
    genome = ["A"] * 1000
    for position, bases in {800: "G", 700: "C", 500: "CGTT", 400: "C"}.items():
        genome[position - 1 : position - 1 + len(bases)] = bases
    vcf.with_suffix(".fa").write_text(f">1\n{''.join(genome)}\n")
    normalised = run("bcftools", "norm", "-f", vcf.with_suffix(".fa"), vcf).stdout
    assert "\t500\tdeletion\tCGTT\tC\t" in normalised
    assert "\t400\tinsertion\tC\tCT\t" in normalised


def test_polyploid_calls_come_with_a_word_on_plink():
    _, summary = export_bytes("vcf", [make_plate(CALLS, ploidy=4)], assays={"snp1": make_record()})
    assert summary["notes"][0].startswith("PLINK 2 cannot hold polyploid calls")


def test_plink2_loads_the_same_genotypes(vcf):
    out = vcf.with_name("plink")
    run("plink2", "--vcf", vcf, "--export", "vcf", "--out", out, "--memory", 640, "--threads", 1)
    assert_genotypes(out.with_suffix(".vcf"))


def test_a_cell_has_the_quality_and_signals_of_its_surest_well():
    first = make_plate([("S1", 0, {"confidence": 0.9}), ("S2", 1, {"confidence": None}), ("S3", None, {"x": None})])
    mirrored = make_plate([("S1", 2, {"confidence": 1.0, "x": -0.5, "y": 6.0, "rox": 2.0})], alleles="G/A")
    other = make_plate([("S4", 1)], assay="snp2")
    assays = {"snp1": make_record(reference_allele="G"), "snp2": make_record("snp2", position=200)}
    one, two = records([first, mirrored, other], assays=assays)
    assert one[:9] == ["1", "100", "snp1", "G", "A", ".", "PASS", "ALLELE_X=1;ALLELE_Y=0", "GT:GQ:X:Y"]
    assert one[9:] == ["1/1:99:3.0:-0.25", "0/1:.:1.5:1.375", "./.:.:.:.", "./."]
    assert two[9:] == ["./.", "./.", "./.", "0/1:30:1.5:1.375"]


@pytest.mark.parametrize(("ploidy", "calls"), [(1, ["1", "."]), (4, ["0/0/0/1", "./././."])])
def test_any_ploidy(ploidy, calls):
    [record] = records([make_plate([("S1", 1), ("S2", None)], ploidy=ploidy)], assays={"snp1": make_record()})
    assert [cell.split(":")[0] for cell in record[9:]] == calls


def test_sites_are_in_genome_order():
    places = {"d": ("chr10", 1), "c": ("chr2", 30), "b": ("chr2", 4), "a": ("chr1", 99)}
    assays = {name: make_record(name, chromosome=place[0], position=place[1]) for name, place in places.items()}
    plates = [make_plate(CALLS, assay=name) for name in places]
    assert [record[2] for record in records(plates, assays=assays)] == ["a", "b", "c", "d"]


@pytest.mark.parametrize(
    ("plate", "record", "lack"),
    [
        ({}, {"strand": None}, "strand"),
        ({}, {"position": None, "reference_allele": None}, "position, reference_allele"),
        ({}, {"strand": "-"}, "a reference allele that is one of its alleles"),
        ({}, {"chromosome": "1,x>"}, "a chromosome name that VCF allows"),
        ({"alleles": None}, {}, "alleles"),
        ({"alleles": "-/A"}, {}, "anchor_base"),
        ({"alleles": "WT/MUT"}, {}, "two alleles written as bases"),
        ({"made_up": ["assay"]}, {}, "chromosome, position, strand, reference_allele"),
    ],
)
def test_nothing_is_guessed(plate, record, lack):
    plates = [make_plate(CALLS, **plate), make_plate(CALLS, assay="whole")]
    assays = {"snp1": make_record(**record), "whole": make_record("whole")}
    with pytest.raises(InputError, match=f"snp1 lacks {lack}\\.") as refusal:
        export_bytes("vcf", plates, assays=assays)
    assert [fault["assay"] for fault in refusal.value.faults] == ["snp1"]

    data, summary = export_bytes("vcf", plates, assays=assays, skip_incomplete=True)
    assert b"##orthocall_assay_left_out=snp1\n" in data
    assert b"\tsnp1\t" not in data
    assert b"\twhole\t" in data
    assert summary["notes"] == [f"Left out: snp1 lacks {lack}."]


def test_skipping_every_assay_is_refused():
    with pytest.raises(InputError, match="snp1 lacks chromosome"):
        export_bytes("vcf", [make_plate(CALLS)], skip_incomplete=True)


def test_plink_keeps_apart_names_that_it_would_cut_or_refuse(tmp_path):
    plate = make_plate([("Line 1", 0), ("Line 2", 2), ("Line%202", 1), ("#12", 0), ("0", 0)])
    data, summary = export_bytes("vcf", [plate], assays={"snp1": make_record()})
    (tmp_path / "calls.vcf").write_bytes(data)
    run("plink2", "--vcf", tmp_path / "calls.vcf", "--make-just-psam", "--out", tmp_path / "calls")
    assert (tmp_path / "calls.psam").read_text().split()[2::2] == ["Line%201", "Line%202", "Line%25202", "%2312", "%30"]
    assert "%20" in summary["notes"][0]
