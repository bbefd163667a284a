"""BrAPI's records. Each has every field that the standard names, null where there is nothing to say."""

from typing import Any
from urllib.parse import urlencode

from orthocall.formats.strands import BASES, DELETION, forward_alleles
from orthocall.formats.writers.spelling import allele_names
from orthocall.scoring.markers import Marker
from orthocall.server.brapi.library import Catalogue
from orthocall.server.brapi.merging import Outline, to_id
from orthocall.server.brapi.search import STUDY_TYPE

Record = dict[str, Any]

SIGNALS = {"dataType": "string", "fieldAbbreviation": "FI", "fieldName": "Fluorescence"}
GENOTYPES = {"dataType": "string", "fieldAbbreviation": "GT", "fieldName": "Genotype"}


def _blank(names: str) -> Record:
    return dict.fromkeys(["additionalInfo", "externalReferences", *names.split()])


_PROGRAM = _blank(
    "abbreviation commonCropName documentationURL fundingInformation leadPersonDbId leadPersonName objective"
    " programType"
)
_TRIAL = _blank(
    "commonCropName contacts datasetAuthorships documentationURL endDate publications startDate trialDescription"
    " trialPUI"
)
_STUDY = _blank(
    "commonCropName contacts culturalPractices dataLinks documentationURL endDate environmentParameters"
    " experimentalDesign growthFacility lastUpdate license locationDbId locationName observationLevels"
    " observationUnitsDescription observationVariableDbIds seasons startDate studyCode studyDescription studyPUI"
)
_VARIANT_SET = _blank("analysis referenceSetDbId")
_VARIANT = _blank(
    "ciend cipos created filtersApplied filtersFailed filtersPassed referenceSetDbId referenceSetName svlen updated"
)
_CALL_SET = _blank("created updated")
_SAMPLE = _blank(
    "column observationUnitDbId plateDbId plateName row sampleBarcode sampleDescription sampleGroupDbId samplePUI"
    " sampleTimestamp sampleType takenBy tissueType well"
)
# Each with its name among our formats, its media type, whether it expands homozygotes, its separator and its no-call.
_FILES = {"tabular": ("grid", "text/csv", True, ":", "?"), "Flapjack": ("flapjack", "text/tsv", False, "/", "-")}


def program(catalogue: Catalogue) -> Record:
    return _PROGRAM | {"programDbId": catalogue.project_id, "programName": catalogue.project}


def trial(catalogue: Catalogue) -> Record:
    """The project again: clients reach studies only through a trial."""
    return _TRIAL | {"programDbId": catalogue.project_id, "programName": catalogue.project} | _of_trial(catalogue)


def study(catalogue: Catalogue, study_id: str) -> Record:
    names = {"studyDbId": study_id, "studyName": catalogue.studies[study_id], "studyType": STUDY_TYPE}
    return _STUDY | names | _of_trial(catalogue)


def _of_trial(catalogue: Catalogue) -> Record:
    return {"trialDbId": catalogue.project_id, "trialName": catalogue.project, "active": True}


def variant_set(outline: Outline, exports_url: str, *, alone: bool) -> Record:
    """Flapjack and QBMS look for a Flapjack file when they fetch one set. The validator refuses it in a list."""
    files = [
        {
            "dataFormat": kind,
            "fileFormat": media_type,
            "fileURL": f"{exports_url}?{urlencode({'study': outline.study, 'format': format})}",
            "expandHomozygotes": expands,
            "sepPhased": None,
            "sepUnphased": separator,
            "unknownString": unknown,
        }
        for kind, (format, media_type, expands, separator, unknown) in _FILES.items()
        if alone or kind != "Flapjack"
    ]
    return _VARIANT_SET | {
        "variantSetDbId": outline.id,
        "variantSetName": outline.study,
        "studyDbId": outline.id,
        "callSetCount": len(outline.samples),
        "variantCount": len(outline.markers),
        "availableFormats": files,
        "metadataFields": [GENOTYPES, SIGNALS],
    }


def is_y_reference(marker: Marker) -> bool:
    """Unless the registry says so, the X allele stands as the reference."""
    record = marker.record
    forward = record and marker.alleles and forward_alleles(marker.alleles, record.get("strand") or "+")
    return bool(record and forward and forward[1] == (record.get("reference_allele") or "").upper())


def variant(outline: Outline, number: int) -> Record:
    """Its bases are spelt as its calls are, on the assay's own strand."""
    marker = outline.markers[number]
    x, y = allele_names(marker)
    reference, alternative = (y, x) if is_y_reference(marker) else (x, y)
    record = marker.record or {"name": marker.assay}
    chromosome, position = record.get("chromosome"), record.get("position")
    known = {"alleleX": x, "alleleY": y, "strand": record.get("strand")}
    return _VARIANT | {
        "variantDbId": outline.marker_ids[number],
        "variantNames": [marker.name],
        "variantSetDbId": [outline.id],
        "variantType": _variant_type(x.upper(), y.upper()),
        "referenceBases": reference,
        "alternateBases": [alternative],
        "referenceDbId": chromosome and to_id(chromosome),
        "referenceName": chromosome,
        "start": position and position - 1,
        "end": position and position - 1 + (len(reference) if BASES.fullmatch(reference.upper()) else 1),
        "additionalInfo": {name: value for name, value in known.items() if value},
    }


def _variant_type(x: str, y: str) -> str | None:
    if not (BASES.fullmatch(x) and BASES.fullmatch(y)):
        return None
    return "INDEL" if DELETION in (x, y) or len(x) != len(y) else "SNP" if len(x) == 1 else "MNP"


def call_set(outline: Outline, number: int) -> Record:
    own_id = outline.sample_ids[number]
    return _CALL_SET | {
        "callSetDbId": own_id,
        "callSetName": outline.samples[number],
        "sampleDbId": own_id,
        "studyDbId": outline.id,
        "variantSetDbIds": [outline.id],
    }


def sample(catalogue: Catalogue, outline: Outline, number: int) -> Record:
    return _SAMPLE | {
        "sampleDbId": outline.sample_ids[number],
        "sampleName": outline.samples[number],
        "germplasmDbId": outline.germplasm_ids[number],
        "studyDbId": outline.id,
        "trialDbId": catalogue.project_id,
        "programDbId": catalogue.project_id,
    }
