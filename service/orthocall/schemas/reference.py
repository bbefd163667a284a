from datetime import datetime
from typing import Annotated, NotRequired

from pydantic import Field, with_config
from typing_extensions import TypedDict

from orthocall.schemas.assay import Reference
from orthocall.schemas.batch import Alleles
from orthocall.schemas.fields import STRICT
from orthocall.schemas.review import Why


class ReferenceVersion(TypedDict):
    """One version of what is known of an assay, with one allele order and ploidy, on one instrument."""

    id: Annotated[int, Field(description="The same for all of its versions.")]
    assay: str
    alleles: Alleles | None
    ploidy: int
    instrument: str | None
    version: int
    created_at: datetime
    created_by: str
    reason: str | None
    reference: Annotated[Reference | None, Field(description="Null after a reset, or with no approved plate left.")]


@with_config(STRICT)
class Reset(TypedDict):
    reason: NotRequired[Why | None]
