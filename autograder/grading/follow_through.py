"""Follow-through marks: the grader answers for a function that the student got wrong.

Only values cross into the sandbox. The reference itself runs out here, on arguments that the
student's code chose, so they must be of the same kind and size as the exercise's own.
"""

from functools import cache
from typing import Any

import numpy as np

from autograder.course.exercise import Exercise
from autograder.grading.rubric import Rubric
from autograder.sandbox.session import StandIn
from autograder.verdict.criteria import is_finite, leaves
from autograder.verdict.forms import as_array
from autograder.verdict.plain import plain

_MAX_SIDE = 1000  # of a matrix's columns, or of a whole-number argument: both can cost its square


@cache
def stand_in(used: Exercise[..., Any], caller: Rubric) -> StandIn:
    def answer(arguments: Any) -> Any:
        """None if the reference cannot take these arguments."""
        try:
            values = [as_array(v) if isinstance(v, (list, tuple)) else v for v in plain(arguments)]
            if is_finite(values) and all(_is_modest(value, caller) for value in values):
                with np.errstate(all="ignore"):
                    return used.answer(values)
        except Exception:
            pass
        return None

    return len(used.parameters), answer


def _is_modest(value: Any, caller: Rubric) -> bool:
    if isinstance(value, np.ndarray):
        return (
            value.size <= 4 * _largest(caller) and max(value.shape[1:], default=0) <= _MAX_SIDE / 5
        )
    return type(value) is not int or abs(value) <= _MAX_SIDE


@cache
def _largest(rubric: Rubric) -> int:
    cases = (case for suite in rubric.suites for case in suite.scored)
    return max(np.size(leaf) for case in cases for leaf in [0, *leaves(case.arguments)])
