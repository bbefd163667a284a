"""The batches of a study that has no server to keep them."""

import os
import pickle
import weakref
from collections.abc import Callable, Iterator, Mapping
from tempfile import TemporaryFile
from typing import IO

from orthocall.schemas.batch import Batch
from orthocall.scoring import ScoredBatch

WELLS_IN_MEMORY = 500_000


class Shelf(Mapping[str, Batch]):
    """A small study stays in memory. A large one goes to a temporary file, and is scored a batch at a time."""

    def __init__(self, score: Callable[[Batch], ScoredBatch]) -> None:
        self._score = score
        self._batches: dict[str, Batch | int] = {}
        """Each batch, or its place in the file."""
        self._scored: dict[str, ScoredBatch] = {}
        self._wells = 0
        self._file: IO[bytes] | None = None

    def __setitem__(self, name: str, batch: Batch) -> None:
        self._batches[name] = batch
        self._wells += sum(len(plate["wells"]) for plate in batch["plates"])
        if self._file:
            self.make_room()

    def score_all(self) -> None:
        """Those that stay in memory, so that one that cannot be scored stops the work before any output."""
        for name in () if self._file else self:
            self.scored(name)

    def scored(self, name: str) -> ScoredBatch:
        if self._file:
            return self._score(self[name])
        if name not in self._scored:
            self._scored[name] = self._score(self[name])
        return self._scored[name]

    def make_room(self) -> None:
        """Call it before reading each batch."""
        if self._wells <= WELLS_IN_MEMORY:
            return
        if not self._file:
            self._file = TemporaryFile()  # noqa: SIM115
            weakref.finalize(self, self._file.close)
        for name, batch in self._batches.items():
            if not isinstance(batch, int):
                self._batches[name] = self._file.seek(0, os.SEEK_END)
                pickle.dump(batch, self._file)

    def __getitem__(self, name: str) -> Batch:
        if not isinstance(kept := self._batches[name], int):
            return kept
        assert self._file
        self._file.seek(kept)
        batch: Batch = pickle.load(self._file)
        return batch

    def __iter__(self) -> Iterator[str]:
        return iter(self._batches)

    def __len__(self) -> int:
        return len(self._batches)
