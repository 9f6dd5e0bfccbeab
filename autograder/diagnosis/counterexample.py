"""A failing case as JSON, with code that reproduces it."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from autograder.course.exercise import Exercise
from autograder.course.portable import portable_source
from autograder.diagnosis.evidence import Trial
from autograder.grading.result import Counterexample
from autograder.verdict.criteria import Case, leaves
from autograder.verdict.forms import describe
from autograder.verdict.plain import Opaque, dumps

MAX_SHOWN = 3000  # numbers in the arguments, or in an answer


def counterexample(
    exercise: Exercise[..., Any], trial: Trial, printed: str, earlier: Sequence[Case] = ()
) -> Counterexample:
    arguments = dict(zip(exercise.parameters, trial.case.arguments, strict=True))
    calls = [_call(exercise, case) for case in [*earlier, trial.case]]
    driver = [portable_source(exercise.call).strip()] if exercise.call else []
    imports = [] if driver and "import numpy as np" in driver[0] else ["import numpy as np"]
    return Counterexample(
        arguments={name: as_json(value) for name, value in arguments.items()},
        expected=as_json(trial.case.expected),
        got=None if trial.crash else as_json(trial.got),
        reason=next(iter(trial.faults.values())),
        regime=trial.case.regime,
        snippet="\n\n".join([*imports, *driver, *calls]),
        printed=printed,
    )


def _call(exercise: Exercise[..., Any], case: Case) -> str:
    """It sets no variable, which could replace a notebook's own or hide the use of a global."""
    arguments = zip(exercise.parameters, case.arguments, strict=True)
    lines = [f"    {_literal(value)},  # {name}" for name, value in arguments]
    head = f"{exercise.call.__name__}({exercise.name}," if exercise.call else f"{exercise.name}("
    return "\n".join([f"print({head}", *lines, "))"])


def _literal(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"np.array({value.tolist()!r})".replace(".0,", ".,").replace(".0]", ".]")
    if isinstance(value, (list, tuple)):
        items = ", ".join(map(_literal, value))
        return f"[{items}]" if isinstance(value, list) else f"({items},)"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {_literal(each)}" for key, each in value.items()) + "}"
    return repr(value)


def as_json(value: Any) -> Any:
    if sum(map(np.size, leaves(value))) > MAX_SHOWN or len(dumps(value)) > 40 * MAX_SHOWN:
        return describe(value)
    return _converted(value)


def _converted(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return _converted(value.tolist())
    if isinstance(value, (list, tuple)):
        return [_converted(each) for each in value]
    if isinstance(value, dict):
        return {str(key): _converted(each) for key, each in value.items()}
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)  # JSON has no NaN
    return value.description if isinstance(value, Opaque) else value
