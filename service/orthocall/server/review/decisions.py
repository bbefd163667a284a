"""Approving, rejecting and reopening. An entry teaches its assay's reference for as long as it is approved."""

from orthocall.errors import InputError
from orthocall.server.assays.teaching import teach, unteach
from orthocall.server.review.changes import OpenEntry
from orthocall.server.store.history import editors_since_approval


def approve(entry: OpenEntry) -> None:
    if entry.plate["review"] == "approved":
        return
    needs_another = entry.rules["require_second_person"]
    if needs_another and entry.caller.name in editors_since_approval(
        entry.connection, entry.job.id, entry.row.position
    ):
        raise InputError(
            f"You edited plate {entry.row.position}, and this project requires someone else to approve it."
        )
    entry.update(review="approved")
    # The classic method's origin is an option and not a measurement, so positions from it would mislead.
    if entry.row.options["method"] != "classic":
        teach(entry.connection, entry.caller, entry.row.id, entry.plate, f"{entry.name} was approved.")


def reject(entry: OpenEntry) -> None:
    entry.update(review="rejected")
    unteach(entry.connection, entry.caller, entry.row.id, f"{entry.name} was rejected.")


def reopen(entry: OpenEntry) -> None:
    entry.update(review="pending")
    unteach(entry.connection, entry.caller, entry.row.id, f"{entry.name} was reopened.")
