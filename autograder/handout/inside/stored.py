"""Rebuilds an exercise, without its reference, from what `../public.py` stored of it."""

import linecache
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any
from zipfile import ZipFile

import numpy as np

from autograder.cases.store import StoredSuite
from autograder.course.exercise import Exercise, Known, Suite
from autograder.diagnosis.slips import Slip
from autograder.diagnosis.theories import Theory
from autograder.grading.rubric import Rubric
from autograder.sandbox.limits import Limits
from autograder.sandbox.outcomes import Crash
from autograder.verdict.criteria import Case, Criterion
from autograder.verdict.plain import dumps, loads

RESHAPINGS: dict[str, Callable[[Any], Any]] = {
    "same": lambda value: value,
    "transposed": np.transpose,
    "column": lambda value: np.reshape(value, (-1, 1)),
}
# What is stored of a theory for one case. A list holds an answer; other text names an exception.
RIGHT, SILENT = "right", "silent"


@dataclass(eq=False)
class _StoredTheory(Theory):
    stored: Mapping[Case, Any] = field(default_factory=dict)

    def predict(self, case: Case) -> Any:
        entry = self.stored.get(case, SILENT)
        if isinstance(entry, list):
            return entry[0]
        return case.expected if entry == RIGHT else None if entry == SILENT else Crash(entry)

    def is_silent(self, case: Case) -> bool:
        entry = self.stored.get(case, SILENT)
        return not isinstance(entry, list) and entry != RIGHT


class PublicRubric(Rubric):
    def __init__(self, archive: ZipFile, name: str) -> None:
        self._archive = archive
        stored = loads(archive.read(f"{name}.cases"))
        self.unchecked: list[str] = stored["unchecked"]
        self.points: float = stored["points"]
        self.uses: list[str] = stored["uses"]
        by_suite = [[Case(*row) for row in rows] for rows in stored["suites"]]
        suites = [StoredSuite(cases, cases) for cases in by_suite]
        exercise = _exercise(name, stored, by_suite)
        task = SimpleNamespace(name=name, exercise=exercise, suites=suites, fingerprint="")
        super().__init__(None, task)  # type: ignore[arg-type]

    def add_feedback(self, *arguments: Any, **options: Any) -> None:
        self._load_theories()
        super().add_feedback(*arguments, **options)

    def _load_theories(self) -> None:
        """They are most of the archive, and a right answer needs none."""
        cases = [case for suite in self.suites for case in suite.scored]
        self.theories.known, self.theories.generic, self.theories.pairs = [], [], []
        for kind, name, message, entries in loads(self._archive.read(f"{self.name}.hints")):
            stored = dict(zip(cases, entries, strict=True))
            if kind in ("mistake", "inherited"):
                cause: dict[str, Any] = {"mistakes": (Known(name, message, _withheld),)}
            else:
                cause = {"slips": (Slip(name, message, _withheld, kind == "common slip"),)}
            group = self.theories.known if kind == "mistake" else self.theories.generic
            group.append(_StoredTheory(self.exercise, stored=stored, **cause))


def _withheld(*_: object) -> Any:
    raise LookupError("a self-check holds no solution, right or wrong")


def _exercise(name: str, stored: dict[str, Any], suites: list[list[Case]]) -> Exercise[..., Any]:
    call, resembles = _function(stored["call"]), _function(stored["resembles"])
    exercise = Exercise(_withheld, Limits(*stored["limits"]), (), call, resembles, 0)
    exercise.name, exercise.parameters = name, stored["parameters"]
    for cases in suites:
        no_strategies: Any = dict.fromkeys(case.regime for case in cases)
        exercise.suites.append(Suite(no_strategies, None, len(cases)))
    for fields in stored["criteria"]:
        scale = fields["scale"]
        if isinstance(scale, list):
            scale = _lookup(suites[fields["suite"]], scale)
        check = _function(fields["check"])
        exercise.criteria.append(Criterion(**fields | {"scale": scale, "check": check}))
    exercise.misreadings = [_misreading(*row) for row in stored["misreadings"]]
    return exercise


def _function(source: str | None) -> Any:
    if source is None:
        return None
    file = f"criterion-{hash(source)}"
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    namespace: dict[str, Any] = {}
    exec(compile(source, file, "exec"), namespace)
    return [*namespace.values()][-1]


def _lookup(cases: list[Case], values: list[float]) -> Callable[..., float]:
    table = {dumps(case.arguments): value for case, value in zip(cases, values, strict=True)}
    return lambda *arguments: table[dumps(arguments)]


def _misreading(name: str, message: str, reshapings: list[str]) -> Known:
    def adapter(student: Callable[..., Any], *arguments: Any) -> Any:
        pairs = zip(reshapings, arguments, strict=True)
        return student(*(RESHAPINGS[how](value) for how, value in pairs))

    return Known(name, message, adapter)
