"""What an exported file has no place to say."""

from typing import TypedDict


class Lack(TypedDict):
    assay: str
    lacks: list[str]
    left_out: bool


class ExportSummary(TypedDict):
    held_back: int
    """Calls left empty because they are not released."""
    conflicts: int
    """Cells whose replicates disagree."""
    repeats: int
    """Cells that were tested and have no call, conflicts included."""
    lacking: list[Lack]
    notes: list[str]
    """Sentences for the user."""
