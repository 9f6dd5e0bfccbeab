"""The self-check in a notebook, on the functions that its kernel holds now."""

import inspect
import json
import linecache
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType
from typing import Any
from zipfile import ZipFile

from autograder.handout.inside.checking import examine, report
from autograder.handout.inside.running import LocalSession
from autograder.handout.inside.stored import PublicRubric
from autograder.sandbox.inside import imports, stand_ins
from autograder.sandbox.inside.loading import Loaded
from autograder.sandbox.names import MAIN
from autograder.submission.model import Source, Submission
from autograder.submission.program import Code, Program
from autograder.submission.statements import DEFINITIONS, Statement

Namespace = dict[str, Any]


class SelfCheck:
    def __init__(self, archive: ZipFile, namespace: Namespace) -> None:
        self._archive, self._namespace = archive, namespace
        self._about = json.loads(archive.read("about.json"))

    def __call__(self, exercise: Any = None) -> float:
        """Check an exercise, or all of them. The points returned are for the public cases only."""
        functions = self._about["functions"]
        if exercise is None:
            return sum(map(self, functions))
        name = getattr(exercise, "__name__", exercise)
        if name not in functions:
            raise ValueError(f"{name} is not an exercise. Use one of: {', '.join(functions)}.")
        rubric, available = PublicRubric(self._archive, name), self._about["available"]
        code = Code(Submission("", _sources(name, self._namespace)), functions)
        session = LocalSession(
            lambda job: _Live(job.program, self._namespace, job.program is not code.program(name)),
            heartbeat=lambda: None,
        )
        with _standing_in(self._namespace, available):
            result = examine(rubric, code, session, available)
        if name not in self._namespace:
            result["remarks"].append(f"Run the cell that defines `{name}` first.")
        if place := result["error"] and result["error"]["place"]:
            place["file"] = f"the cell with `{place['code']}`"  # a kernel's own name is gibberish
        print(report(rubric, result))
        # nbgrader reads a test cell's score from its value.
        return float(rubric.points if result["status"] == "correct" else result["score"] or 0)


class _Live(Loaded):
    def __init__(self, program: Program, namespace: Namespace, is_edited: bool) -> None:
        super().__init__(program.steps())
        self._namespace, self._is_edited = namespace, is_edited

    def function(self, name: str) -> Any:
        if not self._is_edited:
            return self._namespace[name]
        copy = ModuleType(MAIN)
        vars(copy).update(self._namespace)
        self._fill(MAIN, copy)
        return getattr(copy, name)


def _sources(name: str, namespace: Namespace) -> tuple[Source, ...]:
    """The definitions behind `name`, from the cells as they were when they ran."""
    names, sources = [name], []
    for each in names:
        if found := _definition(each, namespace):
            # Only the definition, but on the lines that it has in its cell.
            margin = "\n" * (found.node.end_lineno - 1 - found.text.count("\n"))  # type: ignore[union-attr,operator]
            sources.append(Source(found.file, margin + found.text))
            names += sorted(found.reads.difference(names))
    if not sources and name in namespace:
        # Its text is not to be had. The live function is called in place of this one.
        sources.append(Source("", f"def {name}(): return {name}"))
    return tuple(sources[::-1])


def _definition(name: str, namespace: Namespace) -> Statement | None:
    value = namespace.get(name)
    for member in vars(value).values() if isinstance(value, type) else [value]:
        function = inspect.unwrap(member) if callable(member) else None
        if inspect.isfunction(function) and function.__globals__ is namespace:
            file = function.__code__.co_filename
            cell = Submission("", (Source(file, "".join(linecache.getlines(file))),))
            last = Code(cell, [name]).definitions(name)[-1:]
            return next((each for each in last if isinstance(each.node, DEFINITIONS)), None)
    return None


@contextmanager
def _standing_in(namespace: Namespace, available: Collection[str]) -> Iterator[None]:
    """As in grading, plots are not drawn and libraries that are off limits refuse to work."""
    libraries = {*stand_ins.PLOTTING, *stand_ins.OFF_LIMITS} - {"IPython", *available}

    def is_replaced(module: object) -> bool:
        name = str(module)
        return name.partition(".")[0] in libraries or name.startswith(stand_ins.PANDAS_PLOTTING)

    def origin(value: Any) -> str:
        return value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", "")

    modules = {name: sys.modules.pop(name) for name in list(sys.modules) if is_replaced(name)}
    values = {name: value for name, value in namespace.items() if is_replaced(origin(value))}
    finder = imports.Finder(dict.fromkeys(available))
    sys.meta_path.insert(0, finder)
    try:
        for name, value in values.items():
            module = import_module(origin(value))
            namespace[name] = module if inspect.ismodule(value) else getattr(module, name, value)
        yield
    finally:
        sys.meta_path.remove(finder)
        for name, module in list(sys.modules.items()):
            if isinstance(getattr(module, "__loader__", None), imports.Filler):
                del sys.modules[name]
        sys.modules.update(modules)
        namespace.update(values)
