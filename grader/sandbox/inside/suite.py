"""Runs an instructor's test file with pytest, and reports on each test as it goes."""

import contextlib
import importlib
import inspect
import os
import re
from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any

import pytest

from ..wire import Message
from .suite_imports import SuiteImports

_UNSEEN = ("hidden", "after_due_date", "after_published")  # values of gradescope-utils
_MAX_LINES = 12


def warm_up() -> None:
    """Imports now what pytest would import as it starts, so that the first test does not pay."""
    for name in ("pytest_timeout", "unittest.mock", "pdb"):
        with contextlib.suppress(ImportError):
            importlib.import_module(name)
    for plugin in importlib.import_module("_pytest.config").default_plugins:
        importlib.import_module(f"_pytest.{plugin}")


def run_suite(request: Message, reporter: "Reporter", spare: Path) -> None:
    """Runs pytest in the student's folder. Its own files go in `spare`, a folder beside that."""
    settings = spare / "pytest.ini"
    settings.write_text("[pytest]\nmarkers = points(n)\n")
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    options = f"""
        -p pytest_timeout --timeout={request["backstop"]} -p no:cacheprovider -p no:faulthandler
        --capture=sys --tb=line --no-summary -qq --rootdir=. --confcutdir=.
    """.split()
    options += ["-c", str(settings), f"--basetemp={spare / 'tests'}"]
    options += ["-x"] if request["stop"] else []
    pytest.main([*options, request["file"]], plugins=[reporter])


class Reporter:
    """Plugs into pytest, and sends each test's outcome. `describe` reports an exception."""

    def __init__(
        self,
        only: list[str] | None,
        send: Callable[[Message], None],
        describe: Callable[[BaseException], Message | None],
        reseed: Callable[[str], None],
        imports: SuiteImports,
    ) -> None:
        self._imports = imports
        self._only = only
        self._send = send
        self._describe = describe
        self._reseed = reseed
        self._report: Message = {}
        self._keys: dict[pytest.Item, str] = {}

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        """Reports the tests, or keeps only the wanted ones. Leaderboard entries are no tests."""
        items[:] = [
            item for item in items if _test_attribute(item, "__leaderboard_column__") is None
        ]
        self._keys = _keys(items)
        self._imports.collecting = False
        if self._only is None:
            self._send({"collected": {self._keys[item]: _describe_test(item) for item in items}})
        else:
            wanted = set(self._only)
            items[:] = [item for item in items if self._keys[item] in wanted]

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self) -> Generator[None, object, object]:
        """Reports a `sys.exit()` during collection, which pytest lets through."""
        try:
            return (yield)
        except SystemExit as error:  # pytest lets it through
            self._send({"uncollected": self._failure_report(error)})
            raise

    def pytest_exception_interact(self, node: object, call: pytest.CallInfo[Any]) -> None:
        """Reports the error that kept the tests from being collected."""
        if not isinstance(node, pytest.Item) and call.excinfo:
            error = call.excinfo.value
            if isinstance(error, pytest.Collector.CollectError):
                error = error.__cause__ or error
            self._send({"uncollected": self._failure_report(error)})

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, object, object]:
        """Reseeds for each test, and reports its start and its outcome."""
        self._reseed(self._keys[item])
        self._report = {"outcome": "unreported", "text": "This test did not finish.", "skips": 0}
        self._send({"starting": self._keys[item]})
        try:
            return (yield)
        finally:
            score = _test_attribute(item, "__score__")  # from @partial_credit
            if score is not None and score < (weight := _test_attribute(item, "__weight__")):
                self._record_fault({"outcome": "failed", "text": f"It scored {score} of {weight}."})
            self._send({"ended": self._report})

    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        """Reports each name that the test uses and the student's file lacks."""
        code = getattr(inspect.unwrap(getattr(item, "function", print)), "__code__", None)
        for name in sorted(self._imports.absent.intersection(code.co_names if code else ())):
            self._imports.report_absent(name)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, call: pytest.CallInfo[Any]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        """Records the exception with which a test failed."""
        report = yield
        if report.failed and call.excinfo:
            self._record_fault(self._failure_report(call.excinfo.value))
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """Records a pass, a skip or a failure, also of a subtest."""
        is_subtest = type(report) is not pytest.TestReport
        if report.failed:
            self._record_fault({"outcome": "failed", "text": _shortened(report.longreprtext)})
            if is_subtest and "text" in self._report and "case" not in self._report:
                self._report["case"] = _shortened(report.head_line or "").partition(" ")[2]
        elif report.skipped and is_subtest:
            self._report["skips"] += 1
        elif report.skipped:
            self._record_fault({"outcome": "skipped"})
        elif report.when == "call" and not is_subtest and self._report["outcome"] == "unreported":
            self._report["outcome"] = "passed"

    def _record_fault(self, how: Message) -> None:
        if self._report["outcome"] in ("unreported", "passed"):  # the first fault is the one shown
            self._report |= how

    def _failure_report(self, error: BaseException) -> Message:
        """Describes a test's exception as a time-out, a crash of the student's, or a text."""
        crash, text = self._describe(error), _shortened(str(error))
        if isinstance(error, pytest.fail.Exception):
            if re.match(r"Timeout \(?>[\d.]+s", text):
                return {"outcome": "timed_out", "text": "It took longer than this test allows."}
        elif crash:
            if "reading from stdin" in text:  # pytest's advice is not for students
                crash |= {"kind": "EOFError", "message": "the test types no input here"}
            return {"outcome": "failed", "crash": crash}
        elif not isinstance(error, AssertionError) or not text:
            text = f"{type(error).__name__}: {text}"
        return {"outcome": "failed", "text": text}


def _test_name(item: pytest.Item) -> str:
    return item.nodeid.partition("::")[2]


def _keys(items: list[pytest.Item]) -> dict[pytest.Item, str]:
    """Names each test's cases by number, since their ids may hold the student's values."""
    cases: dict[str, list[pytest.Item]] = {}
    for item in items:
        cases.setdefault(_test_name(item).partition("[")[0], []).append(item)
    return {
        item: f"{test}[{place} of {len(own)}]" if "[" in _test_name(item) else test
        for test, own in cases.items()
        for place, item in enumerate(own, 1)
    }


def _test_attribute(item: pytest.Item, attribute: str, default: object = None) -> Any:
    function = getattr(getattr(item, "cls", None), item.name, None)
    return getattr(function or getattr(item, "function", None), attribute, default)


def _describe_test(item: pytest.Item) -> Message:
    mark = item.get_closest_marker("points")
    marked = next(iter([*mark.args, *mark.kwargs.values()]), None) if mark else None
    points = marked if mark else _test_attribute(item, "__weight__", 1)
    hidden = _test_attribute(item, "__visibility__") in _UNSEEN or _test_attribute(
        item, "__hide_errors__"
    )
    return {
        "name": _test_name(item),
        "points": points if type(points) in (int, float) else repr(points),
        "goal": (_test_attribute(item, "__doc__") or "").strip().partition("\n")[0],
        "hidden": bool(hidden),
    }


def _shortened(text: str) -> str:
    """Shortens pytest's text, and removes paths and addresses, which differ from run to run."""
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", text.replace(os.getcwd() + os.sep, ""))
    lines = [line[:200] for line in text.strip().split("\n") if "Use -v" not in line]
    return "\n".join([*lines[:_MAX_LINES], "..."] if len(lines) > _MAX_LINES else lines)
