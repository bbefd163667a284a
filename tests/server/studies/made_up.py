"""A simulated study, in which S4 is mixed DNA and S2 is a self of S0."""

import csv
import io

import numpy as np
import sqlalchemy as sa

from tests.samples.made_up_studies import offspring, outbred
from tests.samples.simulated_studies import batch_of

STUDY = "Trial 4/b"
SHEET = [{"sample": name, "mother": "S0", "father": "S1"} for name in ("S2", "S3")]
MARKERS = 40


def dosages():
    random = np.random.default_rng(0)
    rows = outbred(random, 40, MARKERS).astype(float)
    mother, father = rows[:2].astype(int)
    rows[2], rows[3] = offspring(random, mother, mother), offspring(random, mother, father)
    rows[4] = 0.65 * rows[4] + 0.35 * rows[5]
    return rows


def run(first=0, markers=MARKERS, seed=0, **fields):
    return batch_of(dosages()[:, first : first + markers], first_marker=first, seed=seed + first) | fields


def ok(response):
    assert response.is_success, response.text
    return response.json()


def findings(client, **scope):
    samples = ok(client.get("/v1/verdicts", params=scope | {"only_findings": True}))["samples"]
    return {row["sample"]: [one["code"] for one in row["findings"] if not one["accepted"]] for row in samples}


def rows(client, format, **scope):
    response = client.get("/v1/exports", params=scope | {"format": format})
    assert response.is_success, response.text
    return list(csv.DictReader(io.StringIO(response.text)))


def genotypes(client, service, project, sample, **scope):
    """The sample's released genotypes by assay, which every way out must agree on."""
    grid = next((row for row in rows(client, "grid", **scope) if row["DNA \\ Assay"] == sample), {})
    view = sa.text("SELECT * FROM final_calls WHERE project = :project AND sample = :sample AND current_read")
    with service.database.connect() as connection:
        in_view = connection.execute(view, {"project": project.name, "sample": sample}).mappings().all()
    calls = ok(client.get("/v1/calls", params={"sample": sample, "current_read": True, "limit": 1000}))["items"]
    in_csv = [row for row in rows(client, "csv", **scope) if row["sample"] == sample]
    flat = [{row["assay"]: row["genotype"] for row in way if row["genotype"]} for way in (in_view, calls, in_csv)]
    cells = [row["cells"] for row in ok(client.get("/v1/matrix", params={"sample": sample}))["items"]]
    matrix = {assay: cell["genotype"] for row in cells for assay, cell in row.items() if cell["genotype"]}
    merged = {assay: cell.replace(":", "/") for assay, cell in list(grid.items())[1:] if cell not in "?-"}
    assert [*flat, matrix] == [merged] * 4
    return merged
