"""Reviewing a stored entry from a test."""

from tests.api import run_job, simulated

PATCHED = ("calls", "clusters", "wells", "alleles")


class Entry:
    """Entry `n` of a job. Each change is made on the version that is stored, unless it names another."""

    def __init__(self, client, job, n=0):
        self.client, self.job, self.n = client, job, n
        self.path = f"/v1/jobs/{job['id']}/plates/{n}"

    def load(self):
        return self.client.get(self.path).json()

    def send(self, route, **body):
        if "version" not in body:
            body["version"] = self.load()["version"]
        return self.client.request("PATCH" if route in PATCHED else "POST", f"{self.path}/{route}", json=body)

    def change(self, route, **body):
        response = self.send(route, **body)
        assert response.status_code == 200, response.text
        assert response.json() == self.load()
        return response.json()

    def override(self, **dosages):
        return self.change("calls", wells=[{"well": well, "dosage": dosage} for well, dosage in dosages.items()])

    def omit(self, *wells, omit=True):
        return self.change("wells", wells=[{"well": well, "omit": omit} for well in wells])

    def history(self):
        return self.client.get(f"/v1/jobs/{self.job['id']}/history", params={"plate": self.n}).json()["items"]


def stored(client, batch=None):
    return Entry(client, run_job(client, batch or simulated()))


def doubtful(seed=1, **conditions):
    """A batch whose plate goes to review, because one of its no-template controls amplified."""
    return simulated(seed, amplified_ntcs=1, **conditions)


def labelled(batch, **labels):
    return {**batch, "plates": [plate | labels for plate in batch["plates"]]}


def dosages(plate):
    return [well["dosage"] for well in plate["wells"]]


def without(plate, *fields):
    return {name: value for name, value in plate.items() if name not in fields}
