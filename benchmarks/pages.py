"""Each page's time with 10 million wells stored, over its time with 200,000: python -m benchmarks.pages [DATABASE]"""

from benchmarks.queries import main

_SEARCHES = ["search=none", "search=100400-", "search=s1", "search=ségou 4"]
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

if __name__ == "__main__":
    main(PAGES)
