"""Every route, with no key, a dead key, too weak a key and another project's key, against things that exist."""

import re
from datetime import timedelta
from typing import NamedTuple

import pytest
from fastapi.routing import iter_route_contexts

from orthocall.schemas.review import SignOff
from orthocall.server.app import create_app
from orthocall.server.auth.permissions import ROLES
from orthocall.server.auth.tables import keys
from orthocall.server.db.columns import now
from tests.api import bearer, problem, simulated
from tests.servers import PATIENCE_SECONDS

BATCH = simulated(wells=48) | {"external_id": "order-1"}
BATCH["plates"][0] |= {"read": 1, "instrument": "Qube"}
JOB = "/v1/jobs/{job_id}"
PLATE = JOB + "/plates/{n}"
HOOK = "/v1/webhooks/{webhook_id}"


class Route(NamedTuple):
    method: str
    path: str
    role: str
    """The least that it needs."""
    body: object = None
    query: str = ""

    @property
    def names_a_thing(self):
        return "{" in self.path + self.query and self.method != "PUT"  # PUT makes the caller's own.


# In an order in which each can succeed.
ROUTES = [
    Route("GET", "/v1/samples", "read"),
    Route("GET", "/v1/changes", "read"),
    *(Route("GET", f"/v1/{name}", "read") for name in ("jobs", "deleted-jobs", "plates", "calls", "matrix", "trends")),
    *(
        Route("GET", f"/v1/{name}", "read")
        for name in ("totals", "assays", "assay-history", "references", "references/export")
    ),
    *(Route("GET", JOB + end, "read") for end in ("", "/results", "/input", "/plates", "/history", "/report")),
    *(Route("GET", PLATE + end, "read") for end in ("", "/reads", "/plot")),
    Route("GET", JOB + "/export", "read", query="format=csv"),
    Route("GET", "/v1/exports", "read", query="format=csv&job={job_id}"),
    *(Route("GET", f"/v1/{name}", "read", query="job={job_id}") for name in ("reports", "verdicts")),
    *(Route("GET", f"/v1/{name}", "read") for name in ("studies", "sample-sheet", "mends")),
    Route("GET", "/v1/assays/{name}", "read"),
    Route("GET", "/v1/references/{reference_id}", "read"),
    Route("GET", "/v1/references/{reference_id}/versions", "read"),
    *(Route("GET", f"/v1/{name}", "read") for name in ("sign-off", "sign-off/history")),
    Route("GET", "/metrics", "read"),
    *(Route("GET", path, "admin") for path in ("/v1/keys", "/v1/webhooks", HOOK, HOOK + "/deliveries")),
    Route("POST", "/v1/score", "submit", BATCH),
    Route("POST", "/v1/jobs", "submit", BATCH, f"wait={PATIENCE_SECONDS}"),
    Route("POST", JOB + "/cancel", "submit"),
    Route("PATCH", PLATE + "/calls", "review", {"wells": [{"well": "A02", "dosage": None}]}),
    Route("PATCH", PLATE + "/clusters", "review", {"clusters": [{"dosage": 1, "new_dosage": None}]}),
    Route("PATCH", PLATE + "/wells", "review", {"wells": [{"well": "A03", "omit": True}]}),
    Route("PATCH", PLATE + "/alleles", "review", {"alleles": {"x": "C", "y": "T"}}),
    *(Route("POST", f"{PLATE}/{action}", "review", {}) for action in ("revert", "undo", "rescore", "choose")),
    *(Route("POST", f"{PLATE}/{action}", "review", {}) for action in ("reject", "reopen", "approve")),
    Route("POST", PLATE + "/explain", "review", {"reason": "Seen twice."}),
    *(Route("POST", f"{JOB}/{action}", "review") for action in ("reject", "reopen", "approve")),
    Route("POST", "/v1/samples", "submit", [{"sample": "SIM0001", "sex": "M"}]),
    Route("DELETE", "/v1/sample-sheet", "submit", query="sample=SIM0001"),
    Route("POST", "/v1/mends", "review", {"action": "exclude", "study": "trial", "sample": "SIM0002"}),
    Route("POST", "/v1/mends/{mend_id}/undo", "review"),
    Route("PATCH", JOB, "review", {"study": "another"}),
    Route("PUT", "/v1/sign-off", "admin", dict.fromkeys(SignOff.__annotations__, False)),
    Route("POST", "/v1/references/{reference_id}/reset", "review"),
    Route("POST", "/v1/assays", "review", [{"name": "snp1", "chromosome": "2"}]),
    Route("PUT", "/v1/assays/{name}", "review", {"chromosome": "3"}),
    Route("DELETE", "/v1/assays/{name}", "review"),
    Route("POST", "/v1/keys", "admin", {"name": "new", "role": "read"}),
    Route("DELETE", "/v1/keys/{key_id}", "admin"),
    Route("POST", "/v1/webhooks", "admin", {}),
    Route("POST", HOOK + "/ping", "admin"),
    Route("POST", HOOK + "/deliveries/{delivery_id}/redeliver", "admin"),
    Route("DELETE", HOOK, "admin"),
    Route("POST", JOB + "/rescore", "review"),
    Route("DELETE", JOB, "admin", query="reason=Unwanted"),
]
OF_SAMPLES = ("verdicts", "genotypes", "next-steps", "lines", "traits", "error-rates", "mends")
# The dashboard's, which the spec leaves out.
PAGES = [
    *(Route("GET", path, "read") for path in ("/", "/review", "/assays", "/samples", "/signed-in")),
    *(Route("GET", "/jobs/{job_id}" + end, "read") for end in ("", "/history", "/plates/{n}", "/next")),
    Route("GET", "/jobs/{job_id}/plates/{n}/others", "read"),
    *(Route("GET", path, "read") for path in ("/deleted-jobs", "/plates", "/studies", "/assays/memory/{reference_id}")),
    *(Route("GET", path, "read") for path in ("/assays/registry", "/assays/history", "/samples/sheet")),
    *(Route("GET", f"/jobs/{{job_id}}/{part}", "read") for part in ("roles", *OF_SAMPLES)),
    *(Route("GET", f"/studies/{part}", "read", query="name=trial") for part in ("sheet", *OF_SAMPLES)),
    Route("GET", "/samples/wells", "read", query="name=SIM0001"),
    Route("GET", "/search", "read", query="search=s"),
    *(Route("GET", f"/admin/{end}", "admin") for end in ("keys", "webhooks", "webhooks/{webhook_id}", "sign-off")),
    Route("POST", "/sign-out", "read"),
]
OPEN = {"/healthz", "/readyz", "/docs", "/openapi.json", "/sign-in", "/static/{edition}", "/static-offline-docs"}
FILTERED = [
    Route("GET", f"/v1/{name}", "read", query=query)
    for names, queries in [
        (["jobs"], ["external_id=order-1", "metadata=simulated:true", "status=done", "plate_id=simulated-1"]),
        (["jobs", "plates", "calls", "matrix"], ["sample=SIM0001", "sample=SIM0001&assay=snp1"]),
        (["jobs", "plates", "calls", "trends", "totals", "references"], ["assay=snp1", "instrument=Qube"]),
        (["matrix"], ["assay=snp1"]),
        (["samples", "jobs", "plates", "totals"], ["search=s"]),
        (["jobs", "exports", "verdicts", "mends"], ["study=trial"]),
        (["trends", "totals"], ["by=assay", "by=instrument"]),
    ]
    for name in names
    for query in queries
] + [Route("GET", "/assays", "read", query="name=snp1"), Route("GET", "/samples", "read", query="name=SIM0001")]


class Lab:
    """A project with one of everything. Two labs use all the same names."""

    def __init__(self, project, receiver):
        self.client = admin = project.client()
        self._receiver = receiver
        self.ids = {"n": 0, "name": "snp1", "webhook_id": receiver.register(admin)["id"]}
        same_key = {"Idempotency-Key": "first"}
        self.ids["job_id"] = made(admin.post(f"/v1/jobs?wait={PATIENCE_SECONDS}", json=BATCH, headers=same_key))["id"]
        self._queued = made(admin.post("/v1/jobs", json=BATCH))["id"]
        admin.delete(f"/v1/jobs/{made(admin.post('/v1/jobs', json=BATCH))['id']}?reason=Unwanted").raise_for_status()
        made(admin.put("/v1/assays/snp1", json={"chromosome": "1"}))
        made(admin.post(PLATE.format_map(self.ids) + "/approve", json={"version": 1}))
        made(admin.patch(JOB.format_map(self.ids), json={"study": "trial"}))
        made(admin.post("/v1/samples", json=[{"sample": "SIM0001", "sex": "F"}]))
        accept = {"action": "accept", "study": "trial", "sample": "SIM0001", "finding": "mixture"}
        self.ids["mend_id"] = made(admin.post("/v1/mends", json=accept))["id"]
        self.ids["reference_id"] = made(admin.get("/v1/references"))["items"][0]["id"]
        self.ids["key_id"] = made(admin.post("/v1/keys", json={"name": "spare", "role": "read"}))["id"]
        self.ids["delivery_id"] = made(admin.post(HOOK.format_map(self.ids) + "/ping"))["id"]

    def send(self, client, route, **ids):
        """A request that is good in every way, unless it is the wrong client's."""
        ids = self.ids | ({"job_id": self._queued} if route.path.endswith("/cancel") else {}) | ids
        body = route.body
        if route.path.startswith(PLATE) and body is not None:
            body = body | {"version": made(self.client.get(PLATE.format_map(self.ids)))["version"]}
        if route.path in (f"{JOB}/approve", f"{JOB}/reject", f"{JOB}/reopen"):
            body = {"plates": [{"n": 0, "version": made(self.client.get(PLATE.format_map(self.ids)))["version"]}]}
        if route[:2] == ("POST", "/v1/webhooks"):
            body = {"url": self._receiver.url}
        url = f"{route.path}?{route.query}".format_map(ids)
        return client.request(route.method, url, json=body, follow_redirects=False)

    def look(self):
        """All that it can see."""
        looking = [route for route in ROUTES + PAGES + FILTERED if route.method == "GET" or route.path == "/v1/score"]
        answers = {route.path + route.query: self.send(self.client, route) for route in looking}
        assert [path for path, answer in answers.items() if answer.is_error] == []
        seen = {path: answer.text for path, answer in answers.items()}
        counts = re.findall(r"^orthocall_(?:jobs|plates|deliveries).*", seen["/metrics"], re.MULTILINE)
        assert counts  # The other metrics move with time, or with every request.
        return seen | {"/metrics": counts}


def made(response):
    assert response.is_success, response.text
    return response.json()


@pytest.fixture
def lab(project, receiver):
    lab = Lab(project, receiver)
    yield lab
    for webhook in lab.client.get("/v1/webhooks").json()["items"]:
        lab.client.delete(f"/v1/webhooks/{webhook['id']}")


def test_every_route_is_listed_here_with_the_role_that_the_spec_gives():
    app = create_app()
    in_spec = {
        (method.upper(), path): operation.get("security")
        for path, operations in app.openapi()["paths"].items()
        for method, operation in operations.items()
        if path not in OPEN
    }
    assert in_spec == {route[:2]: [{"key": [route.role]}] for route in ROUTES}
    served = {
        (method, re.sub(r":\w+}", "}", route.path))
        for route in iter_route_contexts(app.routes)
        for method in getattr(route, "methods", None) or ["any"]
        if route.path not in OPEN and not route.path.startswith("/brapi/")  # Those are tried in brapi/test_routes.py.
    }
    assert served == {route[:2] for route in ROUTES + PAGES}


@pytest.mark.parametrize("database_kind", ["postgres"])
def test_no_route_takes_a_missing_unknown_expired_or_revoked_key(lab, project, service):
    strangers = {name: project.client(name=name) for name in ("expired", "revoked")}
    ids = {key["name"]: key["id"] for key in made(strangers["expired"].get("/v1/keys"))["items"]}
    assert strangers["revoked"].delete(f"/v1/keys/{ids['revoked']}").status_code == 204
    with service.database.writing() as connection:
        connection.execute(keys.update().filter_by(id=ids["expired"]).values(expires_at=now() - timedelta(seconds=1)))
    strangers |= {"missing": project.client(None), "unknown": project.client(None)}
    strangers["unknown"].headers.update(bearer(project.key()[:-1]))
    before = lab.look()
    for route in ROUTES + PAGES:
        for name, stranger in strangers.items():
            response = lab.send(stranger, route)
            if name == "missing" and route in PAGES and route.method == "GET":
                assert response.status_code == 303 and response.headers["location"].startswith("/sign-in")
            else:
                problem(response, 401)
    assert lab.look() == before


@pytest.mark.parametrize("database_kind", ["postgres"])
def test_each_route_refuses_every_weaker_role_and_takes_its_own(lab, project):
    clients = {role: project.client(role) for role in ROLES}
    for route in PAGES + ROUTES:
        for role in ROLES[: ROLES.index(route.role)]:
            refusal = lab.send(clients[role], route)
            assert refusal.status_code == 403 if route in PAGES else problem(refusal, 403)
        response = lab.send(clients[route.role], route)
        assert not response.is_error, (route, response.text)


@pytest.mark.parametrize("database_kind", ["sqlite"])
def test_another_projects_admin_finds_nothing_and_changes_nothing(lab, other_project):
    stranger, before = other_project.client(), lab.look()
    for route in ROUTES + PAGES:
        if route.names_a_thing:
            assert lab.send(stranger, route).status_code == 404, route
        elif route.method == "GET" and route in ROUTES and route.path not in ("/v1/keys", "/v1/sign-off", "/metrics"):
            answer = made(lab.send(stranger, route))
            assert answer == [] or answer["items"] == [], route
    for listing in ("plates", "calls"):
        assert made(stranger.get(f"/v1/{listing}", params={"job_id": lab.ids["job_id"]}))["items"] == []
    assert lab.look() == before


def test_a_project_that_uses_the_same_names_is_never_seen_or_felt(lab, other_project, receiver):
    before = lab.look()
    other = Lab(other_project, receiver)
    assert lab.look() == before
    # Its own ids do not open the way to another's.
    redeliver = next(route for route in ROUTES if route.path.endswith("/redeliver"))
    problem(other.send(other.client, redeliver, delivery_id=lab.ids["delivery_id"]), 404)
    both = [other.ids["job_id"], lab.ids["job_id"]]
    problem(other.client.get("/v1/exports", params={"format": "csv", "job": both}), 404)
    for route in ROUTES:
        assert other.send(other.client, route).is_success, route
    assert lab.look() == before
