name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13", "3.14", "3.15"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - name: Ruff, mypy and import-linter
        run: make lint
      - name: The references get full marks, and the checks catch planted bugs
        run: make verify
      - name: Chromium, for the tests of the pages
        run: .venv/bin/playwright install --with-deps chromium
      - name: Tests
        run: make test test-integrations test-portable

  # These follow the README's recipe for a machine without make.
  other-systems:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - {system: windows-latest, scripts: .venv/Scripts}
          - {system: macos-latest, scripts: .venv/bin}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python -m venv .venv && ${{ matrix.scripts }}/pip install -e ".[dev]"
      - run: ${{ matrix.scripts }}/python .ci/pyodide
      - run: ${{ matrix.scripts }}/grade examples/submissions
      - run: ${{ matrix.scripts }}/pytest -n auto tests/test_platforms.py tests/sandbox
