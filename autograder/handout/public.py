"""What a handout may hold of an exercise: unscored cases, criteria, and mistakes' answers."""

import contextlib
import inspect
import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from itertools import zip_longest
from typing import Any

import numpy as np

from autograder.cases.store import StoredSuite, load_cases
from autograder.course.assignment import Assignment, Task
from autograder.course.exercise import Exercise, Known
from autograder.course.portable import portable_source
from autograder.diagnosis.theories import RTOL, Theories, Theory
from autograder.errors import AuthorError
from autograder.handout.inside.stored import RESHAPINGS, RIGHT, SILENT
from autograder.sandbox.outcomes import Crash
from autograder.submission.bytecode import nested_code
from autograder.verdict.criteria import Case, Criterion, agree, quietly
from autograder.verdict.forms import WrongForm, conform
from autograder.verdict.plain import dumps, plain

# A notebook carries all of this in one cell, and students hand that cell back.
_CASES = 32  # of a suite, unless it has more regimes
_SUITE_BYTES = 60_000
_WRONG_ANSWERS = 6  # that are kept of a mistake, however few it has
_THEORY_BYTES = 3_000
_KEPT_BITS = np.uint64(2**64 - 2**32)  # six significant digits


@dataclass(frozen=True)
class Public:
    files: dict[str, bytes]
    unchecked: dict[str, str]  # the criteria that a self-check leaves out, each with the reason


def public_side(assignment: Assignment, task: Task) -> Public:
    exercise, suites = task.exercise, load_cases(assignment, task)
    chosen = [_public_cases(suite, suites) for suite in suites]
    criteria, unchecked = [], {}
    for criterion in exercise.criteria:
        try:
            if criterion.after in unchecked:
                raise AuthorError(f"it comes after {criterion.after!r}.")
            criteria.append(_criterion(exercise, criterion, chosen[criterion.suite]))
        except AuthorError as error:
            unchecked[criterion.name] = str(error)
    chosen = [cases * any(c["suite"] == i for c in criteria) for i, cases in enumerate(chosen)]
    every = [case for cases in chosen for case in cases]
    resembles = None
    with contextlib.suppress(AuthorError):
        resembles = _source(exercise, exercise.resembles)
    stored = {
        "parameters": exercise.parameters,
        "points": exercise.points,
        "limits": (exercise.limits.seconds, exercise.limits.memory_mb),
        "uses": [used.name for used in exercise.uses],
        "call": exercise.call and portable_source(exercise.call),
        "resembles": resembles,
        "suites": [[(c.regime, c.arguments, c.expected) for c in cases] for cases in chosen],
        "criteria": criteria,
        "unchecked": list(unchecked),
        "misreadings": [row for known in exercise.misreadings for row in _reshaping(known, every)],
    }
    with quietly():
        hints = list(_hints(Theories(exercise, suites[0].scored, True, suites[0].seconds), every))
    files = {f"{task.name}.cases": dumps(stored), f"{task.name}.hints": dumps(hints)}
    return Public(files, unchecked)


def _public_cases(suite: StoredSuite, suites: list[StoredSuite]) -> list[Case]:
    """The regimes in turn, each with its easiest example and then its hardest."""
    # One suite's example can happen to be a scored case of another.
    scored = {dumps(case.arguments) for each in suites for case in each.scored}
    by_regime = defaultdict(list)
    for case in suite.examples:
        if dumps(case.arguments) not in scored:
            by_regime[case.regime].append(case)
    turns = zip_longest(*([first, *rest[::-1]] for first, *rest in by_regime.values()))
    most, room = max(len(by_regime), min(len(suite.scored), _CASES)), _SUITE_BYTES
    chosen: list[Case] = []
    for case in (case for turn in turns for case in turn if case):
        size = len(zlib.compress(dumps((case.arguments, case.expected)), 1))
        if len(chosen) < most and size <= room / 2:
            chosen.append(case)
            room -= size
    return [case for case in suite.examples if case in chosen]


def _criterion(
    exercise: Exercise[..., Any], criterion: Criterion, cases: list[Case]
) -> dict[str, Any]:
    if not cases:
        raise AuthorError("its cases are too large for a handout.")
    # The formula of a scale is often close to the answer's, so only its values go.
    scale: Any = criterion.scale
    values = [scale(*case.arguments) for case in cases] if callable(scale) else scale
    public = replace(criterion, scale=values, check=_source(exercise, criterion.check))  # type: ignore[arg-type]
    stored: dict[str, Any] = plain(
        {each.name: getattr(public, each.name) for each in fields(public)}
    )
    return stored


def _source(exercise: Exercise[..., Any], function: Callable[..., Any] | None) -> str | None:
    if function is None:
        return None
    source = portable_source(function)
    solutions = [exercise.reference, *exercise.alternatives]
    secret = {each.__name__ for each in solutions + [m.function for m in exercise.mistakes]}
    secret |= _helpers(exercise.reference)
    for name in secret.intersection(re.findall(r"(?m)^def (\w+)", source)):
        raise AuthorError(f"{function.__name__} uses {name}, which is part of a solution.")
    return source


def _helpers(reference: Any) -> set[str]:
    """The names of the functions that it calls, directly or not."""
    members = vars(reference).values() if isinstance(reference, type) else [reference]
    functions = list(filter(inspect.isfunction, members))
    for function in functions:
        codes = nested_code(function.__code__)
        used = (function.__globals__.get(name) for code in codes for name in code.co_names)
        functions += {each for each in used if inspect.isfunction(each) and each not in functions}
    return {function.__name__ for function in functions}


def _reshaping(known: Known, cases: list[Case]) -> Iterator[tuple[str, str, list[str]]]:
    """A misreading as data, if all that it does is to transpose arguments or make them columns."""
    calls: list[tuple[Any, ...]] = []
    answer = object()
    with contextlib.suppress(Exception):
        arguments = cases[-1].arguments
        if known.function(lambda *given: calls.append(given) or answer, *arguments) is answer:  # type: ignore[func-returns-value]
            (given,) = calls
            ways = [
                [how for how, change in RESHAPINGS.items() if np.array_equal(change(old), new)][0]  # noqa: RUF015
                for old, new in zip(arguments, given, strict=True)
            ]
            yield known.id, known.message, ways


def _hints(theories: Theories, cases: list[Case]) -> Iterator[tuple[str, str, str, list[Any]]]:
    for theory in theories.common:
        kind = "common slip" if theory.slips else "inherited" if theory.within else "mistake"
        (diagnosis,) = theory.diagnoses
        entries = [_entry(theory, case) for case in cases]
        # A mistake is recognised once it predicts a third of the failures, so half will do.
        wrong = sorted((len(dumps(e)), at) for at, e in enumerate(entries) if isinstance(e, list))
        kept, room = max(_WRONG_ANSWERS, len(wrong) // 2 + 1), _THEORY_BYTES
        for number, (size, at) in enumerate(wrong):
            room -= size
            if number >= kept or room < 0:
                entries[at] = SILENT
        yield kind, diagnosis["id"], diagnosis["message"], entries


def _entry(theory: Theory, case: Case) -> Any:
    predicted = theory.predict(case)
    if isinstance(predicted, Crash):
        return predicted.kind
    with contextlib.suppress(WrongForm):
        if agree(conform(predicted, case.expected), case.expected, RTOL / 100):
            return RIGHT
    return SILENT if theory.is_silent(case) else [_rounded(predicted)]


def _rounded(value: Any) -> Any:
    if isinstance(value, (list, tuple)):
        return type(value)(map(_rounded, value))
    if isinstance(value, np.ndarray) and value.dtype.kind == "f" and value.ndim:
        return (value.view(np.uint64) & _KEPT_BITS).view(float)
    return float(f"{value:.7g}") if isinstance(value, float) else value
