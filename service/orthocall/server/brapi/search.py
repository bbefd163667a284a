"""What a request asks for, and the studies, variants and call sets that match. Every filter applies to every list."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple, Self

from fastapi.exceptions import RequestValidationError
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from orthocall.schemas.fields import MAX_NAME_LENGTH
from orthocall.scoring.markers import Marker
from orthocall.server.brapi.library import Catalogue
from orthocall.server.brapi.merging import Outline, to_id

MAX_PAGE_SIZE = 100_000
STUDY_TYPE = "genotype"
_RANGE = re.compile(r"(.+?)(?::(\d{1,18})?-(\d{1,18})?)?", re.DOTALL)
# Filters on what Orthocall does not keep, which so match nothing.
_NOT_KEPT = re.compile(r"(externalReference|plate|observation|sampleGroup|location|season|referenceSet|\w+PUI)\w*")
_NOT_FILTERS = re.compile(r"commonCropNames?|active|sortBy|sortOrder")
_SPLIT_AT_COMMAS = ("dataMatrixAbbreviations", "dataMatrixNames")

Page = Annotated[int, Field(ge=0, lt=2**31)]
PageSize = Annotated[int, Field(ge=1), AfterValidator(lambda size: min(size, MAX_PAGE_SIZE))]
Texts = frozenset[str]
Symbol = Annotated[str, Field(max_length=20)]


class Dimension(BaseModel):
    dimension: Annotated[Literal["VARIANTS", "CALLSETS"], BeforeValidator(lambda name: str(name).upper())]
    page: Page = 0
    page_size: PageSize = Field(1000, alias="pageSize")


class Search(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, extra="allow", coerce_numbers_to_str=True)

    page: Page = 0
    page_token: Page | None = None
    page_size: PageSize = 1000
    program_db_ids: Texts = Texts()
    program_names: Texts = Texts()
    trial_db_ids: Texts = Texts()
    trial_names: Texts = Texts()
    study_db_ids: Texts = Texts()
    study_names: Texts = Texts()
    study_types: Texts = Texts()
    variant_set_db_ids: Texts = Texts()
    variant_db_ids: Texts = Texts()
    reference_db_ids: Texts = Texts()
    position_ranges: Annotated[Texts, Field(max_length=1000)] = Texts()
    start: int | None = None
    end: int | None = None
    call_set_db_ids: Texts = Texts()
    call_set_names: Texts = Texts()
    sample_db_ids: Texts = Texts()
    sample_names: Texts = Texts()
    germplasm_db_ids: Texts = Texts()
    germplasm_names: Texts = Texts()
    expand_homozygotes: bool = True
    sep_phased: Symbol = "|"
    sep_unphased: Symbol = "/"
    unknown_string: Symbol = "."
    # Of the allele matrix.
    pagination: list[Dimension] = []
    dimension_variant_page: Page = 0
    dimension_variant_page_size: PageSize = 1000
    dimension_call_set_page: Page = 0
    dimension_call_set_page_size: PageSize = 1000
    data_matrix_abbreviations: Texts = Texts()
    data_matrix_names: Texts = Texts()
    preview: bool = False

    @classmethod
    def of(cls, given: Iterable[tuple[str, Any]]) -> Self:
        """From a query's singular filters, or a body's plural ones. What is empty was not asked."""
        fields: dict[str, Any] = {}
        for name, value in given:
            plural = name if name in _LISTS else f"{name}s"
            if plural in _LISTS:
                values = value.split(",") if name in _SPLIT_AT_COMMAS and isinstance(value, str) else value
                values = values if isinstance(values, list) else [values]
                fields.setdefault(plural, []).extend(one for one in values if one not in (None, ""))
            elif value not in (None, "", [], [""]):
                fields[name[:MAX_NAME_LENGTH]] = value
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise RequestValidationError(
                [fault | {"loc": ("query", *fault["loc"])} for fault in error.errors()]
            ) from None

    @property
    def ignored(self) -> list[str]:
        extra = self.model_extra or {}
        return [name for name in extra if not (_NOT_KEPT.fullmatch(name) or _NOT_FILTERS.fullmatch(name))]

    @property
    def filters_variants(self) -> bool:
        lists = self.variant_db_ids or self.reference_db_ids or self.position_ranges
        return bool(lists) or (self.start, self.end) != (None, None)

    @property
    def filters_samples(self) -> bool:
        ids = self.call_set_db_ids or self.sample_db_ids or self.germplasm_db_ids
        return bool(ids or self.call_set_names or self.sample_names or self.germplasm_names)

    def matches_project(self, catalogue: Catalogue) -> bool:
        return (
            _allow(catalogue.project_id, self.program_db_ids, self.trial_db_ids)
            and _allow(catalogue.project, self.program_names, self.trial_names)
            and not any(map(_NOT_KEPT.fullmatch, self.model_extra or {}))
        )


_LISTS = {field.alias for field in Search.model_fields.values() if field.annotation == Texts}


class Selection(NamedTuple):
    """The numbers of one study's markers and samples that match. They are a range where there is no filter."""

    outline: Outline
    markers: Sequence[int]
    samples: Sequence[int]


def find_studies(catalogue: Catalogue, search: Search) -> list[str]:
    """No study is merged for this, unless its variants or samples are filtered."""
    if search.filters_variants or search.filters_samples:
        return [selection.outline.id for selection in select(catalogue, search)]
    return _candidates(catalogue, search)


def select(catalogue: Catalogue, search: Search) -> Iterator[Selection]:
    for outline in map(catalogue.outline, _candidates(catalogue, search)):
        if (markers := _markers(outline, search)) and (samples := _samples(outline, search)):
            yield Selection(outline, markers, samples)


def _allow(value: str, *filters: Texts | set[str]) -> bool:
    return all(value in allowed for allowed in filters if allowed)


def _candidates(catalogue: Catalogue, search: Search) -> list[str]:
    is_genotyping = not search.study_types or any("genotyp" in kind.lower() for kind in search.study_types)
    if not (is_genotyping and search.matches_project(catalogue)):
        return []
    members = search.variant_db_ids, search.call_set_db_ids, search.sample_db_ids
    filters = (
        search.study_db_ids,
        search.variant_set_db_ids,
        *({one.partition(".")[0] for one in ids} for ids in members),
    )
    studies: Mapping[str, str] = catalogue.studies
    found = list(studies)
    for allowed in filter(None, filters):
        found = [study for study in found if study in allowed]
    return [study for study in found if _allow(studies[study], search.study_names)]


def _samples(outline: Outline, search: Search) -> Sequence[int]:
    if not search.filters_samples:
        return range(len(outline.samples))
    named = (
        {f"{outline.id}.{to_id(name)}" for name in names} for names in (search.call_set_names, search.sample_names)
    )
    ids = [set(ids) for ids in (search.call_set_db_ids, search.sample_db_ids, *named) if ids]
    numbers = outline.sample_numbers
    found = sorted(numbers[one] for one in set.intersection(*ids) if one in numbers) if ids else numbers.values()
    germplasm = search.germplasm_db_ids, set(map(to_id, search.germplasm_names))
    for allowed in filter(None, germplasm):
        found = [sample for sample in found if outline.germplasm_ids[sample] in allowed]
    return list(found)


def _markers(outline: Outline, search: Search) -> Sequence[int]:
    if not search.filters_variants:
        return range(len(outline.markers))
    ranges = [match.groups() for match in map(_RANGE.fullmatch, search.position_ranges) if match]
    return [
        marker.number
        for marker, marker_id in zip(outline.markers, outline.marker_ids, strict=True)
        if _allow(marker_id, search.variant_db_ids) and _lies_within(marker, search, ranges)
    ]


def _lies_within(marker: Marker, search: Search, ranges: Sequence[tuple[Any, ...]]) -> bool:
    """`start` and `end` count from 0, and leave out the end. A range, as `3B:100-200`, counts as the registry does."""
    record = marker.record or {"name": marker.assay}
    chromosome, position = record.get("chromosome") or "", record.get("position") or 0
    return (
        _allow(to_id(chromosome), search.reference_db_ids)
        and (search.start is None or position > max(search.start, 0))
        and (search.end is None or 0 < position <= search.end)
        and (
            not ranges
            or any(
                name == chromosome and int(low or 0) <= position <= int(high or position) for name, low, high in ranges
            )
        )
    )
