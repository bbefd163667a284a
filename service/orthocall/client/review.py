"""Reviewing one entry from Python. `Client.review` makes one."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, cast

from orthocall.schemas.batch import Alleles, ReferenceChoice
from orthocall.schemas.result import PlateResult
from orthocall.schemas.review import PlateRead


class PlateReview:
    """Each change is made on `plate` as last seen, and replaces it. If it is stale, ApiError has the status 409."""

    def __init__(self, request: Callable[..., Any], path: str) -> None:
        self._request, self._path = request, path
        self.plate: PlateResult = self.reload()

    def reload(self) -> PlateResult:
        self.plate = cast(PlateResult, self._request("GET", self._path))
        return self.plate

    def reads(self) -> list[PlateRead]:
        """Every read of this plate."""
        return list(self._request("GET", f"{self._path}/reads")["items"])

    def override(self, dosages: Mapping[str, int | None], *, reason: str | None = None) -> PlateResult:
        """By well. None is no call."""
        wells = [{"well": well, "dosage": dosage} for well, dosage in dosages.items()]
        return self._change("PATCH", "calls", reason, wells=wells)

    def revert(self, wells: Iterable[str] | None = None, *, reason: str | None = None) -> PlateResult:
        """Give these wells, or all, their automatic calls again."""
        return self._change("POST", "revert", reason, **({} if wells is None else {"wells": list(wells)}))

    def rename(self, clusters: Mapping[int | None, int | None], *, reason: str | None = None) -> PlateResult:
        """From each cluster's dosage to its new one: `{0: 2, 2: 0}` swaps the homozygotes."""
        names = [{"dosage": old, "new_dosage": new} for old, new in clusters.items()]
        return self._change("PATCH", "clusters", reason, clusters=names)

    def omit(self, wells: Iterable[str], *, reason: str | None = None) -> PlateResult:
        return self._change("PATCH", "wells", reason, wells=[{"well": well, "omit": True} for well in wells])

    def take_back(self, wells: Iterable[str], *, reason: str | None = None) -> PlateResult:
        """Include omitted wells again."""
        return self._change("PATCH", "wells", reason, wells=[{"well": well, "omit": False} for well in wells])

    def rescore(self, reference: ReferenceChoice = "latest", *, reason: str | None = None) -> PlateResult:
        return self._change("POST", "rescore", reason, reference=reference)

    def correct_alleles(self, alleles: Alleles | None, *, reason: str | None = None) -> PlateResult:
        """None takes the registry's."""
        return self._change("PATCH", "alleles", reason, alleles=alleles)

    def undo(self, *, reason: str | None = None) -> PlateResult:
        return self._change("POST", "undo", reason)

    def choose(self, *, reason: str | None = None) -> PlateResult:
        """Make this the current read of its plate."""
        return self._change("POST", "choose", reason)

    def approve(self, *, reason: str | None = None) -> PlateResult:
        return self._change("POST", "approve", reason)

    def reject(self, *, reason: str | None = None) -> PlateResult:
        return self._change("POST", "reject", reason)

    def reopen(self, *, reason: str | None = None) -> PlateResult:
        return self._change("POST", "reopen", reason)

    def explain(self, reason: str, *, version: int | None = None) -> None:
        """Give the reason for the change that made a version, by default the latest."""
        self._request("POST", f"{self._path}/explain", {"version": version or self.plate["version"], "reason": reason})

    def _change(self, method: str, route: str, reason: str | None, **fields: object) -> PlateResult:
        body = {"version": self.plate["version"], "reason": reason, **fields}
        self.plate = cast(PlateResult, self._request(method, f"{self._path}/{route}", body))
        return self.plate
