"""Giving a stored entry other alleles. Its dosages stay, so the engine has no part in it."""

import sqlalchemy as sa

from orthocall.schemas.assay import Assay
from orthocall.schemas.batch import Alleles
from orthocall.schemas.result import AllelesSource, PlateResult, PlateSummary
from orthocall.scoring.checks import check_labels
from orthocall.scoring.vendor import compare_with_vendor
from orthocall.server.store.results import load_plates
from orthocall.server.store.tables.entries import entries
from orthocall.server.store.tables.review import recounts

_FINDINGS = ("flags", "status", "reason", "vendor")


def relabel(
    connection: sa.Connection,
    entry_id: int,
    old: PlateSummary,
    alleles: Alleles | None,
    source: AllelesSource | None,
    record: Assay,
) -> PlateSummary:
    """Store the alleles, with the flags and status that they bring. Its review and history are the caller's."""
    wells = load_plates(connection, [entry_id])[entry_id]["wells"] if "vendor" in old else []
    final: PlateResult = {**old, "alleles": alleles, "alleles_source": source, "wells": wells}
    checked: PlateResult = {**final, "wells": [{**well, "dosage": well["auto_dosage"]} for well in wells]}
    check_labels(checked, record)
    labels = {"allele_x": alleles and alleles["x"], "allele_y": alleles and alleles["y"], "alleles_source": source}
    findings = {name: value for name, value in checked.items() if name in _FINDINGS}
    this_entry = entries.update().where(entries.c.id == entry_id)
    connection.execute(this_entry.values(**labels, status=checked["status"], findings=findings))
    its_recount = recounts.c.entry_id == entry_id
    if wells and (figures := connection.scalar(sa.select(recounts.c.figures).where(its_recount))):
        figures["vendor"] = compare_with_vendor(final)
        connection.execute(recounts.update().where(its_recount).values(figures=figures))
    return checked


def has_new_doubt(old: PlateSummary, new: PlateSummary) -> bool:
    return not {flag["code"] for flag in new["flags"]} <= {flag["code"] for flag in old["flags"]}
