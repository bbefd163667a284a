import re

import psycopg
import pytest
import sqlalchemy as sa

from tests.api import run_job, simulated
from tests.server.queries.lab import fill_lab
from tests.servers import CHECKOUT

PAGE = (CHECKOUT / "docs/queries.md").read_text()
EXAMPLE, RECIPE = re.findall(r"```sql\n(.*?)```", PAGE, re.DOTALL)
OF_THE_WELL = ["well", "sample", "role", "x", "y", "dosage", "call", "genotype", "confidence", "reason", "auto_dosage"]
OF_THE_PLATE = ["plate_id", "assay", "read", "instrument", "ploidy", "review", "current_read", "released"]


def test_the_view_agrees_with_the_results(service, client, project):
    expected = {
        (job["id"], n, well["well"]): {name: well[name] for name in [*OF_THE_WELL, "manual"]}
        | {name: plate.get(name) for name in OF_THE_PLATE}
        | {"plate_status": plate["status"], "released_dosage": well["dosage"] if plate["released"] else None}
        | {"provisional_call": None if plate["released"] else well["call"]}
        | ({} if plate["released"] else dict.fromkeys(("call", "dosage", "genotype")))
        for job in fill_lab(service, client)
        for n, plate in enumerate(job["plates"])
        for well in plate["wells"]
    }
    with service.database.connect() as connection:
        everything = sa.text("SELECT * FROM final_calls WHERE project = :name")
        rows = connection.execute(everything, {"name": project.name}).mappings().all()
        counts = connection.exec_driver_sql(EXAMPLE.replace("wheat", project.name)).all()
    assert len(rows) == len(expected)
    for row in rows:
        call = expected[row["job_id"], row["n"], row["well"]]
        assert {name: row[name] for name in call} == call
    released = [call for call in expected.values() if call["released"] and call["role"] == "sample"]
    assert sum(row.wells for row in counts) == len(released) > 0
    assert [name for name in rows[0] if f"`{name}`" not in PAGE.partition("## SQL")[2]] == []


@pytest.mark.parametrize("database_kind", ["postgres"])
def test_the_documented_role_reads_one_project_and_nothing_else(service, project, other_project):
    for owner in (project, other_project):
        run_job(owner.client(), simulated(wells=12))
    with service.database.connect() as connection:
        connection.exec_driver_sql(RECIPE.replace("wheat", project.name))
        others = connection.exec_driver_sql(
            "SELECT table_schema || '.' || table_name FROM information_schema.tables"
            f" WHERE table_schema NOT IN ('pg_catalog', 'information_schema', 'bi_{project.name}')"
        ).all()
    assert {("public.final_calls",), ("public.keys",)} < set(others)
    url = service.database.url.set(drivername="postgresql", username=f"bi_{project.name}")
    with psycopg.connect(url.render_as_string(), autocommit=True) as reader:
        assert reader.execute("SELECT project, count(*) FROM final_calls GROUP BY 1").fetchall() == [(project.name, 12)]
        refused = [f"SELECT * FROM {name}" for (name,) in others]
        for statement in [*refused, "DELETE FROM wells", "DROP VIEW final_calls", "CREATE TABLE mine ()"]:
            with pytest.raises(psycopg.errors.InsufficientPrivilege):
                reader.execute(statement)
        with pytest.raises(psycopg.errors.ObjectNotInPrerequisiteState):
            reader.execute("UPDATE final_calls SET dosage = 0")
