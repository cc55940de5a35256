PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
DEV := .venv/installed-dev

.PHONY: demo test lint verify

demo: $(INSTALLED)
	$(BIN)/grade run examples/submissions

# The second run proves the path that macOS and Windows take.
test: $(DEV)
	$(BIN)/pytest -q -n auto
	$(BIN)/pytest -q -n auto --isolation portable -m sandboxed

lint: $(DEV)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# Among much else, that the reference gets full marks.
verify: $(INSTALLED)
	$(BIN)/grade verify

$(BIN)/pip:
	$(PYTHON) -m venv .venv

$(INSTALLED): pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(DEV): pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[dev]"
	touch $@ $(INSTALLED)
