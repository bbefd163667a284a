"""A few simulated jobs that differ in everything a list can be filtered by."""

import sqlalchemy as sa

from orthocall.server.store.tables.entries import entries
from orthocall.server.store.tables.review import overrides
from tests.api import results, run_job, simulated


def plate(seed, plate_id, assay, *, wells=24, prefix="SIM", conditions=None, **labels):
    (made,) = simulated(seed, wells=wells, **conditions or {})["plates"]
    for well in made["wells"]:
        well["sample"] = well["sample"].replace("SIM", prefix) if "sample" in well else "NTC"
    return made | {"plate_id": plate_id, "assay": assay} | labels


def pages(client, path, **parameters):
    cursor = {}
    while True:
        response = client.get(path, params=parameters | cursor)
        assert response.status_code == 200, response.text
        yield response.json()
        if not (next_cursor := response.json()["next_cursor"]):
            return
        cursor = {"cursor": next_cursor}


def listed(client, path, **parameters):
    return [item for page in pages(client, path, **parameters) for item in page["items"]]


def set_entry(service, job, n, calls=None, **columns):
    """Put an entry in any state, whatever the engine made of it. `calls` are manual dosages by position."""
    this_entry = entries.c.job_id == job["id"], entries.c.position == n
    with service.database.writing() as connection:
        entry_id = connection.scalar(sa.select(entries.c.id).where(*this_entry))
        if columns:
            connection.execute(entries.update().where(*this_entry).values(columns))
        for position, dosage in (calls or {}).items():
            connection.execute(overrides.insert().values(entry_id=entry_id, position=position, dosage=dosage))


def fill_lab(service, client):
    """Returns the jobs, oldest first, each with the `plates` of its result."""
    blank, leaking = {"amplification": 0}, {"amplified_ntcs": 2}
    batches = [
        [
            plate(1, "P1", "a", instrument="Qube", read_at="2026-03-02T10:00:00Z", read=1),
            plate(1, "P1", "a", instrument="Qube", read_at="2026-03-02T11:00:00Z", read=2),
            plate(2, "P1", "b", instrument="Qube", read_at="2026-03-02T11:00:00Z", conditions=leaking),
            plate(3, "P2", "a", instrument="Nexar", read_at="2026-03-04T01:00:00+02:00", prefix="X", conditions=blank),
        ],
        [
            plate(4, "P1", "b", prefix="X", conditions=leaking, alleles={"x": "Y", "y": "X"}),
            plate(5, "P3", "c", conditions={"ploidy": 4}, ploidy=4, alleles=None),
        ],
        [plate(6, "P4", "b", instrument="Nexar", read_at="2026-02-01", conditions=leaking)],
    ]
    jobs = [run_job(client, {"plates": plates}) for plates in batches]
    set_entry(service, jobs[0], 1, {0: 2, 1: None}, review="rejected")
    set_entry(service, jobs[1], 0, {3: 1}, review="approved")
    return [job | {"plates": results(client, job)["plates"]} for job in jobs]
