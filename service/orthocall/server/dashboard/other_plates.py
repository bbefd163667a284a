"""The latest other plates of an assay, to be drawn behind the one under review."""

from collections import defaultdict
from typing import Any

import numpy as np
import sqlalchemy as sa

from orthocall.plots.symbols import NO_CALL, dosage_symbol
from orthocall.schemas.result import PlateSummary
from orthocall.scoring.signals import plotted_signals
from orthocall.server.db.paging import PageRequest
from orthocall.server.queries.filters import PlateFilter
from orthocall.server.queries.plates import list_plates
from orthocall.server.store.lookup import find_entry_id
from orthocall.server.store.results import load_plates

MOST_PLATES = 20
MOST_WELLS = 8000


def describe_other_plates(
    connection: sa.Connection, project_id: int, job_id: str, n: int, plate: PlateSummary
) -> dict[str, Any]:
    """Their wells' signals from their own origins, by colour. Only a released call has a genotype's colour."""
    # A name that was made up means nothing outside its job.
    within = job_id if "assay" in plate.get("made_up", ()) else None
    filters = PlateFilter(job_id=within, assay=plate["assay"], instrument=plate.get("instrument"), current_read=True)
    ids: list[int] = []
    wells = 0
    for other in list_plates(connection, project_id, filters, PageRequest(3 * MOST_PLATES))["items"]:
        is_alike = (other["ploidy"], other.get("alleles")) == (plate["ploidy"], plate.get("alleles"))
        is_sound = other["origin"] and other["status"] != "fail" and other["review"] != "rejected"
        has_room = len(ids) < MOST_PLATES and wells + other["well_count"] <= MOST_WELLS
        if is_alike and is_sound and has_room and (other["job_id"], other["n"]) != (job_id, n):
            ids.append(find_entry_id(connection, project_id, other["job_id"], other["n"]))
            wells += other["well_count"]
    others = load_plates(connection, sorted(ids)).values()
    signals = defaultdict(list)
    for each in others:
        origin = each["origin"] or {"x": 0, "y": 0}
        points = np.column_stack(plotted_signals(each["wells"])) - (origin["x"], origin["y"])
        for well, point, is_read in zip(each["wells"], points.tolist(), np.isfinite(points[:, 0]), strict=True):
            if is_read and well["role"] == "sample":
                dosage = well["dosage"] if each["released"] and "held" not in well else None
                signals[(NO_CALL if dosage is None else dosage_symbol(dosage, each["ploidy"])).colour].append(point)
    return {
        "plates": len(others),
        "groups": [{"colour": colour, "signals": points} for colour, points in signals.items()],
    }
