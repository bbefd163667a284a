"""The formats that have no place for a plate's status."""

import io
import json
import re
import zipfile

import pytest

from orthocall.errors import InputError, TooLargeError
from orthocall.formats.writers import FORMATS, sample_rows, spelling, vcf, write_export
from tests.made_up_results import export_bytes, export_lines, export_rows, make_plate, make_record
from tests.servers import CHECKOUT

PLATES = [
    make_plate([("S1", 0), ("S2", 1), ("S3", 2), (None, None, {"role": "ntc"})]),
    make_plate([("S1", 0), ("S2", 1), ("S4", None)], assay="indel", alleles="-/TC"),
]
ASSAYS = {"snp1": make_record(), "indel": make_record("indel", position=50, reference_allele="TC", anchor_base="G")}
CALL_FORMATS = ["vcf", "hapmap", "tassel", "lgc", "grid", "flapjack", "breedbase", "dosage", "genepop", "structure"]


def test_grid():
    assert export_lines("grid", PLATES) == [
        "DNA \\ Assay,snp1,indel",
        "S1,A:A,-:-",
        "S2,A:G,-:TC",
        "S3,G:G,?",
        "S4,?,?",
    ]


def test_flapjack_never_takes_a_deletion_for_missing():
    assert export_lines("flapjack", PLATES) == [
        "# fjFile = GENOTYPE",
        "\tsnp1\tindel",
        "S1\tA\tDEL",
        "S2\tA/G\tDEL/TC",
        "S3\tG\t-",
        "S4\t-\t-",
    ]


def test_an_unnamed_well_is_one_sample_however_it_is_spelt():
    plates = [make_plate([(None, 0)]), make_plate([(None, 1, {"well": "a1"})], assay="snp2")]
    assert export_lines("grid", plates)[1:] == ["P1:A01,A:A,A:G"]


def test_hapmap():
    header, *rows = (line.split("\t") for line in export_lines("hapmap", PLATES, assays=ASSAYS))
    assert header[:5] + header[11:] == ["rs#", "alleles", "chrom", "pos", "strand", "S1", "S2", "S3", "S4"]
    assert [row[:5] + row[11:] for row in rows] == [
        ["indel", "A/C", "1", "50", "+", "AA", "AC", "NN", "NN"],
        ["snp1", "A/G", "1", "100", "+", "AA", "AG", "GG", "NN"],
    ]


def test_tassel_has_its_own_codes_for_an_indel():
    hapmap, tassel = (export_lines(format, PLATES, assays=ASSAYS) for format in ("hapmap", "tassel"))
    assert tassel[1] == "indel\t-/+\t1\t50\t+" + "\tNA" * 6 + "\t--\t-+\tNN\tNN"
    assert tassel[::2] == hapmap[::2]
    assert (
        "A is the deletion and C the insertion in: indel"
        in export_bytes("hapmap", PLATES, assays=ASSAYS)[1]["notes"][0]
    )
    assert export_bytes("hapmap", PLATES[:1], assays=ASSAYS)[1]["notes"] == []


def test_hapmap_says_what_it_does_not_know():
    data, summary = export_bytes("hapmap", PLATES, assays={"snp1": make_record(strand=None)})
    assert b"indel\tA/C\tNA\tNA\tNA\t" in data
    assert summary["notes"][-1] == "Written with blanks: snp1 lacks strand; indel lacks chromosome, position, strand."
    with pytest.raises(InputError, match="snp1 lacks alleles"):
        export_bytes("hapmap", [make_plate([("S1", 0)], alleles=None)])


def test_breedbase():
    assert export_lines("breedbase", PLATES) == [
        "MarkerName,SampleName,SNPcall,Xvalue,Yvalue",
        "snp1,S1,A:A,2.5,0.375",
        "snp1,S2,A:G,1.5,1.375",
        "snp1,S3,G:G,0.5,2.375",
        "indel,S1,-:-,2.5,0.375",
        "indel,S2,-:TC,1.5,1.375",
        "indel,S4,?,0.25,0.125",
    ]
    assert export_lines("breedbase-markers", PLATES, assays={"snp1": make_record()}) == [
        "MarkerName,Xallele,Yallele,Chromosome,Position,Sequence",
        "snp1,A,G,1,100,",
        "indel,-,TC,,,",
    ]


def test_lgc_report_has_the_blocks_that_gigwa_reads():
    lines = export_lines("lgc", PLATES)
    markers = lines[lines.index("SNPID,SNPNum,AlleleY,AlleleX,Sequence") + 1 : lines.index("Scaling")]
    assert markers == ["snp1,1,G,A,BLANK", "indel,2,TC,-,BLANK", ""]
    assert lines[lines.index("Data") + 1 :][:6] == [
        "DaughterPlate,MasterPlate,MasterWell,Call,X,Y,SNPID,SubjectID,Norm,Carrier,DaughterWell,LongID",
        "P1,P1,A01,A:A,2.5,0.375,snp1,S1,,,A01,",
        "P1,P1,A02,G:A,1.5,1.375,snp1,S2,,,A02,",
        "P1,P1,A03,G:G,0.5,2.375,snp1,S3,,,A03,",
        "P1,P1,A04,NTC,0.25,0.125,snp1,,,,A04,",
        "P1,P1,A01,-:-,2.5,0.375,indel,S1,,,A01,",
    ]


def test_lgc_report_has_one_dye_order_and_one_plot_a_plate_name():
    source = {"source_plate": "M7", "source_well": "H12"}
    jobs = {
        "a": [make_plate([("S1", 2)], current_read=False, released=False), make_plate([("S1", 0)])],
        "b": [make_plate([("S1", 2, source)], alleles="G/A")],
    }
    lines = export_lines("lgc", jobs)
    assert lines[lines.index("Data") + 2 :] == [
        "P1,P1,A01,A:A,2.5,0.375,snp1,S1,,,A01,",
        "P1_2,M7,H12,A:A,2.375,0.5,snp1,S1,,,A01,",
    ]


@pytest.mark.parametrize(
    ("format", "ploidy", "cell"),
    [
        ("grid", 4, ",A:A:A:G"),
        ("flapjack", 4, "\tA/A/A/G"),
        ("hapmap", 1, "\tGG"),
        ("dosage", 6, "S1,1"),
        ("lgc", 4, ",G:A:A:A,"),
        ("lgc", 1, ",G:G,"),
        ("breedbase", 8, ",A:A:A:A:A:A:A:G,"),
    ],
)
def test_other_ploidies_keep_their_dosage(format, ploidy, cell):
    assert cell in export_lines(format, [make_plate([("S1", 1)], ploidy=ploidy)])[-1]


@pytest.mark.parametrize("format", CALL_FORMATS)
def test_unreleased_calls_are_held_back_and_counted(format):
    def export(dosages, status, **options):
        calls = [(f"S{number}", dosage, {"x": 1.0, "y": 1.0}) for number, dosage in enumerate(dosages)]
        return export_bytes(format, [make_plate(calls, status=status)], assays=ASSAYS, **options)

    data, summary = export([0, 2, None], "review")
    assert data == export([None] * 3, "pass")[0]
    assert summary["held_back"] == 2
    assert "held back" in summary["notes"][-1]
    data, summary = export([0, 2, None], "review", unreleased=True)
    assert data == export([0, 2, None], "pass")[0]
    assert summary["held_back"] == 0


def test_several_jobs_come_with_their_conflicts_and_repeats():
    jobs = {
        "first": [make_plate([("mended", None), ("disputed", 0), ("failed", None)])],
        "repeat": [
            make_plate([("mended", 0), ("disputed", 0)], alleles="G/A", plate_id="P2"),
            make_plate([("waiting", 1, {"source_plate": "M", "source_well": "B2"})], plate_id="P3", status="review"),
        ],
    }
    assert export_lines("grid", jobs)[1:] == ["mended,G:G", "disputed,?", "failed,?", "waiting,?"]
    assert export_lines("conflicts", jobs)[1:] == [
        "disputed,snp1,A/A,A02,,,P1,first",
        "disputed,snp1,G/G,A02,,,P2,repeat",
    ]
    repeats = export_rows("repeats", jobs)
    assert [(row["sample"], row["reason"], row["source_well"]) for row in repeats] == [
        ("disputed", "conflict", ""),
        ("failed", "no_call", ""),
        ("waiting", "not_released", "B2"),
    ]
    summary = export_bytes("csv", jobs)[1]
    assert (summary["conflicts"], summary["repeats"]) == (1, 3)


@pytest.mark.parametrize("format", FORMATS)
def test_a_bundle_holds_the_same_files(format):
    data, summary = export_bytes(format, PLATES, assays=ASSAYS, bundle=True)
    archive = zipfile.ZipFile(io.BytesIO(data))
    assert json.loads(archive.read("summary.json")) == summary
    members = {format, "conflicts", "repeats", *["breedbase-markers"] * (format == "breedbase")}
    if format == "everything":
        members ^= {format, "xlsx", "grid", "consensus", "traits", "samples", "next-steps", "lines", "marker-errors"}
    assert len(archive.namelist()) == len(members) + 1
    for member in members:
        bundled = archive.read("genotypes" + FORMATS[member].suffix)
        alone = export_bytes(member, PLATES, assays=ASSAYS)[0]
        if member in ("xlsx", "plink"):
            part = "xl/worksheets/sheet1.xml" if member == "xlsx" else "genotypes.bed"
            bundled, alone = (zipfile.ZipFile(io.BytesIO(f)).read(part) for f in (bundled, alone))
        assert bundled == alone


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("plates", [[], [make_plate([(None, None, {"role": "ntc"})])]])
def test_no_samples_still_gives_a_header(format, plates):
    data, summary = export_bytes(format, plates, assays=ASSAYS)
    assert data
    assert not summary["repeats"]


@pytest.mark.parametrize("format", ["grid", "vcf", "genepop", "structure"])
def test_a_matrix_written_in_pieces_is_the_same(format, monkeypatch):
    plates = [make_plate([(f"S{n * step % 17}", n % 3) for n in range(13)], assay=f"snp{step}") for step in (1, 3, 5)]
    assays = {plate["assay"]: make_record(plate["assay"]) for plate in plates}
    whole = export_lines(format, plates, assays=assays)
    monkeypatch.setattr(sample_rows, "CODES_IN_MEMORY", 12)
    monkeypatch.setattr(sample_rows, "TEXTS_IN_MEMORY", 4)
    monkeypatch.setattr(vcf, "SAMPLES_AT_A_TIME", 3)
    assert export_lines(format, plates, assays=assays) == whole


@pytest.mark.parametrize("format", ["vcf", "hapmap", "grid", "flapjack", "plink", "genepop"])
def test_a_matrix_past_the_limit_is_refused(format, monkeypatch):
    monkeypatch.setattr(spelling, "MAX_CELLS", 7)
    with pytest.raises(TooLargeError, match="4 samples by 2 assays"):
        export_bytes(format, PLATES, assays=ASSAYS)


def test_the_documented_example_runs(tmp_path, monkeypatch):
    [example] = re.findall(r"```python\n(.*?)```", (CHECKOUT / "docs/exports.md").read_text(), re.DOTALL)
    monkeypatch.chdir(tmp_path)
    exec(example, {})
    assert (tmp_path / "calls.csv").read_text().startswith("DNA \\ Assay,snp1,snp2,snp3\nSIM0001,")


@pytest.mark.parametrize("format", ["grid", "lgc"])
def test_a_note_names_a_plate_whose_current_read_is_not_in_the_export(format):
    first = make_plate([("S1", 0)], plate_id="P7", read=1, current_read=False, released=False)
    second = make_plate([("S1", 1)], plate_id="P7", read=2)
    (note,) = write_export(format, {"first": [first]}, io.BytesIO())["notes"]
    assert "current read is in another job: P7 snp1" in note
    assert write_export(format, {"second": [second], "first": [first]}, io.BytesIO())["notes"] == []
