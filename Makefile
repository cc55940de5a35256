PYTHON ?= python3
BIN := .venv/bin
INSTALL ?= $(BIN)/pip install --quiet --disable-pip-version-check
INSTALLED := .venv/installed
DEV := .venv/installed-dev
# The tests start `grade` hundreds of times, and each start would compile it again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo install test test-portable lint verify

demo: $(INSTALLED)
	$(BIN)/grade run examples/submissions

install: $(DEV)

# The second run takes the sandbox's own tests down the path of macOS and Windows.
test: $(DEV)
	$(BIN)/pytest -q -n auto --dist worksteal
	$(BIN)/pytest -q -n auto --dist worksteal --isolation portable -m sandboxed \
		$(patsubst %,tests/test_%.py,confinement dice interruption loading misbehaviour vocabulary)

test-portable: $(DEV)
	$(BIN)/pytest -q -n auto --dist worksteal --isolation portable -m sandboxed

lint: $(DEV)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# Among much else, that the reference gets full marks.
verify: $(INSTALLED)
	$(BIN)/grade verify

$(BIN)/pip:
	$(PYTHON) -m venv .venv

$(INSTALLED): pyproject.toml | $(BIN)/pip
	$(INSTALL) --editable .
	touch $@

$(DEV): pyproject.toml | $(BIN)/pip
	$(INSTALL) --editable ".[dev]"
	touch $@ $(INSTALLED)
