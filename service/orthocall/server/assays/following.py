"""Bringing stored entries into line with the registry, when an assay's alleles or dyes change."""

from collections.abc import Iterator, Mapping

import sqlalchemy as sa

from orthocall.schemas.assay import Assay
from orthocall.schemas.key import Caller
from orthocall.schemas.release import settle_release
from orthocall.schemas.result import PlateSummary
from orthocall.scoring.settings import registered_alleles
from orthocall.server.assays import teaching
from orthocall.server.store import events
from orthocall.server.store.alleles import has_new_doubt, relabel
from orthocall.server.store.history import differences, record_change
from orthocall.server.store.results import ENTRIES_AT_ONCE, load_plate_summaries
from orthocall.server.store.sign_off import check_reason, load_sign_off
from orthocall.server.store.tables.entries import entries


def follow_registry(
    connection: sa.Connection,
    project_id: int,
    caller: Caller | None,
    records: Mapping[str, Assay],
    reason: str | None = None,
    job_id: str | None = None,
) -> None:
    """For the project's entries of these assays, or only one job's. Hold `lock_reads`.

    One that took its alleles from the registry follows it. One that comes into doubt waits, even if it was approved.
    """
    rules = load_sign_off(connection, project_id)
    corrections_wait = rules["require_approval"] or rules["require_second_person"]
    why = f"The assay's record was changed. {reason or ''}".strip()
    to_announce, relabelled, reopened = [], {}, []
    for entry_id, old in _entries_of(connection, project_id, list(records), job_id):
        record, alleles, source = records[old["assay"]], old.get("alleles"), old["alleles_source"]
        if source in (None, "registry") and (registered := registered_alleles(old, record)):
            alleles, source = registered, "registry"
        new = relabel(connection, entry_id, old, alleles, source, record)
        is_corrected = old.get("alleles") not in (None, alleles)
        if is_corrected and caller:
            check_reason(rules, reason)
        if old["review"] in ("none", "approved") and (has_new_doubt(old, new) or (is_corrected and corrections_wait)):
            new["review"] = "pending"
            settle_release(new)
            connection.execute(entries.update().where(entries.c.id == entry_id).values(review="pending"))
            reopened += [entry_id] * (old["review"] == "approved")
        elif old["review"] == "approved" and alleles != old.get("alleles"):
            relabelled[entry_id] = new
        before, after = differences(old, {**new, "wells": []})
        if after or new["flags"] != old["flags"]:
            record_change(connection, caller, entry_id, "follow_registry", why, before, after)
        if "released" in after or (new["released"] and "alleles" in after):
            to_announce.append(entry_id)
    if caller:
        teaching.follow_alleles(connection, caller, relabelled, reopened, why)
    if to_announce and not job_id:  # A new job is announced whole, once its reads are settled.
        events.released_calls_changed(connection, project_id, sorted(to_announce))


def _entries_of(
    connection: sa.Connection, project_id: int, names: list[str], job_id: str | None
) -> Iterator[tuple[int, PlateSummary]]:
    among = entries.c.job_id == job_id if job_id else entries.c.project_id == project_id
    ids: list[int] = []
    for start in range(0, len(names), ENTRIES_AT_ONCE):
        named = entries.c.assay.in_(names[start : start + ENTRIES_AT_ONCE])
        ids += connection.scalars(sa.select(entries.c.id).where(among, named, ~entries.c.assay_made_up))
    for start in range(0, len(ids), ENTRIES_AT_ONCE):
        yield from load_plate_summaries(connection, ids[start : start + ENTRIES_AT_ONCE]).items()
