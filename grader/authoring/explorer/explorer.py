"""Sets up the search for each task of a solution, with all the examples that are to be had."""

import ast
import re
from collections.abc import Mapping
from typing import Any

from .inputs.case_makers import CaseMaker, ClassCaseMaker, FunctionCaseMaker, KeywordCaseMaker
from .inputs.classes import ClassInterface
from .inputs.example_calls import (
    Arguments,
    calls_shown_in,
    calls_with_keywords_in,
    parse_arguments,
    with_constants_filled_in,
)
from .inputs.program_inputs import ExampleIO, ProgramInputs
from .inputs.reach import code_reached
from .inputs.signatures import Signature
from .running.runner import Runner
from .running.scripted_io import Script, ScriptedIO
from .search.case_pool import CasePool, TriedCase
from .search.comparison_log import ComparisonLog
from .search.edge_cases import Loop, set_aside_edge_cases
from .search.filling import fill_pool
from .search.guesses import set_aside_guesses

Message = dict[str, Any]
# A run that uses one of these libraries is charged so many more steps.
_SLOW = {"matplotlib": 20_000, "turtle": 4_000, "pandas": 8_000, "PIL": 8_000, "sqlite3": 4_000}
_MOST_CALLS_KEPT = 150  # as examples for one function


class Explorer:
    """Searches for the cases of each task of one solution: a function, a class or the program.

    `text` may show example calls, beside those in the source. `samples` are data files' texts.
    """

    def __init__(self, source: str, text: str, samples: Mapping[str, str]) -> None:
        self._source, self._samples = source, samples
        self._tree = tree = ast.parse(source)
        self._text = with_constants_filled_in(f"{source}\n{text}", tree)
        self._solution = Runner(source, is_traced=True)
        self._functions = {one.name: one for one in tree.body if isinstance(one, ast.FunctionDef)}
        classes = (one for one in tree.body if isinstance(one, ast.ClassDef))
        self._classes = {one.name: ClassInterface(one, tree) for one in classes}
        self._calls_seen: dict[str, list[Arguments]] = {}  # in the runs of earlier tasks
        self._imports = " ".join(re.findall(r"(?m)^\s*(?:import|from) .*", source))
        self.makes_pictures = "turtle" in self._imports or "matplotlib" in self._imports

    def search(self, task: Message) -> CasePool:
        """Returns the pool of cases for one task."""
        pool = self._empty_pool(self._case_maker_for(task))
        for fields in task["scripts"]:
            script = Script(**fields | {"draws": eval(fields["draws"])})
            pool.run_case(pool.maker.lines_for_example_script(), ExampleIO(pool.inputs, script))
        fill_pool(pool)
        if pool.maker.kind == "calls" and any(map(_uses_io, pool.cases.values())):
            pool.maker.kind = "scripts"
        set_aside_edge_cases(pool, self._loops_without_prompts(is_program=not task["name"]))
        set_aside_guesses(pool)
        self._keep_calls_as_examples(pool)
        return pool

    def example_cases(self, pool: CasePool) -> list[TriedCase]:
        """Returns the calls of a function that the solution itself shows, as cases."""
        if not isinstance(maker := pool.maker, FunctionCaseMaker):
            return []
        shown = (args for args in self._calls_shown(maker.name) if args in maker.signature.examples)
        cases = [pool.run_case(maker.lines_for(args), ScriptedIO(Script())) for args in shown]
        return list(filter(pool.is_usable, cases))

    def _empty_pool(self, maker: CaseMaker) -> CasePool:
        tree = self._tree
        own = [node for node in tree.body if getattr(node, "name", None) == maker.name]
        code = code_reached(own or tree.body, tree)
        return CasePool(
            maker,
            self._solution,
            ProgramInputs(self._source, tree, self._samples),
            ComparisonLog(self._solution.sites, tree, code),
            code,
            steps_per_run=100 + sum(n for name, n in _SLOW.items() if name in self._imports),
            records_calls=bool(self._functions or self._classes),
        )

    def _loops_without_prompts(self, is_program: bool) -> list[Loop]:
        return [
            Loop(0 if is_program and node in self._tree.body else node.lineno, node.body[0].lineno)
            for node in ast.walk(self._tree)
            if isinstance(node, ast.For | ast.While)
            if "input(" not in code_reached([node], self._tree)
        ]

    def _calls_shown(self, name: str) -> list[Arguments]:
        return calls_shown_in(self._text, name, list(self._classes))

    def _case_maker_for(self, task: Message) -> CaseMaker:
        name, classes = task["name"], self._classes
        for class_name, interface in self._classes.items():
            if not interface.signatures or class_name == name:
                interface.read_signatures(self._examples_of_methods(class_name), classes)
        if name in self._classes:
            return ClassCaseMaker(self._classes[name], self._classes, task["methods"])
        if name not in self._functions:
            return CaseMaker(name, [])
        written = list(parse_arguments(task["calls"])) or self._calls_shown(name)
        calls = calls_with_keywords_in(self._text, name) if self._functions[name].args.kwarg else {}
        examples = [*written, *calls.values()] or self._calls_seen.get(name, [])
        signature = Signature(self._functions[name], examples, classes, self._tree)
        if calls:
            return KeywordCaseMaker(signature, classes, list(calls))
        return FunctionCaseMaker(signature, self._classes, is_helper=not written)

    def _examples_of_methods(self, class_name: str) -> dict[str, list[Arguments]]:
        """Returns for each method the calls that the text shows, or else those seen in runs."""
        return {
            method: self._calls_shown(class_name if method == "__init__" else method)
            or self._calls_seen.get(f"{class_name}.{method}", [])
            for method in ("__init__", *self._classes[class_name].methods)
        }

    def _keep_calls_as_examples(self, pool: CasePool) -> None:
        """Keeps the arguments that this task's runs gave to other functions, as their examples."""
        first = (case for case in pool.first_to_reach if case.text in pool.cases)
        for case in (*first, *pool.cases.values()):
            for name, args in case.trace.calls:
                seen = self._calls_seen.setdefault(name, [])
                args = args[1:] if "." in name else args
                is_new = name.partition(".")[0] != pool.maker.name and args not in seen
                if is_new and len(seen) < _MOST_CALLS_KEPT and "Ellipsis" not in repr(args):
                    seen.append(args)


def _uses_io(case: TriedCase) -> bool:
    """Returns whether a run printed, asked, drew or used a file, so that its case is a script."""
    return bool(case.behaviour.screen or case.behaviour.files or case.script != Script())
