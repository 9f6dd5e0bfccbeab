"""Diagnoses that come from calling the solution again in another way."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from autograder.course.exercise import Known
from autograder.diagnosis.evidence import Evidence, Trial
from autograder.diagnosis.examples import Examples
from autograder.diagnosis.forms import fits
from autograder.diagnosis.numerics import reseeding
from autograder.diagnosis.repairs import MAX_TRIED, variants_of
from autograder.diagnosis.slips import Change, is_number, swapping
from autograder.diagnosis.theories import Theory, alike
from autograder.grading.result import Diagnosis
from autograder.sandbox.outcomes import Crash
from autograder.verdict.criteria import Case, is_finite, leaves
from autograder.verdict.forms import conform
from autograder.verdict.plain import plain

_EARLIER_CALLS = 8
KEEPS_STATE = Diagnosis(
    id="keeps_state",
    message="Your function is right the first time it is called, and wrong on later calls. It "
    "keeps something between calls: a global variable, a cache, or a list or dictionary as a "
    "default argument.",
)


def misreading(examples: Examples, catalogue: Sequence[Known]) -> list[Diagnosis]:
    """A way of calling the function under which it is right."""
    evidence, cases, others = examples.evidence, examples.confirming(), examples.others()

    def student(*arguments: Any) -> Any:
        (answer,) = evidence.subject.go_on([arguments]).answers
        if isinstance(answer, Crash):
            raise ValueError(answer.kind)
        return answer

    def passes(known: Known, trial: Trial) -> bool:
        with contextlib.suppress(Exception):
            answer = plain(known.function(student, *plain(trial.case.arguments)))
            return not evidence.rejudge(trial, answer).faults
        return False

    # Code that is mostly right as it is called has not misread the order or layout of its inputs.
    is_mostly_wrong = len(evidence.failures) > len(evidence.passes)
    for known in [*catalogue, *_misreadings(evidence.exercise.parameters, cases[0].case)]:
        is_plausible = is_mostly_wrong or known.id == "integer_argument"
        if is_plausible and all(passes(known, trial) for trial in cases + others[::3]):
            return [Diagnosis(id=known.id, message=known.message)]
    return []


def _adapter(name: str, message: str, change: Change) -> Known:
    return Known(name, message, lambda student, *arguments: student(*change(arguments)))


def _changing(at: int, change: Callable[[Any], Any]) -> Change:
    return lambda old: (*old[:at], change(old[at]), *old[at + 1 :])


def _misreadings(names: Sequence[str], case: Case) -> Iterator[Known]:
    for i, j in combinations(range(len(names)), 2):
        message = (
            f"Your function expects `{names[i]}` and `{names[j]}` in the opposite order. The order "
            f"here is `({', '.join(names)})`."
        )
        yield _adapter("argument_order", message, swapping(i, j))
    for at, (name, value) in enumerate(zip(names, case.arguments, strict=True)):
        if type(value) is int:
            message = (
                f"Your function is right when `{name}` is a float, but not when it is a Python "
                "integer. NumPy then works in integers, which cannot hold a fraction."
            )
            yield _adapter("integer_argument", message, _changing(at, float))
        elif isinstance(value, np.ndarray) and value.ndim == 2:
            message = f"Your function expects the transpose of `{name}`."
            yield _adapter("argument_transposed", message, _changing(at, np.transpose))
        elif isinstance(value, np.ndarray) and value.ndim == 1:
            message = f"Your function expects `{name}` as a column, but it is a flat array."
            yield _adapter("expects_column", message, _changing(at, lambda v: v[:, None]))
    if sum(type(value) is int for value in case.arguments) > 1:
        message = (
            "Your function is right for floats, but not when its numbers are Python integers. "
            "NumPy then works in integers, which cannot hold a fraction."
        )
        yield _adapter(
            "integer_argument",
            message,
            lambda old: tuple(1.0 * v if is_number(v) else v for v in old),
        )


def earlier_call(examples: Examples, trial: Trial) -> Trial | None:
    """For a case that passes alone: one call before it that makes it fail."""
    before = examples.tried[: examples.tried.index(trial)][-_EARLIER_CALLS:]
    return next((t for t in before[::-1] if examples.evidence.retry([t, trial])[1].faults), None)


def keeps_state(examples: Examples) -> list[Diagnosis]:
    evidence, cases = examples.evidence, examples.confirming()
    if any(evidence.retry([trial])[0].faults for trial in cases) or is_random(examples):
        return []
    return [KEEPS_STATE]


def is_random(examples: Examples) -> list[Diagnosis]:
    evidence = examples.evidence
    subject, program = evidence.subject, evidence.subject.program
    if program and not program.is_random:
        return []
    if program and (unseeded := variants_of(program, [reseeding], MAX_TRIED)).numbered:
        subject = subject.edited(unseeded.only(1))
    for trial in examples.confirming()[:4]:
        first, *others = (subject.run([trial.case.arguments], s).answers[0] for s in range(3))
        is_comparable = not isinstance(first, Crash) and is_finite(first)
        if is_comparable and not all(
            alike(evidence.exercise, o, first, trial.case) for o in others
        ):
            message = "Your answer depends on random numbers: another seed gives another answer."
            return [Diagnosis(id="depends_on_chance", message=message)]
    return []


def _distorted(value: Any) -> Any:
    """Not just rescaled, which code that standardises its inputs would not notice."""
    if type(value) is int:
        return value + 1
    return value * (1.3 + abs(value) / (np.max(abs(value)) or 1))


def ignored_argument(examples: Examples) -> list[Diagnosis]:
    evidence, exercise = examples.evidence, examples.evidence.exercise
    if evidence.is_choice:
        return []

    def effect(at: int, trial: Trial) -> bool | None:
        """Whether changing the argument changes the answer; None where that shows nothing."""
        value = trial.case.arguments[at]
        if not is_number(value) and not isinstance(value, np.ndarray):
            return None
        changed = _changing(at, _distorted)(trial.case.arguments)
        right = Theory(exercise).compute(changed)
        if isinstance(right, Crash) or not evidence.rejudge(trial, right).faults:
            return None
        before, after = evidence.subject.run([trial.case.arguments, changed]).answers
        if not all(fits(got, trial) and is_finite(got) for got in (before, after)):
            return None
        return not alike(exercise, after, before, trial.case, rtol=1e-12)

    cases, ignored = examples.confirming(), []
    for at, name in enumerate(exercise.parameters):
        unmoved = 0
        for trial in cases:
            if outcome := effect(at, trial):
                break
            unmoved += outcome is False
        else:
            ignored += [f"`{name}`"] * (
                unmoved >= 4 and len(evidence.failures) > len(evidence.trials) / 3
            )
    if not ignored:
        return []
    message = (
        f"Your answer does not depend on {' or '.join(ignored)}. Look for a fixed value, or a "
        "global variable, where the argument belongs."
    )
    return [Diagnosis(id="argument_ignored", message=message)]


def symptom(evidence: Evidence, examples: Examples, catalogue: Sequence[Known]) -> list[Diagnosis]:
    """An author's test of the wrong answers, which must hold wherever it gives an opinion."""
    any_form = any(criterion.any_form for criterion in evidence.exercise.criteria)

    def holds(known: Known) -> bool:
        opinions = 0
        for trial in [*examples.failures, *evidence.failures]:
            try:
                got = trial.got if any_form else conform(trial.got, trial.case.expected)
                opinion = known.function(got, trial.case.expected, *trial.case.arguments)
            except Exception:
                return False
            if opinion is not None and (
                not opinion or any(np.isnan(each).any() for each in leaves(got))
            ):
                return False
            opinions += opinion is not None
        return opinions >= 3

    return [Diagnosis(id=each.id, message=each.message) for each in filter(holds, catalogue)][:1]
