"""One entry, for review, and the way on to the next."""

from typing import Any, Literal

import orjson
from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from orthocall.plots.layout import group_wells
from orthocall.plots.plot import draw_icon
from orthocall.server.auth.permissions import Reader
from orthocall.server.dashboard.effects import further_effects
from orthocall.server.dashboard.other_plates import describe_other_plates
from orthocall.server.dashboard.plate_map import MAX_WELLS, arrange_wells
from orthocall.server.dashboard.rendering import page_router, render, url
from orthocall.server.dashboard.waiting import count_waiting, count_waiting_by_job, next_waiting
from orthocall.server.dashboard.wells import describe_plate
from orthocall.server.dashboard.wording import identify_plate
from orthocall.server.review.reads import list_reads
from orthocall.server.store.history import last_standing_edit, whole_history
from orthocall.server.store.lookup import describe_job, find_entry_id, find_job
from orthocall.server.store.results import load_plate_summaries, load_plates
from orthocall.server.store.sign_off import load_sign_off
from orthocall.server.web.dependencies import CurrentService

router = page_router()

# Where the reviewer came from, which decides the next plate. By default it is the job.
Source = Literal["queue"] | None


@router.get("/jobs/{job_id}/plates/{n}")
def show_plate(
    caller: Reader,
    request: Request,
    service: CurrentService,
    job_id: str,
    n: int,
    source: Source = None,
    change: int | None = None,
) -> Response:
    """With `change`, the version that an edit has just made, the page tells that edit's further effects."""
    project_id = caller.project_id
    with service.database.reading() as connection:
        (plate,) = load_plates(connection, [find_entry_id(connection, project_id, job_id, n)]).values()
        job = describe_job(find_job(connection, project_id, job_id))
        history = [line for line in whole_history(connection, job_id, n) if line["action"] != "explain"]
        rules = load_sign_off(connection, project_id)
        around = {
            "reads": list_reads(connection, project_id, job_id, n),
            "can_undo": last_standing_edit(connection, job_id, n) is not None,
            "waiting": count_waiting(connection, project_id)
            if source
            else count_waiting_by_job(connection, [job_id]).get(job_id, 0),
        }
    grid = arrange_wells([well["well"] for well in plate["wells"]])
    path = f"/jobs/{job_id}/plates/{n}"
    next_waiting_url = url(request, f"/jobs/{job_id}/next", after=n, source=source)
    following = url(request, f"/jobs/{job_id}/plates/{n + 1}" if n + 1 < job["plate_count"] else f"/jobs/{job_id}")
    data: dict[str, Any] = {
        **describe_plate(plate, grid),
        **identify_plate(job_id, n, plate),
        "api": url(request, f"/v1{path}"),
        "others": url(request, f"{path}/others"),
        "next": next_waiting_url if source or plate["review"] == "pending" else following,
        "needs_reason": rules["require_reason"],
        "last_change_is_own": bool(history) and history[-1]["key_id"] == caller.key_id,
        "effects": further_effects(plate, history) if history and change == plate["version"] else None,
    }
    return render(
        request,
        "plate.html",
        **around,
        job=job,
        n=n,
        source=source,
        plate=plate,
        data=data,
        labels=data["labels"],
        legend=[(group.label, draw_icon(group.symbol), int(group.members.sum())) for group in group_wells(plate)],
        differing=sorted((well for well in data["wells"] if well["vendor"]), key=lambda well: well["cluster"] is None),
        history=history[::-1],
        next_waiting=next_waiting_url,
        grid=grid,
        most_mapped=MAX_WELLS,
    )


@router.get("/jobs/{job_id}/plates/{n}/others")
def show_other_plates(caller: Reader, service: CurrentService, job_id: str, n: int) -> Response:
    with service.database.reading() as connection:
        (plate,) = load_plate_summaries(connection, [find_entry_id(connection, caller.project_id, job_id, n)]).values()
        others = describe_other_plates(connection, caller.project_id, job_id, n, plate)
    return Response(orjson.dumps(others), media_type="application/json")


@router.get("/jobs/{job_id}/next")
def go_to_next(
    caller: Reader,
    request: Request,
    service: CurrentService,
    job_id: str,
    after: int | None = None,
    source: Source = None,
) -> Response:
    """It is chosen only now, so that a plate which someone else has just approved is passed over."""
    with service.database.reading() as connection:
        find_job(connection, caller.project_id, job_id)
        entry = None if after is None else find_entry_id(connection, caller.project_id, job_id, after)
        found = next_waiting(connection, caller.project_id, None if source else job_id, entry)
    if found:
        return RedirectResponse(url(request, "/jobs/{}/plates/{}".format(*found), source=source), 303)
    return RedirectResponse(url(request, "/review" if source else f"/jobs/{job_id}"), 303)
