PYTHON ?= python3
BIN := .venv/bin
INSTALL ?= $(BIN)/pip install --quiet --disable-pip-version-check
INSTALLED := .venv/installed
DEV := .venv/installed-dev
KITS := $(CURDIR)/.venv/kits
CONDA := $(CURDIR)/.venv/conda
# Starting a process takes half a second under wine, so this leaves out the tests of many.
ON_EVERY_SYSTEM := tests/test_platforms.py $(patsubst %,tests/sandbox/test_%.py,confinement misbehaviour) \
	-k "not (hang or meters or damage or value or number)"
# These tests start other programs, such as nbgrader, Dask, Chromium, pip or a released kit.
INTEGRATIONS := tests/classroom/lms/test_nbgrader.py tests/classroom/batch tests/authoring/release \
	tests/kit tests/report/test_browser.py tests/web/browser \
	$(patsubst %,tests/sandbox/test_%.py,interruption wasm) $(patsubst %,tests/test_%.py,benchmarks install platforms)
IN_WASM := tests/sandbox tests/kit/page tests/assignments/test_cases.py tests/authoring/test_semester.py \
	$(patsubst %,tests/marking/test_%.py,feedback suites) tests/classroom/batch/test_cluster.py
# Each start of `grade` would otherwise compile it again.
unexport PYTHONDONTWRITEBYTECODE
PYTEST := $(BIN)/pytest -q -n auto --dist worksteal

.PHONY: demo install test test-integrations test-portable test-wasm test-windows test-conda lint verify

demo: $(INSTALLED)
	$(BIN)/grade run examples/submissions

install: $(DEV)

test: $(DEV)
	$(PYTEST) $(addprefix --ignore ,$(INTEGRATIONS))

# The second run takes the sandbox's own tests down the path of macOS and Windows. It leaves
# lenient loading and the fairness of dice, which start hundreds of guests, to test-portable.
test-integrations: $(DEV)
	$(PYTEST) $(INTEGRATIONS)
	$(PYTEST) --isolation portable -m sandboxed -k "not fair" \
		--ignore tests/sandbox/test_wasm.py \
		tests/sandbox tests/judging/running/test_values.py tests/judging/vocabulary/test_vocabulary.py

test-portable: $(DEV)
	$(PYTEST) --isolation portable -m sandboxed

# The setting also reaches the tests that name no level, such as those of Dask and of Try it.
# The example `harbour` needs Pyodide's build of Matplotlib, which neither npm nor pip has.
test-wasm: $(DEV)
	GRADE_ISOLATION=wasm $(PYTEST) --isolation wasm --timeout 1800 -k "not harbour" $(IN_WASM)

# These two need micromamba, and the first needs wine.
test-windows: $(DEV)
	rm -rf $(KITS)
	for name in $$(ls assignments); do $(BIN)/grade release $$name -o $(KITS)/$$name || exit; done
	RELEASED_KITS=$(KITS) .ci/wine -m pytest -q -n 2 --dist worksteal --color=no $(ON_EVERY_SYSTEM)

# The newest Python, as Anaconda users have it.
test-conda: $(DEV)
	test -d $(CONDA) || micromamba create -qy -p $(CONDA) -c conda-forge python=3.15
	$(BIN)/uv pip install --quiet --python $(CONDA)/bin/python --editable ".[wasm]" \
		hypothesis numpy pytest-xdist
	GRADE_PYODIDE=$(CURDIR)/.venv/pyodide $(CONDA)/bin/pytest -q -n auto --dist worksteal --isolation strict \
		-k "not (its_kit or limits_hold_in_a_kit)" tests/test_platforms.py tests/assignments/test_cases.py \
		tests/marking/test_feedback.py tests/judging/running $(patsubst %,tests/sandbox/test_%.py,confinement dice prints)

lint: $(DEV)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# Among much else, that the reference gets full marks.
verify: $(INSTALLED)
	$(BIN)/grade verify --strict
	$(BIN)/grade verify --strict --course examples/semester

$(BIN)/pip:
	$(PYTHON) -m venv .venv

$(INSTALLED): pyproject.toml | $(BIN)/pip
	$(INSTALL) --editable .
	touch $@

$(DEV): pyproject.toml .ci/pyodide | $(BIN)/pip
	$(INSTALL) --editable ".[dev]"
	$(BIN)/python .ci/pyodide
	touch $@ $(INSTALLED)
