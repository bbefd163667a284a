"""What is asked of the database that `filled_database` makes."""

_OLD, _NEVER = "until=2025-04-01", "since=2030-01-01"
_ON_PLATES = [
    *["", "order=oldest", "job_id=job-7", "assay=common0", "assay=none", "instrument=Retired", "plate_id=P0"],
    *["status=fail", "review=pending&order=oldest", "review=rejected", "released=false", "current_read=false"],
    *[_OLD, _NEVER, "sample=S100000-5", "sample=NTC", "sample=none"],
    *["assay=common0&instrument=Nexar", "assay=common0&status=fail", f"assay=common0&{_NEVER}"],
    *[f"instrument=Qube&{_OLD}", "instrument=Qube&review=rejected", "status=fail&released=true"],
    *["plate_id=P1&assay=common0", "plate_id=P0&instrument=none", "plate_id=P0&review=rejected"],
    *["plate_id=none&instrument=Qube", "plate_id=P0&instrument=Qube", "plate_id=P0&instrument=Qube&assay=common1"],
    *["sample=CONTROL&assay=common0", "sample=CONTROL&assay=common4", "sample=CONTROL"],
    *["sample=NTC&assay=common0", "sample=NTC&assay=none", "sample=NTC&status=fail", f"sample=NTC&{_OLD}"],
    *["sample=S100000-5&assay=common0", "sample=S100000-5&status=pass", "sample=none&instrument=Qube"],
]
_ON_JOBS = [
    *["", "status=done", "status=failed", "external_id=order-7", "metadata=tube:T7", "metadata=site:north"],
    *["metadata=study:old", "metadata=site:none", "assay=common0", "instrument=Retired", _OLD, _NEVER],
    *["sample=S100000-5", "sample=NTC", "sample=none", "assay=common0&instrument=Nexar"],
    *["status=done&external_id=order-7", "status=failed&metadata=site:north", "status=done&metadata=study:old"],
    *["metadata=site:north&metadata=tube:T8", f"metadata=site:north&{_OLD}", "sample=NTC&metadata=tube:T7"],
    *["sample=S100000-5&status=done", "metadata=site:north&metadata=operator:night"],
    *["metadata=site:north&assay=common0", "metadata=site:north&plate_id=P0", "sample=CONTROL&metadata=site:north"],
]
_ON_THE_MATRIX = [
    *["", "sample=S100000-5&sample=S100100-5", "sample=NTC", "sample=none", "assay=common0", "assay=snp900"],
    *["assay=none", "assay=common0&assay=common4", "sample=S100000-5&assay=common0"],
]
_ON_TRENDS = [
    *["", "interval=month", "assay=none", "instrument=Retired&until=2025-01-02", _NEVER],
    *["assay=common0&instrument=Nexar", "by=instrument&interval=week", f"by=assay&{_NEVER}"],
    *["assay=common0&interval=month", "by=assay&interval=month&limit=8"],
]
_QUERIES = [
    *(f"jobs?{filters}" for filters in _ON_JOBS),
    *["changes", "changes?limit=300"],
    "jobs/job-7/plates?order=doubtful",
    *(f"{kind}?{filters}" for kind in ("plates", "calls") for filters in _ON_PLATES),
    *(f"matrix?{filters}" for filters in _ON_THE_MATRIX),
    *(f"trends?{filters}" for filters in _ON_TRENDS),
    *["totals?by=assay", "totals?by=instrument", "totals?by=assay&instrument=Retired"],
]
QUERIES = [f"/v1/{query}" for query in _QUERIES]

_SEARCHES = ["search=none", "search=100400-", "search=s1", "search=s%C3%A9gou+4"]
_SORTS = {
    "/": ["name", "study", "-well_count", "status"],
    "/plates": ["assay", "-standing", "call_rate", "instrument"],
    "/samples": ["-sample", "call_rate", "-call_rate", "-tested"],
    "/assays": ["-call_rate"],
}
PAGES = [
    *(f"{path}?{query}" for path in (*_SORTS, "/search", "/review", "/v1/samples") for query in ["", *_SEARCHES]),
    *(f"{path}?sort={key}" for path, keys in _SORTS.items() for key in keys),
    *(f"{path}?page=500" for path in _SORTS),
    *["/?show=waiting", "/plates?show=failed", "/samples?show=failed", "/assays?show=worst", "/plates?search=snp9"],
    *["/v1/jobs?search=none", "/v1/plates?search=none", "/v1/totals?search=none", "/studies", "/assays/registry"],
    *["/assays?name=common0", "/samples?name=S100000-5", "/samples/wells?name=S100000-5", "/samples/wells?name=NTC"],
    *(f"/jobs/job-7{part}" for part in ("", "/roles", "/history", "/verdicts", "/genotypes")),
]
SCREENS = [
    *["/", "/plates", "/samples", "/assays", "/studies", "/review", "/search?search=100400-"],
    *["/assays?name=common0", "/samples?name=S100000-5", "/jobs/job-7", "/jobs/job-7/plates/0"],
]
