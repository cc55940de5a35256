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
        python: ["3.11", "3.12", "3.13"]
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
        run: make test test-portable
