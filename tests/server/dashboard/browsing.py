"""Using the dashboard from a test, with a browser or without one."""

import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.servers import PATIENCE_SECONDS

OFF_THE_NETWORK = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("Needs Chromium: apt install chromium")
    expect.set_options(timeout=PATIENCE_SECONDS * 100)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=OFF_THE_NETWORK)


def sign_in(page, key, path="/"):
    page.goto(path)
    page.get_by_label("Your key").fill(key)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()


def on_screen(page, view, place):
    """Where a point of the plot or the map is in the window."""
    picture = page.locator(f'[data-view="{view}"] > svg').first
    picture.scroll_into_view_if_needed()
    box = picture.bounding_box()
    scale = box["width"] / float(picture.get_attribute("viewBox").split()[2])
    return box["x"] + scale * place[0], box["y"] + scale * place[1]


def lasso(page, view, places, margin=5):
    """Drag round the box that holds these points."""
    across, down = zip(*places, strict=True)
    left, top = on_screen(page, view, (min(across) - margin, min(down) - margin))
    right, bottom = on_screen(page, view, (max(across) + margin, max(down) + margin))
    page.mouse.move(left, top)
    page.mouse.down()
    for corner in ((right, top), (right, bottom), (left, bottom)):
        page.mouse.move(*corner, steps=2)
    page.mouse.up()


def submit_key(client, key, path="/sign-in", **arguments):
    """Fill in the sign-in form, without a browser."""
    token = re.search(r'name="csrf_token" value="(.+?)"', client.get(path).text)[1]
    return client.post(path, data={"key": key, "csrf_token": token}, follow_redirects=False, **arguments)


def csrf_header(client):
    return {"Orthocall-CSRF-Token": re.search(r'data-csrf-token="(.+?)"', client.get("/").text)[1]}
