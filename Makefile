PYTHON ?= python$(file <.python-version)
BIN := .venv/bin
BROWSER_CODE := $(shell find app/browser -type f)

.PHONY: run test lint benchmark

run: .venv/installed
	$(BIN)/centroid serve

test: .venv/developing
	$(BIN)/pytest -n auto --dist worksteal

lint: .venv/developing
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/developing
	$(BIN)/python -m benchmarks

.venv/pyvenv.cfg: .python-version
	$(PYTHON) -m venv --clear .venv

# Installing the checkout is also what bundles the browser code.
.venv/installed: pyproject.toml constraints.txt package-lock.json $(BROWSER_CODE) .venv/pyvenv.cfg
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/developing: .venv/installed
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@
