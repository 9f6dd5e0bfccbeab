"""Everything that asks Hypothesis for data."""

import contextlib
import gc
import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from platformdirs import user_cache_path

from autograder.course.exercise import Exercise, Strategy, Suite, regimes, search_strategy
from autograder.errors import AuthorError
from autograder.verdict.criteria import Case, is_finite, leaves
from autograder.verdict.plain import dumps, plain

EXAMPLES_PER_REGIME = 2
SMALL_EXAMPLES = 24  # from `examples`, or from a `given` that is one strategy


class _Enough(BaseException):
    """Ends a Hypothesis run at once; it would take an ordinary exception for a failing test."""


def _run(
    strategy: Strategy, seed: str, test: Callable[[Any], None], most: int, shrinks: bool = False
) -> None:
    import hypothesis  # slow to import, and grading on stored cases seldom needs it
    from hypothesis.configuration import set_hypothesis_home_dir

    gc.unfreeze()  # Hypothesis asks the collector who holds its generator, and warns if nobody does
    set_hypothesis_home_dir(user_cache_path("ml-autograder") / "hypothesis")

    @hypothesis.seed(seed)
    @hypothesis.settings(
        database=None,
        deadline=None,
        derandomize=False,
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
        max_examples=most,
        phases=[hypothesis.Phase.generate, *[hypothesis.Phase.shrink] * shrinks],
    )
    @hypothesis.given(search_strategy(strategy() if callable(strategy) else strategy))
    def run(drawn: Any) -> None:
        test(drawn)

    with contextlib.suppress(_Enough):
        run()


def arguments_of(exercise: Exercise[..., Any], drawn: Any) -> tuple[Any, ...]:
    names = exercise.parameters
    if isinstance(drawn, Mapping) and drawn.keys() == set(names):
        drawn = tuple(drawn[name] for name in names)
    elif len(names) == 1 and not (isinstance(drawn, tuple) and len(drawn) == 1):
        drawn = (drawn,)
    if not isinstance(drawn, tuple) or len(drawn) != len(names):
        raise AuthorError(f"a strategy drew {drawn!r:.200}. Draw a tuple ({', '.join(names)}).")
    arguments: tuple[Any, ...] = plain(drawn)
    return arguments


def draw_cases(
    exercise: Exercise[..., Any],
    regime: str,
    strategy: Strategy,
    count: int,
    seed: str,
    seen: set[bytes],
) -> list[Case]:
    """Up to `count` cases whose encoded arguments are not yet in `seen`, and are added to it."""
    found: list[tuple[Any, ...]] = []

    def keep(drawn: Any) -> None:
        arguments = arguments_of(exercise, drawn)
        if (key := dumps(arguments)) not in seen:
            seen.add(key)
            found.append(arguments)
        if len(found) == count:
            raise _Enough

    _run(strategy, f"{seed}/{regime}", keep, 4 * count)
    return [solved(exercise, regime, arguments) for arguments in found]


def draw_suite(exercise: Exercise[..., Any], suite: Suite, seed: str) -> dict[str, list[Case]]:
    """Draw the scored cases and, apart from them, the examples that students may be shown."""
    seen: set[bytes] = set()

    def draw(regime: str, strategy: Strategy, count: int) -> list[Case]:
        return draw_cases(exercise, regime, strategy, count, seed, seen)

    examples, scored = [], []
    small = regimes(suite.examples)
    for regime, strategy in small.items():
        examples += draw(regime, strategy, math.ceil(SMALL_EXAMPLES / len(small)))
    given = regimes(suite.given)
    each = math.ceil(suite.cases / len(given))
    shown = EXAMPLES_PER_REGIME if small else max(min(SMALL_EXAMPLES, suite.cases) // len(given), 2)
    for regime, strategy in given.items():
        # Hypothesis starts with its simplest values, which suit examples and are easy to guess.
        cases = draw(regime, strategy, shown + each)
        if len(cases) < 2:
            raise AuthorError(f"{strategy!r:.200} gives {len(cases)} distinct cases. Widen it.")
        cut = len(cases) * shown // (shown + each) or 1
        examples += cases[:cut]
        scored += cases[cut:]
    return {"scored": scored, "examples": sorted(examples, key=reading_effort)}


def solved(exercise: Exercise[..., Any], regime: str, arguments: tuple[Any, ...]) -> Case:
    expected = exercise.answer(arguments)
    if expected is None or not is_finite(expected) or b'{"opaque"' in dumps((arguments, expected)):
        raise AuthorError(
            f"the reference gives {expected!r:.200} for {arguments!r:.400}. Arguments and answers "
            "must be finite numbers, arrays or text: narrow the strategy, or use `call=`."
        )
    return Case(regime, arguments, expected)


def reading_effort(case: Case) -> float:
    """Roughly the number of characters that a student has to take in."""
    values = abs(np.concatenate([[], *leaves(case.arguments)], axis=None))
    digits = 2 + (values > 9) + 4 * (values > 999) + 2 * (values % 1 != 0)
    return float(np.sum(digits + 15 * (values * 4 % 1 != 0)))


def shrink(
    exercise: Exercise[..., Any],
    strategy: Strategy,
    fails: Callable[[Case], bool],
    calls: int,
) -> None:
    """Have Hypothesis find a case that `fails` and simplify it, within a budget of calls."""
    verdicts: dict[bytes, bool] = {}

    def test(drawn: Any) -> None:
        arguments = arguments_of(exercise, drawn)
        key = dumps(arguments)
        if key not in verdicts:
            if len(verdicts) == calls:
                raise _Enough
            verdicts[key] = fails(solved(exercise, "", arguments))
        if verdicts[key]:
            raise _Failed

    with contextlib.suppress(_Failed):
        _run(strategy, "shrink", test, calls // 2, shrinks=True)


class _Failed(Exception):
    pass
