"""What a person sees in Chromium."""

from contextlib import contextmanager

import orjson
from playwright.sync_api import sync_playwright

from benchmarks.interfaces.stand import Line
from orthocall.simulation import simulate_batch
from tests.server.dashboard.browsing import LAPTOP, launch, sign_in, spots

WELLS, FRAMES = 1536, 240
# The plot is dragged a little on every frame, so a slow painting shows as a late frame.
PAN = """async (frames) => {
    const plot = document.querySelector("#plot canvas") ?? document.querySelector("#plot");
    const { left, top, width, height } = plot.getBoundingClientRect();
    const drag = (type, step) => plot.dispatchEvent(new MouseEvent(type, {
        bubbles: true, view: window, button: 2, buttons: 2,
        clientX: left + width / 2 + 40 * Math.sin(step / 10), clientY: top + height / 2 }));
    const times = [];
    drag("mousedown", 0);
    for (let step = 0; step <= frames; step++) {
        drag("mousemove", step);
        times.push(await new Promise(requestAnimationFrame));
    }
    drag("mouseup", frames);
    return times.slice(1).map((time, before) => time - times[before]);
}"""


@contextmanager
def signed_in(server):
    with sync_playwright() as playwright:
        page = launch(playwright, "chromium").new_context(base_url=server.url, viewport=LAPTOP).new_page()
        sign_in(page, server.key)
        yield page


def time_panning(page, server, seed):
    """The milliseconds from each frame to the next."""
    job = Line(server).run_job(orjson.dumps(simulate_batch(seed, wells=WELLS).batch))
    page.goto(f"/jobs/{job}/plates/0")
    before = spots(page, "plot")
    gaps = page.evaluate(PAN, FRAMES)
    assert len(before) == WELLS and spots(page, "plot") != before
    return gaps
