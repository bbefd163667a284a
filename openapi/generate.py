"""Writes openapi.json from the routes. Run it with `make openapi`."""

from pathlib import Path

from orthocall.server.app import create_app
from orthocall.server.web.spec import spec_text

Path(__file__).with_name("openapi.json").write_text(spec_text(create_app()), encoding="utf-8")
