"""A copy of the released plates, kept from the change feed alone."""

from tests.server.queries.lab import listed


class Follower:
    def __init__(self, client, limit=100):
        self.client, self.limit, self.cursor, self.plates = client, limit, "", {}

    def catch_up(self):
        """Returns the changes that were new."""
        new = []
        while items := self._turn_page():
            new += items
        for job, n in {(item["job_id"], item["n"]) for item in new}:
            self.plates.pop((job, n), None)
        for (job, n), item in {(item["job_id"], item["n"]): item for item in new}.items():
            if item["released"]:
                self.plates[job, n] = self.client.get(f"/v1/jobs/{job}/plates/{n}").json()
        return new

    def _turn_page(self):
        page = self.client.get("/v1/changes", params={"cursor": self.cursor, "limit": self.limit})
        self.cursor = page.raise_for_status().json()["next_cursor"]
        return page.json()["items"]


def released_plates(client):
    places = [(plate["job_id"], plate["n"]) for plate in listed(client, "/v1/plates", released=True)]
    return {(job, n): client.get(f"/v1/jobs/{job}/plates/{n}").json() for job, n in places}
