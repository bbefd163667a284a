"""The layouts that instruments write, as data. A new instrument is one more `Layout` in `LAYOUTS`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Lookup:
    """A table above the wells that gives facts for each assay, plate or well."""

    by: tuple[str, ...]
    columns: Mapping[str, str]


@dataclass(frozen=True)
class Layout:
    """Headings are matched loosely, and `a|b` means the first of them that is there. Patterns ignore case."""

    name: str
    # Headings that tell this layout from the others.
    marks: tuple[str, ...]
    columns: Mapping[str, str]
    # Patterns for facts in the lines above the header, whose cells are joined by tabs. The first that matches counts.
    labels: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    lookups: tuple[Lookup, ...] = ()
    # The start of a line after which no more wells follow.
    ends: str | None = None
    # The wavelengths that head the signals, where those vary. The shortest is x.
    signal_headings: str | None = None
    # The file names the alleles or controls of each axis, so the axes cannot be exchanged.
    fixed_axes: bool = False
    # What the file calls the signals, where either may be any dye, and x is most often not FAM.
    unnamed_dyes: tuple[str, str] | None = None
    # A heterozygous call that spells the X allele, then the Y allele.
    alleles_in_call: str | None = None
    calls: Mapping[str, str] = field(default_factory=dict)
    sample_roles: Mapping[str, str] = field(default_factory=dict)
    inlet_ends_well: bool = False
    wells_numbered_by_row: bool = False
    # Sample names that the software fills in, which are no names if each stands in just one well.
    numbered_samples: str | None = None
    # Where the headings name dyes or filters, those tell which is which.
    headed_by_dyes: bool = False
    # Anyone may have made the table, so a heading is less sure to mean what it seems to.
    is_plain: bool = False


def _key(name: str) -> str:
    """`* Name = value`, `# Name: value`, or the two in cells side by side."""
    return rf"^[*# ]*{name} *[=:\t][ \t]*([^\t\n]+)"


_ABI_LABELS = {
    "plate_id": (
        _key("(?:Experiment |Plate )?Barcode"),
        _key("Experiment Name"),
        r"^[*# ]*(?:Experiment )?File Name *[=:\t] *(?:[^\t\n]*[\\/])?([^\t\n]+)\.ed[st]\b",
    ),
    "instrument": (_key("Instrument Type"),),
    "read_at": (r"^[*# ]*(?:Experiment )?Run End [^\d\n]*(\d{4}-\d\d-\d\d)",),
}
_ABI_COLUMNS = {
    "well": "Well Position|Well",
    "sample": "Sample Name|Sample",
    "assay": "SNP Assay Name|SNP Assay",
    "role": "Task",
    "vendor_call": "Call",
    "omit": "Omit",
}
_ABI_DYES = "Allele 1", "Allele 2"
_ABI_ENDS = r"\[.*\]|[*# ]*(block type|(experiment )?file name)"

LAYOUTS = (
    Layout(
        "LGC report",
        marks=("SNPID", "MasterWell|DaughterWell"),
        columns={
            "plate_id": "DaughterPlate|MasterPlate",
            "well": "DaughterWell|MasterWell",
            "source_plate": "MasterPlate",
            "source_well": "MasterWell",
            "assay": "SNPID",
            "sample": "SubjectID",
            "alias": "CustomerID",
            "vendor_call": "Call",
            "x": "X",
            "y": "Y",
        },
        lookups=(
            Lookup(("assay",), {"assay": "SNPID", "allele_x": "AlleleX", "allele_y": "AlleleY"}),
            Lookup(("assay",), {"assay": "SNPID", "number": "SNPNum"}),
            Lookup(("plate_id", "number"), {"plate_id": "DaughterPlate", "number": "SNPNum", "instrument": "Reader"}),
            Lookup(("plate_id",), {"plate_id": "DaughterPlate", "instrument": "Reader"}),
        ),
        ends=r".*genotyping report|(statistics|dna|snps|scaling)$",
        fixed_axes=True,
        sample_roles={"ZZ-Blank*": "empty"},
    ),
    Layout(
        "Fluidigm detailed table",
        marks=("ID", "Assay", "Final|Auto"),
        columns={
            "plate_id": "Chip Barcode",
            "well": "ID",
            "assay": "Assay",
            "allele_x": "Allele X",
            "allele_y": "Allele Y",
            "sample": "Name",
            "role": "Type",
            "vendor_call": "Final|Auto",
            "x": "Allele X#2|Allele X.1|Intensity Allele X|Intensity X|Allele X",
            "y": "Allele Y#2|Allele Y.1|Intensity Allele Y|Intensity Y|Allele Y",
        },
        labels={
            "plate_id": (r"^Chip Run Info\t[^\t\n]*\t([^\t\n]+)",),
            "instrument": (r"^Chip Run Info(?:\t[^\t\n]*){8}\t([^\t\n]+)",),
            "dye_x": (r"^Chip Run Info(?:\t[^\t\n]*){5}\t([^\t\n:]+):",),
            "dye_y": (r"^Chip Run Info(?:\t[^\t\n]*){5}\t[^\t\n:]+:([^\t\n]+)",),
        },
        ends=r"chip run info|dose meter|(raw|bkgd) data for",
        fixed_axes=True,
        inlet_ends_well=True,
    ),
    Layout(
        "QuantStudio, ViiA 7 or StepOne results",
        marks=("Well|Well Position",),
        columns=_ABI_COLUMNS
        | {
            "x": "Allele1 Delta Rn|Allele1 ΔRn|Allele1 dRn|Allele1 Rn",
            "y": "Allele2 Delta Rn|Allele2 ΔRn|Allele2 dRn|Allele2 Rn",
        },
        labels=_ABI_LABELS,
        lookups=(
            Lookup(("assay",), {"assay": "SNP Assay Name", "allele_x": "Allele1 Name", "allele_y": "Allele2 Name"}),
            Lookup(("assay",), {"assay": "SNP Assay Name", "dye_x": "Allele1 Reporter", "dye_y": "Allele2 Reporter"}),
        ),
        ends=_ABI_ENDS,
        fixed_axes=True,
        unnamed_dyes=_ABI_DYES,
        alleles_in_call=r"heterozygous +([^/]+)/([^/]+)",
    ),
    Layout(
        "Design & Analysis genotyping result",
        marks=("Well|Well Position", "SNP Assay", "Call"),
        columns=_ABI_COLUMNS | {"x": "Allele 1", "y": "Allele 2"},
        labels=_ABI_LABELS,
        ends=_ABI_ENDS,
        fixed_axes=True,
        unnamed_dyes=_ABI_DYES,
    ),
    Layout(
        "SDS allelic discrimination results",
        marks=("Well",),
        columns={
            "well": "Well",
            "sample": "Sample Name",
            "assay": "Marker Name",
            "role": "Task",
            "vendor_call": "Call",
            "x": "Allele X Rn",
            "y": "Allele Y Rn",
        },
        labels={"plate_id": (_key("PlateID"), _key("Filename"))},
        ends=r"sds \d|(sample|marker setting) information",
        wells_numbered_by_row=True,
        unnamed_dyes=_ABI_DYES,
    ),
    Layout(
        "LightCycler results",
        marks=("Pos", "Name"),
        columns={"well": "Pos", "sample": "Name", "vendor_call": "Call", "include": "Include"},
        labels={"plate_id": (r"^Experiment: *([^\t\n]{1,200}?)(?:\s+(?:Active|Selected) filter|\t|$)",)},
        ends=r"experiment:",
        signal_headings=r"\d{3}[ _.-]+\d{3}",
        numbered_samples=r"sample \d+",
    ),
    Layout(
        "LightCycler experiments",
        marks=("Position",),
        columns={
            "plate_id": "Experiment Name",
            "assay": "Analysis Name",
            "well": "Position",
            "sample": "Sample Name",
            "vendor_call": "Call",
            "include": "Included",
            "x": "X-Fluor",
            "y": "Y-Fluor",
        },
        numbered_samples=r"sample \d+",
    ),
    Layout(
        "Bio-Rad CFX allelic discrimination results",
        marks=("Well",),
        columns={"well": "Well", "sample": "Sample", "vendor_call": "Call", "x": "RFU1", "y": "RFU2"},
    ),
    Layout(
        "TaqMan Genotyper results",
        marks=("Assay Name|Assay ID", "Sample ID"),
        columns={
            "plate_id": "Plate Barcode|Experiment Name",
            "assay": "Assay Name|Assay ID",
            "well": "Well",
            "sample": "Sample ID",
            "role": "Task",
            "vendor_call": "Call",
            "x": "VIC(Rn)",
            "y": "FAM(Rn)",
        },
        ends=r"assay (name|id)\t|.*\bfreq",
        fixed_axes=True,
        calls={"vic/vic": "XX", "vic/fam": "XY", "fam/vic": "XY", "fam/fam": "YY"},
    ),
    Layout(
        "plate-reader table",
        marks=("Content",),
        columns={
            "well": "Well",
            "well_row": "Well Row",
            "well_column": "Well Col",
            "sample": "Content",
            "x": "Raw Data",
            "y": "Raw Data#2",
            "rox": "Raw Data#3",
        },
        labels={"plate_id": (r"^ID1: *([^\t\n]+)",)},
        ends=r"user:",
        headed_by_dyes=True,
        numbered_samples=r"(sample )?x\d+",
    ),
)

PLAIN = Layout(
    "plain table",
    marks=(),
    columns={
        "plate_id": "plate id|plate|plate name|plate barcode|barcode",
        "assay": "assay|assay name|assay id|marker|marker name|marker id|snp|snp id|snp name|snp assay|locus|target"
        "|target name|snp assay name",
        "well": "well position|well|well id|well name|pos|position",
        "well_row": "well row|row",
        "well_column": "well column|well col|column|col",
        "sample": "sample|sample name|sample id|subject id|subject|individual|accession|dna|sid"
        "|sample no|sample number|sample code|sample label|individual id|dna id|dna name|specimen|specimen id|animal id"
        "|plant id|line name|line id|germplasm|germplasm name|genotype id|name",
        "alias": "alias|customer id",
        "role": "role|task|well type|sample type|type",
        "x": "x|x value|x signal|signal x|x raw|raw x|x intensity|intensity x|x fluor|fam|fam rfu|fam signal",
        "y": "y|y value|y signal|signal y|y raw|raw y|y intensity|intensity y|y fluor|hex|hex rfu|hex signal"
        "|vic|vic rfu|vic signal",
        "rox": "rox|rox rfu|rox signal",
        "vendor_call": "vendor call|call|snp call|genotype|reference",
        "expected_dosage": "expected dosage",
        "ploidy": "ploidy",
        "allele_x": "allele x|x allele",
        "allele_y": "allele y|y allele",
        "dye_x": "dye x|x dye",
        "dye_y": "dye y|y dye",
        "read": "read",
        "inlet": "inlet",
        "instrument": "instrument",
        "read_at": "read at",
        "source_plate": "source plate",
        "source_well": "source well",
        "omit": "omit",
        "include": "include|included",
        "cycle": "cycle|cycle number|cycle no|cycles",
    },
    is_plain=True,
)

# Instruments write these beside their results, so they are read only from a file that has nothing better.
CYCLES = replace(
    PLAIN,
    name="table with a row for each cycle",
    marks=(PLAIN.columns["cycle"], "Well|Well Position"),
    columns={**PLAIN.columns, "stage": "stage number|stage", "number": "Well"},
    labels=_ABI_LABELS,
    lookups=(
        Lookup(("number",), {"number": "Well", "sample": "Sample Name", "role": "Task"}),
        Lookup(("number",), {"number": "Well", "assay": "SNP Assay Name"}),
    ),
    ends=_ABI_ENDS,
)
DYES = replace(
    PLAIN,
    name="table with a row for each dye",
    columns={
        **{name: headings for name, headings in PLAIN.columns.items() if name not in ("y", "rox", "vendor_call")},
        "role": "role|task|content|well type|sample type|type",
        "dye": "fluor|dye|fluorophore|reporter|channel|dye name|filter|wavelength",
        "x": "end rfu|rfu|end point rfu|end point|signal|fluorescence|intensity|delta rn|drn|rn|value|reading|raw data",
    },
)
FILTERS = Layout(
    "table with a column for each filter",
    marks=("Well|Well Position|Well Pos|Pos|Position",),
    columns={name: PLAIN.columns[name] for name in ("plate_id", "assay", "sample", "role", "cycle")}
    | {"well": "Well Position|Well|Well Pos|Pos|Position"},
    headed_by_dyes=True,
)
LAST_RESORTS = (CYCLES, DYES, FILTERS)

GRIDS = Layout(
    "plate-reader grids",
    marks=(),
    columns={},
    labels={"plate_id": (_key("ID1"), _key("(?:Plate ID|Plate Barcode|Barcode)"))},
)

# Tables in an instrument's export that would pass for a plain table: LGC's statistics, and readings cycle by cycle.
NOT_WELLS = (("Het", "Unused"), ("Cycle|Cycle Number", "Well", "FAM"))

# What to say of a file with no wells, by a pattern in its first lines.
REFUSALS = {
    r"^Export Type\t+Call Map|^SNP Calls$": "This Fluidigm call map has calls but no signals."
    " Export the chip again as Detailed Table Results.",
    r"^DNA \\ Assay": "This grid has calls but no signals. Send the full LGC report, which has a Data section.",
    r"\bX ?allele\b.*\bY ?allele\b": "This is a table of assays, with no signals. Send the results file,"
    " and load this one into the assay registry (`--assays` on the command line).",
    r"^\[(Sample Setup|Amplification Data|Results)\]": "This export has no allele signals."
    " Export the Results of a genotyping experiment, with the Allele1 and Allele2 Delta Rn columns.",
    r"^(?=.*\bAssay (Name|ID)\b)(?=.*\bSample ID\b).*\bCall\b": "This TaqMan Genotyper export has calls but no"
    " signals. Export the analysis results again as Advanced, which has VIC(Rn) and FAM(Rn).",
    r"^(?=.*\bFluor\b).*\bC[qt]\b": "This Bio-Rad CFX export has Cq values but no signals."
    " Export the Allelic Discrimination results, or the End Point results with both dyes.",
    r"^Cycle\t[A-P]\d": "These are one dye's amplification curves."
    " Export the Allelic Discrimination results, or the End Point results with both dyes.",
    r"^(?=.*\b(Well|Pos|Position|Sample)\b)(?=.*\t).*(\b|_)(C[qtp\u0442])\b": "This export has Cq values but no"
    " signals. Export the allelic discrimination or endpoint genotyping results, which have a signal for each dye.",
}

# Names that instrument software fills in when the user gave none.
PLACEHOLDERS = r"untitled( ?\d+)?|new experiment|snp assay \d+|endpoint genotyping for .*"
