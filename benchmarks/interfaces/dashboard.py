"""The pages of a job of 1,000 plates, against those of a job of 10."""

from functools import partial

from playwright.sync_api import sync_playwright

from benchmarks.interfaces.figures import Figure, take_turns
from benchmarks.interfaces.inputs import Input, Shape
from benchmarks.interfaces.stand import Line
from tests.server.dashboard.browsing import launch, sign_in

# "As fast", give or take the machine's noise.
TARGET = 1.25
PAGES = {"job": "", "plate": "/plates/0"}


def measure(inputs, stand):
    server = stand.start_server()
    line = Line(server)
    jobs = [line.run_job(Input(inputs.seed, Shape(dna_plates, 10, 96)).body) for dna_plates in (100, 1)]
    with sync_playwright() as playwright:
        page = launch(playwright, "chromium").new_context(base_url=server.url).new_page()
        sign_in(page, server.key)
        for name, path in PAGES.items():
            for how, open_page in (("HTML alone", line.get), ("in Chromium, to the load event", page.goto)):
                times = take_turns(*(partial(open_page, f"/jobs/{job_id}{path}") for job_id in jobs), fewest=9)
                yield Figure(f"{name} page, {how}", None, *times, TARGET)
