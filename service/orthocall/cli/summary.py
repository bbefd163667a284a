"""A few lines on how a file was scored."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import cast

from orthocall.cli.terminal import counted
from orthocall.schemas.job import Job
from orthocall.schemas.result import PlateSummary
from orthocall.schemas.sample import SampleVerdict

MOST_LISTED = 5
NOTES_OF_A_KIND = 3


@dataclass
class Tally:
    """Over the current reads."""

    statuses: Counter[str] = field(default_factory=Counter)
    counts: Counter[str] = field(default_factory=Counter)
    doubtful: list[str] = field(default_factory=list)
    disagreeing: list[str] = field(default_factory=list)
    unread_calls: set[str] = field(default_factory=set)
    with_reference: int = 0
    notes: dict[str, list[str]] = field(default_factory=dict)
    """The flags that did not decide a plate's status, by code, each with its plate."""

    def add(self, plate: PlateSummary) -> None:
        self.with_reference += plate["reference_version"] is not None
        if not plate["current_read"]:
            return
        # An assay's made-up name starts with its plate's.
        name = f"{plate['plate_id']} {plate['assay'].removeprefix(plate['plate_id'] + ' ')}"
        self.statuses[plate["status"]] += 1
        self.counts.update(samples=plate["qc"]["samples"], called=plate["qc"]["called"])
        if plate["status"] != "pass":
            why = next((flag["message"] for flag in plate["flags"] if flag["code"] == plate["reason"]), "")
            self.doubtful.append(f"{plate['status']}: {name}: {why}")
        elif not plate["released"]:
            self.doubtful.append(f"held: {name}: It passed, and waits for a person. Its history says why.")
        for flag in plate["flags"]:
            if flag["code"] != plate["reason"]:
                self.notes.setdefault(flag["code"], []).append(f"{name}: {flag['message']}")
        if vendor := plate.get("vendor"):
            self.counts.update(
                compared=vendor["compared"], theirs=vendor["only_vendor_called"], ours=vendor["only_we_called"]
            )
            self.counts.update(unread=vendor.get("not_compared", 0))
            self.unread_calls.update(vendor.get("unread_calls", ()))
            self.disagreeing += [f"{name} {well}" for well in vendor["disagreeing_wells"]]

    def note_lines(self) -> Iterator[str]:
        """The first few of each kind, so that a common one cannot hide a rare one."""
        for code, notes in self.notes.items():
            yield from notes[:NOTES_OF_A_KIND]
            if (more := len(notes) - NOTES_OF_A_KIND) > 0:
                yield f"Also with {code}: {counted(more, 'more plate')}. The CSV's `flags` say which."

    def lines(self, title: str, contents: str) -> Iterator[str]:
        counts = self.counts
        called = f"{counts['called']:,} of {counted(counts['samples'], 'sample well')} called"
        yield f"{title}: {describe_statuses(contents, self.statuses)}; {called}."
        yield from self.details()

    def details(self) -> Iterator[str]:
        counts = self.counts
        yield from (f"  {line}" for line in self.doubtful[:MOST_LISTED])
        if len(self.doubtful) > MOST_LISTED:
            yield f"  and {len(self.doubtful) - MOST_LISTED:,} more. The report shows them all, with their plots."
        if counts["compared"] or counts["theirs"]:
            yield (
                f"  Vendor's calls: {len(self.disagreeing):,} of {counts['compared']:,} differ;"
                f" {counts['theirs']:,} called only by the vendor, {counts['ours']:,} only by Orthocall."
            )
        if counts["unread"]:
            examples = ", ".join(map(repr, sorted(self.unread_calls)[:MOST_LISTED]))
            yield f"  Vendor's calls that could not be compared: {counts['unread']:,}, such as {examples}."
        if self.disagreeing:
            more = ", ..." * (len(self.disagreeing) > MOST_LISTED)
            yield f"  They differ at {', '.join(self.disagreeing[:MOST_LISTED])}{more}"


@dataclass
class SampleTally:
    verdicts: Counter[str] = field(default_factory=Counter)
    doubtful: list[str] = field(default_factory=list)

    def take(self, samples: Iterable[SampleVerdict]) -> None:
        self.verdicts, self.doubtful = Counter(), []
        for sample in samples:
            self.verdicts[sample["verdict"]] += 1
            if findings := [finding for finding in sample["findings"] if not finding["accepted"]]:
                said = "; ".join(f"{finding['code']}: {finding['evidence']}" for finding in findings)
                self.doubtful.append(f"{sample['verdict']}: {sample['sample']}: {said}.")

    def lines(self) -> Iterator[str]:
        each = ", ".join(f"{self.verdicts[verdict]:,} {verdict}" for verdict in ("ok", "check", "failed"))
        yield f"{counted(self.verdicts.total(), 'sample')} ({each})."
        yield from (f"  {line}" for line in self.doubtful[:MOST_LISTED])
        if len(self.doubtful) > MOST_LISTED:
            yield f"  and {len(self.doubtful) - MOST_LISTED:,} more. --format samples shows them all."


def describe_statuses(contents: str, statuses: Mapping[str, int]) -> str:
    each = ", ".join(f"{statuses[status]:,} {status}" for status in ("pass", "review", "fail") if statuses)
    return f"{contents} ({each})" if each else contents


def plate_statuses(job: Job) -> Mapping[str, int]:
    return cast(Mapping[str, int], job["plate_statuses"] or {})


def describe_job(job: Job) -> str:
    plates = describe_statuses(job["contents"], plate_statuses(job))
    return f"{job['status']}; {plates}, {counted(job['well_count'], 'well')}. {job['error'] or ''}".strip()


def job_notes(job: Job) -> Iterator[str]:
    yield from job["notes"]
    if job["repeats"]:
        yield (
            f"It repeats wells of job {', '.join(job['repeats'][:5])}. They count once, and a plate that a person has "
            "edited or decided on stays as it is. To use other options, run `orthocall rescore`."
        )
    if count := job["conflict_count"]:
        yield f"Samples and assays whose replicates disagree: {count:,}. See the `conflicts` format."
