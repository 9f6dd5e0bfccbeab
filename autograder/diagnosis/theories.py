"""Theories of what a wrong solution computes, and what each predicts on the stored cases."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np

from autograder.course.exercise import Exercise, Known
from autograder.diagnosis.slips import Slip, slips
from autograder.grading.result import Diagnosis
from autograder.sandbox.outcomes import Crash
from autograder.verdict.criteria import Case, agree, is_finite, leaves
from autograder.verdict.forms import WrongForm, conform

RTOL = 1e-5
_QUICK, _SLOW = 0.01, 0.1  # seconds; there are a thousand pairs, and a hundred slips
Table = list[list[Any]]  # a row of predictions for each theory
_MAX_SLIPPED = 1500  # entries
_NUDGE = 1 + 3.3e-13  # changes every rounding error, and no rank


@dataclass(eq=False)
class Theory:
    """The reference with some things done wrong. With nothing, it is the reference."""

    exercise: Exercise[..., Any]
    slips: tuple[Slip, ...] = ()
    mistakes: tuple[Known, ...] = ()  # the first calls the second in place of the reference
    within: Exercise[..., Any] | None = None  # the mistakes are in this exercise, which it uses
    predictions: dict[Case, Any] = field(default_factory=dict)
    silences: dict[Case, bool] = field(default_factory=dict)

    @property
    def diagnoses(self) -> list[Diagnosis]:
        where = f"In the `{self.within.name}` step: " if self.within else ""
        causes: list[Slip | Known] = [*self.slips, *self.mistakes]
        return [Diagnosis(id=each.id, message=where + each.message) for each in causes]

    def predict(self, case: Case) -> Any:
        if case not in self.predictions:
            is_reference = not (self.slips or self.mistakes)
            self.predictions[case] = case.expected if is_reference else self.compute(case.arguments)
        return self.predictions[case]

    def is_silent(self, case: Case) -> bool:
        """Whether it predicts nothing here, because it fails or rounding decides its answer."""
        if case not in self.silences:
            predicted = self.predict(case)
            self.silences[case] = isinstance(predicted, Crash) or not (
                is_finite(predicted)
                and alike(self.exercise, self.compute(_nudged(case)), predicted, case, RTOL / 100)
            )
        return self.silences[case]

    def compute(self, arguments: tuple[Any, ...]) -> Any:
        owner = self.within or self.exercise
        with owner.standing_in(*(each.function for each in self.mistakes)):
            try:
                if self.slips and sum(map(np.size, leaves(arguments))) > _MAX_SLIPPED:
                    raise MemoryError  # transposed, a long table would make a vast matrix
                for slip in self.slips:
                    arguments = slip.change(arguments)
                if self.slips and not is_finite(arguments):
                    raise FloatingPointError
                return self.exercise.answer(arguments)
            except Exception as error:
                return Crash(type(error).__name__)


def _nudged(case: Case) -> tuple[Any, ...]:
    def is_real(value: Any) -> bool:
        return isinstance(value, np.ndarray) and value.dtype.kind == "f"

    return tuple(each * _NUDGE if is_real(each) else each for each in case.arguments)


def alike(
    exercise: Exercise[..., Any], got: Any, other: Any, case: Case, rtol: float = RTOL
) -> bool:
    """Whether two answers to a case are the same, be they right or wrong."""
    if isinstance(got, Crash) or isinstance(other, Crash):
        return False
    try:
        got = conform(got, other)
        if exercise.resembles:
            got, other = conform(got, case.expected), conform(other, case.expected)
            return exercise.resembles(got, other, *case.arguments)
    except WrongForm:
        return not isinstance(got, Crash) and _loosely_alike(exercise, got, other)
    return agree(got, other, rtol)


def _loosely_alike(exercise: Exercise[..., Any], got: Any, other: Any) -> bool:
    """An inexact solver's answer, in a form that the author's own comparison cannot take."""
    try:
        return bool(exercise.resembles) and agree(conform(got, other), other, 1e-2)
    except WrongForm:
        return False


class Theories:
    """All the theories for one exercise. Their predictions are kept for the rest of the class."""

    def __init__(
        self,
        exercise: Exercise[..., Any],
        cases: Sequence[Case],
        catalogue: bool,
        seconds: float = 0,
    ) -> None:
        """`seconds` is the reference's time on one case. The slower it is, the fewer are tried."""
        self.exercise, self.catalogue, self._cases = exercise, catalogue, cases
        self._seconds = seconds
        self.reference = Theory(exercise)
        # Gives one table of earlier `likeliest_predictions`.
        self.recall: Callable[[str], Table] = lambda kind: []

    def likeliest_predictions(self) -> dict[str, Table]:
        """Most theories are ruled out by the first case, and known mistakes are seen on all."""
        known = len(self._cases) if self._seconds < _QUICK else 1
        kinds = [
            ("known", self.known, known),
            ("generic", self.generic, 3),
            ("pairs", self.pairs, 1),
        ]
        tables = {"builders": [self._builders]}
        for kind, theories, count in kinds:
            cases = self._cases[:count]
            tables[kind] = [list(map(theory.predict, cases)) for theory in theories]
            if kind != "pairs":
                tables[f"{kind}, silent"] = [list(map(t.is_silent, cases)) for t in theories]
        return tables

    def _primed(self, kind: str, theories: list[Theory]) -> list[Theory]:
        for theory, row in zip(theories, self.recall(kind), strict=False):
            theory.predictions.update(zip(self._cases, row, strict=False))
        for theory, row in zip(theories, self.recall(f"{kind}, silent"), strict=False):
            theory.silences.update(zip(self._cases, row, strict=False))
        return theories

    @cached_property
    def known(self) -> list[Theory]:
        if not self.catalogue:
            return []
        known = [Theory(self.exercise, mistakes=(each,)) for each in self.exercise.mistakes]
        return self._primed("known", known)

    @cached_property
    def generic(self) -> list[Theory]:
        inherited = [
            Theory(self.exercise, mistakes=(mistake,), within=used)
            for used in self.exercise.uses
            for mistake in used.mistakes * self.catalogue
        ]
        slipped = [
            Theory(self.exercise, (s,)) for s in slips(self.exercise.parameters, self._cases)
        ]
        return self._primed("generic", inherited + slipped) if self._seconds < _SLOW else []

    @cached_property
    def common(self) -> list[Theory]:
        """Those worth trying for a part of the cases, or along with a second mistake."""
        common = (t for t in self.generic if all(slip.is_common for slip in t.slips))
        return self.known + [t for t in common if not any(self._is_twin(t, k) for k in self.known)]

    def _is_twin(self, one: Theory, other: Theory) -> bool:
        return all(
            alike(self.exercise, one.predict(case), other.predict(case), case)
            for case in self._cases[:3]
        )

    @cached_property
    def pairs(self) -> list[Theory]:
        return self._primed("pairs", list(self._pairs())) if self._seconds < _QUICK else []

    def _pairs(self) -> Iterator[Theory]:
        known = [theory.mistakes[0] for theory in self.known]
        for outer in compress(known, self._builders):
            for inner in known:
                if inner.id != outer.id:
                    yield Theory(self.exercise, mistakes=(outer, inner))
        common = [slip for theory in self.common for slip in theory.slips]
        for index, slip in enumerate(common):
            yield from (Theory(self.exercise, (slip,), (mistake,)) for mistake in known)
            yield from (Theory(self.exercise, (slip, other)) for other in common[:index])

    @cached_property
    def _builders(self) -> list[bool]:
        """Whether each known mistake calls the reference, so that another can take its place."""
        recalled = self.recall("builders")
        mistakes = (theory.mistakes[0] for theory in self.known)
        return recalled[0] if recalled else list(map(self._builds_on_reference, mistakes))

    def _builds_on_reference(self, mistake: Known) -> bool:
        calls: list[object] = []
        record: Callable[..., None] = lambda *arguments: calls.append(arguments)  # noqa: E731
        Theory(self.exercise, mistakes=(mistake, Known("", "", record))).predict(self._cases[0])
        return bool(calls)
