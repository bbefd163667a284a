"""The studies that this process has merged. Clients fetch thousands of pages, and each must not merge its study again.

Every request reads the project's marks. Where they have moved, each study is checked, and merged again if it changed.
"""

import threading
from collections.abc import Hashable
from typing import Generic, NamedTuple, TypeVar

import sqlalchemy as sa

from orthocall.server.assays.registry import last_change
from orthocall.server.auth.tables import projects
from orthocall.server.brapi.merging import Cells, Outline, merge_study, to_id
from orthocall.server.runtime.service import Service
from orthocall.server.store.errors import ConflictError
from orthocall.server.store.lookup import JobRow
from orthocall.server.store.revisions import load_marks
from orthocall.server.store.tables.jobs import jobs
from orthocall.server.store.tables.review import history
from orthocall.server.studies.scope import is_large, jobs_of_study

CELLS_KEPT = 10_000_000  # of 21 bytes
NAMES_KEPT = 1_000_000
_CHANGED = "The study changed while it was being read. Ask again."

Kept = TypeVar("Kept")


class _Edition(NamedTuple):
    jobs: list[JobRow]
    state: Hashable
    """Differs whenever the study's merged calls may."""


class _Shelf(Generic[Kept]):
    """Holds one edition of each study. Past its room, it drops those that were used least lately, but for the last."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._kept: dict[Hashable, tuple[Hashable, int, Kept]] = {}
        self._lock = threading.Lock()

    def take(self, study: Hashable, state: Hashable) -> Kept | None:
        with self._lock:
            if study not in self._kept:
                return None
            self._kept[study] = kept_state, _, kept = self._kept.pop(study)
            return kept if kept_state == state else None

    def put(self, study: Hashable, state: Hashable, size: int, kept: Kept) -> None:
        with self._lock:
            self._kept.pop(study, None)
            used = size + sum(size for _, size, _ in self._kept.values())
            while self._kept and used > self._room:
                used -= self._kept.pop(next(iter(self._kept)))[1]
            self._kept[study] = state, size, kept


class Library:
    def __init__(self, service: Service) -> None:
        self.service = service
        # Outlines outlast their cells, so that a list over many studies merges each only once.
        self.outlines = _Shelf[Outline](NAMES_KEPT)
        self.cells = _Shelf[Cells](CELLS_KEPT)
        self.merging = {is_large: threading.Lock() for is_large in (False, True)}
        self._catalogues: dict[int, Catalogue] = {}

    def open(self, project_id: int) -> "Catalogue":
        with self.service.database.connect() as connection:
            marks = load_marks(connection, project_id)
            if not (catalogue := self._catalogues.get(project_id)) or catalogue.marks != marks:
                catalogue = self._catalogues[project_id] = Catalogue(self, connection, project_id)
        return catalogue


class Catalogue:
    """One project's studies, for as long as its marks stay. Each is known by its id."""

    def __init__(self, library: Library, connection: sa.Connection, project_id: int) -> None:
        self._library, self._project_id = library, project_id
        self._editions: dict[str, _Edition] = {}
        self.marks = load_marks(connection, project_id)
        self.project = connection.execute(sa.select(projects.c.name).where(projects.c.id == project_id)).scalar_one()
        self.project_id = to_id(self.project)
        counts = jobs.c.project_id == project_id, jobs.c.status == "done", jobs.c.replaced_by.is_(None)
        names = sa.select(jobs.c.study).distinct().where(jobs.c.study > "", *counts)
        self.studies: dict[str, str] = {to_id(name): name for name in connection.scalars(names.order_by(jobs.c.study))}

    def outline(self, study: str) -> Outline:
        kept = self._library.outlines.take((self._project_id, study), self._edition(study).state)
        return kept or self._merged(study).outline

    def cells(self, outline: Outline) -> Cells:
        cells = self._merged(outline.id)
        if cells.outline is not outline and cells.outline != outline:
            raise ConflictError(_CHANGED)
        return cells

    def _merged(self, study: str) -> Cells:
        library, key, (chosen, state) = self._library, (self._project_id, study), self._edition(study)
        if cells := library.cells.take(key, state):
            return cells
        service, large = library.service, is_large(chosen)
        with library.merging[large]:  # Clients ask for several pages at once.
            if not (cells := library.cells.take(key, state)):
                cells = service.children.run(merge_study, chosen) if large else merge_study(service, chosen)
                outline = cells.outline
                library.outlines.put(key, state, len(outline.samples) + len(outline.markers), outline)
                library.cells.put(key, state, len(cells.codes), cells)
        return cells

    def _edition(self, study: str) -> _Edition:
        """Each change to a stored plate, and each mend, adds to its job's history."""
        if study not in self._editions:
            of_study = jobs.c.project_id == self._project_id, jobs.c.study == self.studies[study]
            lines = sa.select(sa.func.count(), sa.func.max(history.c.created_at)).join_from(history, jobs)
            with self._library.service.database.reading() as connection:
                found = jobs_of_study(connection, self._project_id, self.studies[study])
                changes = tuple(connection.execute(lines.where(*of_study)).one())
                registry = last_change(connection, self._project_id)
            if not (chosen := [job for job in found if job.status == "done"]):
                raise ConflictError(_CHANGED)
            state = " ".join(job.id for job in chosen), changes, registry, self.marks.get("sheets")
            self._editions[study] = _Edition(chosen, state)
        return self._editions[study]
