"""Right solutions must pass with room to spare, or some student's will not pass at all."""

import doctest
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from autograder.diagnosis.evidence import Trial
from autograder.verdict.criteria import Case
from autograder.verdict.forms import conform, describe, is_numeric, parts_of
from autograder.verify.bench import Bench, OutOfTime, brief, cpu_limit, memory_limit

MARGIN = 10  # how many times its own error a right solution must be able to afford
TIME_MARGIN = 3
_ROUNDING = 1 + 2**-50


def faults_of_parts(bench: Bench) -> Iterator[str]:
    for criterion in bench.exercise.criteria:
        for suite, case in bench.scored:
            want, part = case.expected, criterion.part
            count = len(want) if isinstance(want, (tuple, list)) or np.ndim(want) else 0
            if suite == criterion.suite and part not in (None, *range(-count, count)):
                yield (
                    f"{bench.place}: {criterion.name!r} has part={part!r}, but the reference gives "
                    f"{describe(want)}. Return a tuple, and count its parts from 0."
                )
                break


def faults_of_right_solutions(bench: Bench) -> Iterator[str]:
    exercise = bench.exercise
    solutions = [("the reference", exercise.reference)]
    solutions += [(f"the alternative {each.__name__}", each) for each in exercise.alternatives]
    for name, solution in solutions:
        try:
            with cpu_limit(3 * exercise.limits.seconds):  # the examples are run too
                fault = _fault(bench, solution) or _too_costly(bench, solution)
                if solution is exercise.reference:
                    fault = fault or _decided_by_rounding(bench)
        except OutOfTime:
            fault = (
                f"does not finish in {exercise.limits.seconds:g} s. Mend it, or raise `seconds`."
            )
        if fault:
            yield f"{bench.place}: {name} {fault}"


def _fault(bench: Bench, solution: Callable[..., Any]) -> str | None:
    for suite, case in bench.examples + bench.scored:
        trial = bench.trial(solution, suite, case)
        if crash := trial.crash:
            return (
                f"raises {crash.kind} ({brief(crash.message)}) {bench.where(case)}. Mend it, or "
                "keep such cases out of `given` and `examples`."
            )
        for criterion, reason in trial.faults.items():
            return (
                f"fails {criterion!r} {bench.where(case)}. {reason} It gives {brief(trial.got)} "
                f"and the stored answer is {brief(case.expected)}. Mend it, keep such cases out, "
                "or judge by a `criterion` that accepts every right answer."
            )
        if narrow := _without_margin(bench, trial):
            return (
                f"passes {narrow!r} only narrowly {bench.where(case)}: {MARGIN} times its error "
                "would fail. Keep such cases out, or raise `rtol` or `scale`."
            )
    return None


def _without_margin(bench: Bench, trial: Trial) -> str | None:
    """A comparison that a passing answer would fail if its error were MARGIN times larger."""
    for criterion in bench.exercise.criteria:
        if criterion.suite == trial.suite and criterion.check is None:
            got, want = trial.got, trial.case.expected
            if (at := criterion.part) is None:
                got = _amplified(conform(got, want), want)
            else:
                got = parts_of(got, len(want))
                got[at] = _amplified(conform(got[at], want[at]), want[at])
            if criterion.fault(got, trial.case):
                return criterion.name
    return None


def _amplified(got: Any, want: Any) -> Any:
    if isinstance(want, (tuple, list)):
        return list(map(_amplified, got, want))
    if isinstance(want, dict):
        return {key: _amplified(got[key], part) for key, part in want.items()}
    return want + MARGIN * (got - 1.0 * want) if is_numeric(want) else got


def _decided_by_rounding(bench: Bench) -> str | None:
    """Stands in for the methods that the author has not thought of, which round differently."""
    for suite, case in bench.scored:
        arguments = tuple(map(_rounded_otherwise, case.arguments))
        trial = bench.trial(bench.exercise.reference, suite, Case("", arguments, case.expected))
        if trial.faults or _without_margin(bench, trial):
            return (
                f"depends on rounding {bench.where(case)}: a change in the inputs' last digit "
                f"moves it from {brief(case.expected)} to {brief(trial.got)}. Keep such cases out."
            )
    return None


def _rounded_otherwise(value: Any) -> Any:
    # Whole numbers, halves and the like are exact, and may tie on purpose.
    is_real = isinstance(value, np.ndarray) and value.dtype.kind == "f"
    return value * _ROUNDING if is_real and np.any(value * 1024 % 1) else value


def _too_costly(bench: Bench, solution: Callable[..., Any]) -> str | None:
    limits = bench.exercise.limits
    try:
        with memory_limit(limits.memory_mb):
            seconds = bench.seconds(solution)
    except MemoryError:
        return f"runs out of memory. Use smaller cases, or raise memory_mb={limits.memory_mb}."
    share = max(sum(seconds) / limits.seconds, max(seconds) / limits.seconds_per_call)
    if share * TIME_MARGIN <= 1:
        return None
    return (
        f"uses {share:.0%} of the time limit, which leaves no room for slower code. Use fewer or "
        f"smaller cases, or raise seconds={limits.seconds:g}."
    )


class _Examples(doctest.DocTestRunner):
    """Collects each failing example with what it gave, and prints nothing."""

    def __init__(self) -> None:
        super().__init__(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS)
        self.wrong: list[tuple[doctest.Example, str]] = []

    def report_failure(self, out: Any, test: Any, example: doctest.Example, got: str) -> None:
        self.wrong.append((example, got))

    def report_unexpected_exception(
        self, out: Any, test: Any, example: doctest.Example, exc_info: Any
    ) -> None:
        self.wrong.append((example, repr(exc_info[1])))


def faults_of_statement(bench: Bench, place: str) -> Iterator[str]:
    """The `>>>` examples in the stub at `place` must be true of the reference."""
    stub, runner = bench.task.stub, _Examples()
    names = {"np": np, stub.name: bench.exercise.reference}
    # A closing fence would be read as part of the last example's output.
    text = stub.statement.replace("```", "\n")
    try:
        runner.run(doctest.DocTestParser().get_doctest(text, names, stub.name, place, 0))
    except ValueError as error:
        yield f"{place}: {error}. Write each example as it would appear at Python's prompt."
    for example, got in runner.wrong[:1]:
        yield (
            f"{place}: the statement shows `{brief(example.source)}` as "
            f"{brief(example.want) or 'nothing'}, but the reference gives {brief(got)}. Mend one."
        )
