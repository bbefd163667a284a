"""Using the dashboard from a test, with a browser or without one."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.api import run_job
from tests.reviewing import Entry
from tests.servers import PATIENCE_SECONDS

LAPTOP = {"width": 1366, "height": 650}
PROGRAMS = {
    "chromium": ("chromium-headless-shell", "chromium", "chromium-browser"),
    "firefox": ("firefox-esr", "firefox"),
}
SPOTS = """async (view) => {
    const chart = (await import(document.querySelector("link[href$='/views.js']").href)).charts[view];
    const { left, top } = chart.canvas.getBoundingClientRect();
    return Object.fromEntries(chart.spots().map(({ well, x, y }) => [well.name, [left + x, top + y]]));
}"""
OFF_THE_NETWORK = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def launch(playwright, name):
    """The machine's own `chromium` or `firefox`. Playwright drives a stock Firefox by WebDriver BiDi."""
    package, *other_names = PROGRAMS[name]
    program = next(filter(None, map(shutil.which, (package, *other_names))), None)
    if not program:
        pytest.skip(f"Needs {name.title()}: apt install {package}")
    expect.set_options(timeout=PATIENCE_SECONDS * 100)
    if name == "firefox":
        offline = {"network.dns.disabled": True}
        return playwright.firefox.launch(channel="moz-firefox", executable_path=program, firefox_user_prefs=offline)
    return playwright.chromium.launch(executable_path=program, args=OFF_THE_NETWORK)


def also_in(*settings):
    """Run a test in `firefox`, or behind a `proxy`, as well."""
    return pytest.mark.parametrize("setting", ["chromium", *settings])


def visit(page, path):
    return page.goto(f".{path}")


def sign_in(page, key, path="/"):
    visit(page, path)
    page.get_by_label("Your key").fill(key)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    page.wait_for_load_state()


def open_plate(page, site, batch, role="review", n=0):
    """Submit a batch, and sign in at one of its plates."""
    entry = Entry(site.client, run_job(site.client, batch), n)
    site.open(page, entry.path.removeprefix("/v1"), role)
    return entry


def saved(page, version):
    """Wait until the plate page has nothing left to save, and shows this version."""
    expect(page.locator(f'#plate[data-version="{version}"]:not([aria-busy])')).to_be_attached()


def spots(page, view):
    """Where each well in sight on the `plot` or the `map` is in the window, by its name."""
    return page.evaluate(SPOTS, view)


def lasso(page, places, margin=4):
    """Drag round the box that holds these points."""
    across, down = zip(*places, strict=True)
    left, top, right, bottom = min(across) - margin, min(down) - margin, max(across) + margin, max(down) + margin
    page.mouse.move(left, top)
    page.mouse.down()
    for corner in ((right, top), (right, bottom), (left, bottom)):
        page.mouse.move(*corner)
    page.mouse.up()


def selection(page):
    return page.locator("#selection td:first-child")


def fill_in(page, opener, button, within=None, **fields):
    """Open a dialog, fill in its fields by their labels, and send it."""
    page.wait_for_load_state()
    (within or page).get_by_role("button", name=opener, exact=True).first.click()
    dialog = page.locator("dialog[open]")
    for label, value in fields.items():
        field = dialog.get_by_label(re.compile(rf"^\s*{label.replace('_', ' ')}")).locator("visible=true")
        if isinstance(value, Path):
            field.set_input_files(value)
        elif field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(value)
    dialog.get_by_role("button", name=button, exact=True).click()
    return dialog


def submit_key(client, key, path="/sign-in", **arguments):
    """Fill in the sign-in form, without a browser."""
    token = re.search(r'name="csrf_token" value="(.+?)"', client.get(path).text)[1]
    return client.post(path, data={"key": key, "csrf_token": token}, follow_redirects=False, **arguments)


def csrf_header(client):
    return {"Orthocall-CSRF-Token": re.search(r'data-csrf-token="(.+?)"', client.get("/").text)[1]}
