# Needs only Python 3.11+ and make. Each target sets up .venv first, if it has to.
PYTHON ?= python3
BIN := .venv/bin
PYTEST_ARGS ?=
BENCH_ARGS ?=
# The pins are complete, so there is nothing to resolve.
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps --no-compile
EXPORT := $(BIN)/uv export --quiet --no-hashes --no-header --no-annotate --no-emit-project

.PHONY: demo serve engine test bench lint image openapi pins vendor

demo: .venv/service-installed
	$(BIN)/python examples/demo.py

serve: .venv/service-installed
	$(BIN)/orthocall serve

# The engine is compiled once beforehand, and not by each test process.
engine: .venv/service-installed
	$(BIN)/python -c "from orthocall.server.runtime.service import load_engine; load_engine()"

# Three processes fill two cores, since many tests wait for a server or a browser.
test: engine .venv/tools-installed
	$(BIN)/python -m pytest --numprocesses=3 --dist=loadfile --no-loadscope-reorder $(PYTEST_ARGS)

bench: .venv/tools-installed
	$(BIN)/python -m benchmarks.interfaces $(BENCH_ARGS)

lint: .venv/tools-installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# Builds the image with buildah, and runs a job in it. Needs root.
image:
	deploy/check-image.sh

openapi: .venv/service-installed
	$(BIN)/python openapi/generate.py

# Pins the dependencies anew, after a change to pyproject.toml.
pins: | $(BIN)/python
	$(INSTALL) uv
	$(EXPORT) --output-file requirements.txt
	$(EXPORT) --output-file requirements-dev.txt --extra dev --group generator

# Bundles the dashboard's libraries anew, with their licences. The result is committed, so only this needs npm.
vendor:
	cd vendor && npm install --silent --no-package-lock && npm run --silent build

$(BIN)/python:
	@$(PYTHON) -c "import sys; sys.exit('Needs Python 3.11+: make PYTHON=python3.11' if sys.version_info < (3, 11) else 0)"
	$(PYTHON) -m venv .venv

.venv/service-installed: requirements.txt pyproject.toml | $(BIN)/python
	$(INSTALL) --requirement requirements.txt --editable .
	@touch $@

.venv/tools-installed: requirements-dev.txt .venv/service-installed
	$(INSTALL) --requirement requirements-dev.txt
	@touch $@
