"""Approving, rejecting and reopening. An entry teaches its assay's reference for as long as it is approved."""

from orthocall.server.assays.teaching import teach, unteach
from orthocall.server.review.changes import OpenEntry


def approve(entry: OpenEntry) -> None:
    if entry.plate["review"] == "approved":
        return
    entry.update(review="approved")
    # The classic method's origin is an option and not a measurement, so positions from it would mislead.
    if entry.row.options["method"] != "classic":
        teach(entry.connection, entry.caller, entry.row.id, entry.plate, f"{entry.name} was approved.")


def reject(entry: OpenEntry) -> None:
    entry.update(review="rejected")
    unteach(entry.connection, entry.caller, entry.row.id, entry.row.id, f"{entry.name} was rejected.")


def reopen(entry: OpenEntry) -> None:
    entry.update(review="pending")
    unteach(entry.connection, entry.caller, entry.row.id, entry.row.id, f"{entry.name} was reopened.")
