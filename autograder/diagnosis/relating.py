"""Finds a simple way in which a solution's answers follow from the reference's, or a theory's."""

import contextlib
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from autograder.diagnosis import relations
from autograder.diagnosis.evidence import Evidence, Trial
from autograder.diagnosis.relations import Observation, Relation
from autograder.diagnosis.slips import Size, is_number, sizes
from autograder.diagnosis.theories import RTOL, Theory
from autograder.grading.result import Diagnosis
from autograder.sandbox.outcomes import Crash
from autograder.verdict.criteria import agree
from autograder.verdict.forms import WrongForm, as_array, parts_of

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_FIRST_LOOK = 5  # cases, which is also the fewest on which a theory and a relation are believed


class Relater:
    def __init__(self, evidence: Evidence, reference: Theory) -> None:
        self.evidence, self.reference = evidence, reference

    def to_reference(self) -> list[Diagnosis]:
        with contextlib.suppress(WrongForm):
            if len(self.evidence.answered) > 1:
                return self._explain(self.reference, self.evidence.failures)
        return []

    def to_one_of(self, theories: Sequence[Theory]) -> list[Diagnosis]:
        first = self.evidence.telling[:_FIRST_LOOK]
        for theory in theories if len(first) == _FIRST_LOOK else []:
            with contextlib.suppress(WrongForm):
                if self._is_in_proportion(theory, first[0]) and self._explain(theory, first):
                    trials = [t for t in self.evidence.trials if not theory.is_silent(t.case)]
                    if len(trials) >= _FIRST_LOOK and (found := self._explain(theory, trials)):
                        return theory.diagnoses + found
        return []

    def _is_in_proportion(self, theory: Theory, trial: Trial) -> bool:
        return all(
            got.size == base.size and np.isfinite(relations.ratio(got, base))
            for got, base, _ in _observe(theory, trial)
        )

    def _explain(self, theory: Theory, trials: Sequence[Trial]) -> list[Diagnosis]:
        """One relation for each part that differs, or nothing if any part has none."""
        by_part = list(zip(*(_observe(theory, trial) for trial in trials), strict=False))
        is_second = theory is not self.reference
        found = []
        for index, seen in enumerate(by_part):
            if differing := [each for each in seen if not _is_same(each)]:
                relation = next(self._holding(seen, differing, is_second), None)
                if relation is None:
                    return []
                subject = "answer" if len(by_part) == 1 else f"{_ORDINALS[index % 6]} value"
                opening = f"Apart from that, your {subject}" if is_second else f"Your {subject}"
                found.append(Diagnosis(id=relation.id, message=f"{opening} {relation.phrase}."))
        return found

    def _holding(
        self, seen: Sequence[Observation], differing: Sequence[Observation], is_second: bool
    ) -> Iterator[Relation]:
        is_all_zero = not any(got.any() for got, *_ in differing)
        for relation in relations.candidates(differing, self._quantities, is_second):
            if is_all_zero and relation.id not in ("result_rounded", "small_entries_zeroed"):
                continue  # zeros follow from too many things
            if all(relation.holds(*each) for each in [*differing, *seen]) and (
                not is_all_zero or self._holds_on_passes(relation)
            ):
                yield relation

    def _holds_on_passes(self, relation: Relation) -> bool:
        seen = [each for t in self.evidence.passes for each in _observe(self.reference, t)]
        return bool(seen) and all(relation.holds(*each) for each in seen)

    @cached_property
    def _quantities(self) -> dict[str, Size]:
        names, case = self.evidence.exercise.parameters, self.evidence.failures[0].case
        found = sizes(names, case)
        for name, size in list(found.items())[:1]:
            found[f"{name} less one"] = _less_one(size)
        for at, value in enumerate(case.arguments):
            if is_number(value):
                found[f"`{names[at]}`"] = _number_at(at)
        return found


def _observe(theory: Theory, trial: Trial) -> list[Observation]:
    base = theory.predict(trial.case)
    if trial.crash or isinstance(base, Crash):
        raise WrongForm
    bases = base if isinstance(base, tuple) else [base]
    parts = parts_of(trial.got, len(bases)) if isinstance(base, tuple) else [trial.got]
    return [
        (1.0 * as_array(got), 1.0 * as_array(each), trial.case.arguments)
        for got, each in zip(parts, bases, strict=True)
    ]


def _is_same(observation: Observation) -> bool:
    got, base, _ = observation
    return got.size == base.size and agree(got.ravel(), base.ravel(), RTOL / 20)


def _less_one(size: Size) -> Size:
    return lambda arguments: size(arguments) - 1


def _number_at(at: int) -> Size:
    def number(arguments: tuple[Any, ...]) -> float:
        return float(arguments[at])

    return number
