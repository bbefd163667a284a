"""Pages of calls, and of the allele matrix."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray

from orthocall.formats.writers.spelling import allele_names, spelling_table
from orthocall.server.brapi.library import Catalogue
from orthocall.server.brapi.merging import Cells
from orthocall.server.brapi.paging import Paged
from orthocall.server.brapi.records import GENOTYPES, SIGNALS, Record, is_y_reference
from orthocall.server.brapi.search import Search, Selection

MAX_MATRIX_CELLS = 1_000_000
ABSENT = "-"
_CODES = 256
_BEFORE_SIGNALS = b'"genotypeMetadata":[' + orjson.dumps(SIGNALS)[:-1] + b',"fieldValue":'


class _Spelling(NamedTuple):
    separator: str
    unknown: str
    expands: bool
    sorts: bool

    def __call__(self, alleles: list[str], ploidy: int) -> str:
        shown = alleles if self.expands or len(set(alleles)) > 1 else alleles[:1]
        return self.separator.join(sorted(shown) if self.sorts else shown) or self.unknown


def describe_spelling(search: Search) -> Record:
    return search.model_dump(
        by_alias=True, include={"expand_homozygotes", "sep_phased", "sep_unphased", "unknown_string"}
    )


def find_calls(catalogue: Catalogue, selection: Selection) -> Sequence[int] | NDArray[np.intp]:
    """Where the selection's calls lie among its study's cells."""
    outline, markers, samples = selection
    if isinstance(markers, range) and isinstance(samples, range):
        return range(outline.starts[-1])
    places = np.concatenate([np.arange(outline.starts[marker], outline.starts[marker + 1]) for marker in markers])
    if isinstance(samples, range):
        return places
    is_chosen = np.zeros(len(outline.samples), dtype=bool)
    is_chosen[samples] = True
    return places.compress(is_chosen[catalogue.cells(outline).samples[places]])


def write_calls(cells: Cells, chosen: Sequence[int] | NDArray[np.intp], search: Search) -> bytes:
    """As JSON objects, separated by commas.

    Each is joined from pieces that it shares with others, so that a million calls need no million dictionaries.
    """
    outline = cells.outline
    places = np.arange(chosen.start, chosen.stop) if isinstance(chosen, range) else np.asarray(chosen)
    spelling = _Spelling(search.sep_unphased, search.unknown_string, search.expand_homozygotes, sorts=False)

    def of_variant(number: int, code: int) -> bytes:
        marker = outline.markers[number]
        fields = {
            "variantSetDbId": outline.id,
            "variantSetName": outline.study,
            "variantDbId": outline.marker_ids[number],
            "variantName": marker.name,
            "genotypeValue": spelling_table(*allele_names(marker), spelling, ABSENT)[code],
            "phaseSet": None,
            "additionalInfo": None,
        }
        return orjson.dumps(fields)[1:-1] + b"," + _BEFORE_SIGNALS

    markers = np.searchsorted(outline.starts, places, side="right") - 1
    kinds, kind = np.unique(markers * _CODES + cells.codes[places], return_inverse=True)
    variants = np.array([of_variant(*divmod(one, _CODES)) for one in kinds.tolist()], dtype=object)
    pieces = [b"}]},"] * (4 * len(places))
    pieces[0::4] = outline.call_openings[cells.samples[places]].tolist()
    pieces[1::4] = variants[kind].tolist()
    pieces[2::4] = _signal_texts(cells.signals[places]).split(b"\n")
    pieces[-1] = b"}]}"
    return b"".join(pieces)


def _signal_texts(signals: NDArray[np.float64]) -> bytes:
    """A line of JSON for each pair: "x,y", or null where the well was not read."""
    signals[np.isnan(signals).any(axis=1)] = np.nan
    pairs = orjson.dumps(signals, option=orjson.OPT_SERIALIZE_NUMPY)[2:-2]
    return (b'"' + pairs.replace(b"],[", b'"\n"') + b'"').replace(b'"null,null"', b"null")


def read_matrix(catalogue: Catalogue, selections: Sequence[Selection], search: Search) -> Record:
    """Variants are rows. As in VCF, a genotype is its alleles' numbers, where 0 is the variant's `referenceBases`."""
    asked = {
        "VARIANTS": (search.dimension_variant_page, search.dimension_variant_page_size),
        "CALLSETS": (search.dimension_call_set_page, search.dimension_call_set_page_size),
    } | {one.dimension: (one.page, one.page_size) for one in search.pagination}
    columns = Paged(*asked["CALLSETS"], [len(selection.samples) for selection in selections])
    most_rows = MAX_MATRIX_CELLS // max(1, min(columns.size, sum(columns.lengths)))
    page, size = asked["VARIANTS"]
    rows = Paged(page, min(size, most_rows), [len(selection.markers) for selection in selections])
    samples = {part: selections[part].samples[cut] for part, cut in columns.cuts()}
    markers = {part: selections[part].markers[cut] for part, cut in rows.cuts()}
    return describe_spelling(search) | {
        "variantSetDbIds": [selection.outline.id for selection in selections],
        "variantDbIds": [selections[part].outline.marker_ids[n] for part in markers for n in markers[part]],
        "callSetDbIds": [selections[part].outline.sample_ids[n] for part in samples for n in samples[part]],
        "pagination": [
            {"dimension": name, "page": paged.page, **paged.figures}
            for name, paged in (("VARIANTS", rows), ("CALLSETS", columns))
        ],
        "dataMatrices": [
            {
                "dataMatrixAbbreviation": field["fieldAbbreviation"],
                "dataMatrixName": field["fieldName"],
                "dataType": field["dataType"],
                "dataMatrix": _fill(catalogue, selections, markers, samples, field, search),
            }
            for field in _wanted_fields(search)
        ],
    }


def _wanted_fields(search: Search) -> list[Record]:
    names = search.data_matrix_abbreviations | search.data_matrix_names or {"GT"}
    return [] if search.preview else [field for field in (GENOTYPES, SIGNALS) if names & set(field.values())]


def _fill(
    catalogue: Catalogue,
    selections: Sequence[Selection],
    markers: dict[int, Sequence[int]],
    samples: dict[int, Sequence[int]],
    field: Record,
    search: Search,
) -> list[list[str]]:
    """A study's variants meet only its own call sets."""
    spelling = _Spelling(search.sep_unphased, search.unknown_string, search.expand_homozygotes, sorts=True)
    matrix = np.empty([sum(map(len, parts.values())) for parts in (markers, samples)], dtype=object)
    matrix.fill(search.unknown_string)
    for part in markers.keys() & samples.keys():
        cells, wanted = catalogue.cells(selections[part].outline), np.array(samples[part], dtype=np.int32)
        top, left = (sum(len(parts[one]) for one in parts if one < part) for parts in (markers, samples))
        for row, marker in enumerate(markers[part], top):
            start, stop = cells.outline.starts[marker : marker + 2]
            places = np.minimum(start + cells.samples[start:stop].searchsorted(wanted), stop - 1)
            columns = np.flatnonzero(cells.samples[places] == wanted) if start < stop else wanted[:0]
            if field is GENOTYPES:
                x, y = "10" if is_y_reference(cells.outline.markers[marker]) else "01"
                matrix[row, left + columns] = spelling_table(x, y, spelling)[cells.codes[places[columns]]]
            elif len(columns):
                texts = orjson.loads(b"[%b]" % _signal_texts(cells.signals[places[columns]]).replace(b"\n", b","))
                matrix[row, left + columns] = [text or search.unknown_string for text in texts]
    return matrix.tolist()  # type: ignore[no-any-return]
