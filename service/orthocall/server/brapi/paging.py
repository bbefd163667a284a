"""Numbered pages of a list that runs through several studies."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple


class Paged(NamedTuple):
    page: int
    size: int
    lengths: Sequence[int]
    """Of the list's parts."""

    def cuts(self) -> Iterator[tuple[int, slice]]:
        """Each part that is on the page, with how much of it."""
        start = self.page * self.size
        for part, length in enumerate(self.lengths):
            if max(start, 0) < min(start + self.size, length):
                yield part, slice(max(start, 0), min(start + self.size, length))
            start -= length

    @property
    def figures(self) -> dict[str, Any]:
        total = sum(self.lengths)
        return {"pageSize": self.size, "totalCount": total, "totalPages": -(-total // self.size)}

    def describe(self) -> dict[str, Any]:
        """Clients of version 2.0 page calls and variants by token."""
        figures = self.figures
        token = str(self.page + 1) if self.page + 1 < figures["totalPages"] else None
        return {"currentPage": self.page, **figures, "nextPageToken": token}
