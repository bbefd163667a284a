"""A seeded walk through uploads, edits, decisions, registry changes and deletions, checked at each step."""

import csv
import io
import json
import os
import random
from collections import Counter

import pytest
import sqlalchemy as sa

from orthocall.server.store.tables.outbox import webhooks
from orthocall.server.webhooks.delivery import deliver_next
from tests.api import PATIENCE_SECONDS, run_job, simulated
from tests.reviewing import Entry, labelled
from tests.server.following import Follower
from tests.server.queries.lab import listed

SEEDS = range(int(os.environ.get("RELEASE_WALKS", 1)))
STEPS = 60
PAIRS = [{"x": x, "y": y} for x, y in ("AG", "GA", "CT")]
DYES = [None, {"x": "FAM", "y": "HEX"}, {"x": "VIC", "y": "FAM"}]
# Sets of signals, each of which is known by its first well. Those of one plate name are its reads.
OBSERVATIONS = [
    labelled(simulated(seed, wells=24, amplified_ntcs=int(seed == 2)), plate_id=plate, read=read)
    for seed, (plate, read) in enumerate([("P1", 1), ("P1", 2), ("P2", None), ("P3", None)])
]


def observation(plate):
    return plate["wells"][0]["x"], plate["wells"][0]["y"]


class Lab:
    def __init__(self, client, service, receiver, seed):
        self.client, self.service, self.receiver, self.chance = client, service, receiver, random.Random(seed)
        self.webhook = receiver.register(client, events=["calls.changed"])["id"]
        self.jobs, self.plates, self.record = [], {}, {}
        self.needs_person = set()  # Observations that have waited or been rejected, while any copy is left.
        self.edited_in = {}  # The job in which a person last edited each observation's current read.
        self.chosen = set()
        self.lims, self.heard = {}, 0
        self.follower = Follower(client)

    def upload(self):
        pick = self.chance.choice
        labels = {"alleles": pick([None, None, PAIRS[0]]), "dyes": pick(DYES[:1] * 4 + DYES)}
        self.jobs.append(run_job(self.client, labelled(pick(OBSERVATIONS), **labels)))

    def edit(self):
        entry, pick = self.any_entry(), self.chance.choice
        well = pick(["A01", "A02", "B11"])
        route, body = pick(
            [
                ("calls", {"wells": [{"well": "A01", "dosage": pick([None, 0, 1, 2])}]}),
                ("clusters", {"clusters": [{"dosage": 0, "new_dosage": 2}, {"dosage": 2, "new_dosage": 0}]}),
                ("wells", {"wells": [{"well": well, "omit": pick([True, False])}]}),
                ("alleles", {"alleles": pick([None, *PAIRS])}),
                *((route, {}) for route in ("rescore", "undo", "revert")),
            ]
        )
        assert entry.send(route, **body).status_code in (200, 422)

    def decide(self):
        entry, route = self.any_entry(), self.chance.choice(["approve", "approve", "reject", "reopen", "choose"])
        was_current = entry.load()["current_read"]
        status = entry.send(route).status_code
        assert status in (200, 422)
        if (route, status, was_current) == ("choose", 200, False):
            self.chosen.add(entry.job["id"])

    def score_again(self):
        form = {"options": (None, json.dumps({"min_confidence": self.chance.choice([0.5, 0.9])}))}
        path = f"/v1/jobs/{self.any_entry().job['id']}/rescore"
        response = self.client.post(path, params={"wait": PATIENCE_SECONDS}, files=form)
        assert response.status_code in (201, 409)
        self.jobs += [response.json()] * (response.status_code == 201)

    def register(self):
        self.record = {
            "alleles": self.chance.choice(PAIRS[:1] * 2 + PAIRS),
            "dyes": self.chance.choice(DYES[:1] * 4 + DYES),
        }
        self.client.put("/v1/assays/snp1", json=self.record).raise_for_status()

    def delete(self):
        job = self.jobs.pop(self.chance.randrange(len(self.jobs)))
        assert self.client.delete(f"/v1/jobs/{job['id']}?reason=Unwanted").status_code == 204

    def any_entry(self):
        return Entry(self.client, self.chance.choice(self.jobs))

    def step(self):
        """A receiver is often behind, so that jobs are deleted with messages unsent."""
        moves = {self.upload: 4, self.edit: 4, self.decide: 4, self.score_again: 1, self.register: 1.5}
        moves[self.delete] = len(self.jobs) / 2
        (move,) = self.chance.choices(list(moves), list(moves.values())) if self.jobs else [self.upload]
        move()
        self.plates = {job["id"]: Entry(self.client, job).load() for job in self.jobs}
        self.check_people()
        self.check_alleles()
        self.follower.catch_up()
        assert {job: genotypes(plate) for (job, _), plate in self.follower.plates.items()} == self.released()
        if self.chance.random() < 0.3:
            self.check_outputs()
            self.check_webhooks()

    def check_people(self):
        left = {observation(plate) for plate in self.plates.values()}
        self.needs_person &= left
        current = {job: plate for job, plate in self.plates.items() if plate["current_read"]}
        assert max(Counter(plate["plate_id"] for plate in current.values()).values(), default=1) == 1
        for job, plate in current.items():
            seen = observation(plate)
            if plate["released"] and plate["review"] != "approved":
                assert (plate["status"], plate["review"]) == ("pass", "none")
                assert job in self.chosen or (seen not in self.needs_person and self.edited_in.get(seen, job) == job)
            if plate["review"] in ("pending", "rejected"):
                self.needs_person.add(seen)
            elif plate["released"]:
                self.needs_person.discard(seen)
            self.edited_in.pop(seen, None)
            if any(well["manual"] for well in plate["wells"]):
                self.edited_in[seen] = job
        self.edited_in = {seen: job for seen, job in self.edited_in.items() if seen in left}
        counted = sum(point["plates"] for series in listed(self.client, "/v1/trends") for point in series["points"])
        assert counted == len(current)

    def check_alleles(self):
        for plate in self.plates.values() if self.record else ():
            alleles, dyes = self.record["alleles"], (plate.get("dyes"), self.record["dyes"])
            expected = {"x": alleles["y"], "y": alleles["x"]} if all(dyes) and dyes[0] != dyes[1] else alleles
            if plate["alleles_source"] in (None, "registry") or (plate["released"] and plate["review"] != "approved"):
                assert plate["alleles"] == expected

    def released(self):
        return {job: genotypes(plate) for job, plate in self.plates.items() if plate["released"]}

    def check_outputs(self):
        expected = {(job, well): call for job, calls in self.released().items() for well, call in calls.items()}
        with self.service.database.connect() as connection:
            view = sa.text("SELECT * FROM final_calls WHERE job_id IN :ids").bindparams(
                sa.bindparam("ids", expanding=True)
            )
            tables = [connection.execute(view, {"ids": [*self.plates, ""]}).mappings().all()]
        tables.append(listed(self.client, "/v1/calls", limit=1000))
        if self.plates:
            text = self.client.get("/v1/exports", params={"job": list(self.plates)}).text
            tables.append([row | {"job_id": row["job"]} for row in csv.DictReader(io.StringIO(text))])
        for rows in tables:
            assert len(rows) == 24 * len(self.plates)
            assert {
                (row["job_id"], row["well"]): row["genotype"] or row["call"] for row in rows if row["call"]
            } == expected

    def check_webhooks(self):
        """A copy kept as docs/webhooks.md says, from the messages alone."""
        with self.service.database.connect() as connection:
            webhook = connection.execute(webhooks.select().filter_by(id=self.webhook)).one()
        while deliver_next(self.service, webhook):
            pass
        for message in self.receiver.messages[self.heard :]:
            job, (changed,) = message.payload["data"]["job_id"], message.payload["data"]["plates"]
            assert changed["plate_id"]
            if changed["version"] > self.lims.get(job, (0,))[0]:
                plate = self.plates[job] if changed["released"] else changed
                self.lims[job] = plate["version"], plate["released"] and genotypes(plate)
        self.heard = len(self.receiver.messages)
        assert {job: calls for job, (_, calls) in self.lims.items() if calls is not False} == self.released()


def genotypes(plate):
    return {well["well"]: well["genotype"] or well["call"] for well in plate["wells"] if well["call"]}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("database_kind", ["postgres"])
def test_no_call_leaves_that_is_wrong_unreviewed_or_overruled(client, service, receiver, database_kind, seed):
    lab = Lab(client, service, receiver, f"{database_kind} {seed}")
    for _ in range(STEPS):
        lab.step()
    lab.check_outputs()
    lab.check_webhooks()
    assert lab.heard
    client.delete(f"/v1/webhooks/{lab.webhook}")
