"""Finds the theory that accounts for a solution's answers on every scored case."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from autograder.diagnosis import relations
from autograder.diagnosis.evidence import Evidence, Trial
from autograder.diagnosis.relations import Observation, Relation
from autograder.diagnosis.slips import Size, is_number, sizes
from autograder.diagnosis.theories import RTOL, Theories, Theory, alike
from autograder.grading.result import Diagnosis
from autograder.sandbox.outcomes import Crash
from autograder.verdict.criteria import agree, is_finite, leaves
from autograder.verdict.forms import WrongForm, as_array, conform, parts_of

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


class Matcher:
    def __init__(self, evidence: Evidence, theories: Theories) -> None:
        self.evidence, self.theories, self.exercise = evidence, theories, evidence.exercise
        self.failures = evidence.failures
        self.passes = [trial for trial in evidence.trials if not trial.faults]
        self.answered = [t for t in self.failures if not t.crash and is_finite(t.got)]
        # A mistake such as centring can also divide by zero in a few cases, as its theory may not.
        unanswered = set(self.failures).difference(self.answered)
        is_few = len(self.answered) >= max(10, 2 * len(unanswered))
        self._excused = unanswered if is_few else set()
        # Most theories fall at the first case, so an informative one goes first.
        self.telling = [t for t in self.answered if any(map(np.any, leaves(t.got)))]

    def _agrees(self, theory: Theory, trial: Trial) -> bool:
        return alike(self.exercise, trial.got, theory.predict(trial.case), trial.case)

    def _support(self, theory: Theory) -> int:
        """How many failures it predicts, or -1 if it mispredicts one."""
        count = 0
        for trial in [*self.telling[:1], *self.failures]:
            if self._agrees(theory, trial) or self._agrees_near_zero(theory, trial):
                count += 1
            elif not (trial in self._excused or theory.is_silent(trial.case)):
                return -1
        return count - len(self.telling[:1]) if count else 0

    def _agrees_near_zero(self, theory: Theory, trial: Trial) -> bool:
        predicted, scale = theory.predict(trial.case), leaves(trial.case.expected)
        if trial.crash or isinstance(predicted, Crash) or len(scale) != 1:
            return False
        with contextlib.suppress(WrongForm):
            floor = 1e-9 * float(np.max(np.abs(scale[0]), initial=0))
            return agree(conform(trial.got, predicted), predicted, 0, floor)
        return False

    def _predicts_passes(self, theory: Theory) -> bool:
        return all(
            self._agrees(theory, trial)
            or not self.evidence.rejudge(trial, theory.predict(trial.case)).faults
            or theory.is_silent(trial.case)
            for trial in self.passes
        )

    def _fails_alike(self, theory: Theory) -> bool:
        """For a theory that only breaks down: the student's code does too, in the same places."""
        raised = [
            trial.crash is not None and trial.crash.kind == predicted.kind
            for trial in self.evidence.trials
            if isinstance(predicted := theory.predict(trial.case), Crash)
        ]
        return len(self.passes) >= len(self.failures) // 2 and sum(raised) > len(raised) / 3

    def _is_mostly_silent(self, theory: Theory) -> bool:
        sample = self.passes[:: len(self.passes) // 8 + 1]
        return 2 * sum(theory.is_silent(trial.case) for trial in sample) > len(sample)

    def exact(self, theories: Sequence[Theory]) -> list[Diagnosis]:
        """The theory that predicts the passes and the most failures, and mispredicts nothing."""
        best, most = None, -1
        for theory in theories:
            support = self._support(theory)
            is_enough = support > 0 and support >= len(self.answered) / 3
            is_enough = is_enough and (support > 2 or not self._is_mostly_silent(theory))
            is_breakdown = support >= 0 and bool(theory.mistakes) and self._fails_alike(theory)
            if support > most and (is_enough or is_breakdown) and self._predicts_passes(theory):
                best, most = theory, support
                if support == len(self.failures):
                    break
        return best.diagnoses if best else []

    def double(self) -> list[Diagnosis]:
        if len(self.telling) < 5:
            return []
        return self.exact([t for t in self.theories.pairs if self._agrees(t, self.telling[0])])

    def partial(self, theories: Sequence[Theory]) -> list[Diagnosis]:
        """The one theory that predicts every failure, of code that takes another path elsewhere."""
        if len(self.telling) < 3 or not self.passes:
            return []
        fitting = [theory for theory in theories if self._support(theory) >= len(self.telling)]
        others = self.passes[:: len(self.passes) // 4 + 1]
        is_ambiguous = any(
            not alike(self.exercise, theory.predict(t.case), fitting[0].predict(t.case), t.case)
            for theory in fitting[1:]
            for t in others
            if not theory.is_silent(t.case)
        )
        return fitting[0].diagnoses if fitting and not is_ambiguous else []

    def related(self, theories: Sequence[Theory]) -> list[Diagnosis]:
        """A theory whose predictions the answers follow from, part by part, in a simple way."""
        for theory in theories if len(self.answered) > 1 else []:
            is_reference = theory is self.theories.reference
            if is_reference or self._is_promising(theory):
                with contextlib.suppress(WrongForm):
                    if found := self._relations(theory, is_reference):
                        return theory.diagnoses + found
        return []

    def _is_promising(self, theory: Theory) -> bool:
        """A cheap first look, since there are many theories: is the first answer in proportion?"""
        with contextlib.suppress(WrongForm):
            seen = [self._observe(theory, trial) for trial in self.telling[:3]]
            pairs = [(g, b) for parts in seen for g, b, _ in parts if g.size == b.size]
            is_in_proportion = all(np.isfinite(relations.ratio(g, b)) for g, b in pairs)
            return len(self.telling) > 8 and bool(pairs) and is_in_proportion
        return False

    def _observe(self, theory: Theory, trial: Trial) -> list[Observation]:
        base = theory.predict(trial.case)
        if trial.crash or isinstance(base, Crash):
            raise WrongForm
        bases = base if isinstance(base, tuple) else [base]
        parts = parts_of(trial.got, len(bases)) if isinstance(base, tuple) else [trial.got]
        return [
            (1.0 * as_array(got), 1.0 * as_array(each), trial.case.arguments)
            for got, each in zip(parts, bases, strict=True)
        ]

    def _relations(self, theory: Theory, is_reference: bool) -> list[Diagnosis]:
        """One relation for each part that differs, or nothing if any part has none."""
        first = self.telling[:: len(self.telling) // 4 + 1]
        if not is_reference and not self._explain_parts(theory, first):
            return []
        trials = self.failures if is_reference else self.evidence.trials
        trials = [t for t in trials if is_reference or not theory.is_silent(t.case)]
        return self._explain_parts(theory, trials) if len(trials) > 8 * (not is_reference) else []

    def _explain_parts(self, theory: Theory, trials: Sequence[Trial]) -> list[Diagnosis]:
        by_part = list(zip(*(self._observe(theory, trial) for trial in trials), strict=False))
        found = []
        for index, seen in enumerate(by_part):
            if not all(self._is_same(got, base) for got, base, _ in seen):
                relation = next(self._holding(seen), None)
                if relation is None:
                    return []
                subject = "answer" if len(by_part) == 1 else f"{_ORDINALS[index % 6]} value"
                opening = (
                    f"Apart from that, your {subject}" if theory.diagnoses else f"Your {subject}"
                )
                found.append(Diagnosis(id=relation.id, message=f"{opening} {relation.phrase}."))
        return found

    @staticmethod
    def _is_same(got: np.ndarray, base: np.ndarray) -> bool:
        return got.size == base.size and agree(got.ravel(), base.ravel(), RTOL / 20)

    def _holding(self, seen: Sequence[Observation]) -> Iterator[Relation]:
        differing = [each for each in seen if not self._is_same(*each[:2])] or list(seen)
        is_all_zero = not any(got.any() for got, *_ in differing)
        for relation in relations.candidates(differing, self._quantities()):
            if is_all_zero and relation.id not in ("result_rounded", "small_entries_zeroed"):
                continue  # zeros follow from too many things
            if all(relation.holds(*each) for each in [*differing, *seen]) and (
                not is_all_zero or self._holds_on_passes(relation)
            ):
                yield relation

    def _holds_on_passes(self, relation: Relation) -> bool:
        seen = [each for t in self.passes for each in self._observe(self.theories.reference, t)]
        return bool(seen) and all(relation.holds(*each) for each in seen)

    def _quantities(self) -> dict[str, Size]:
        names, case = self.exercise.parameters, self.failures[0].case
        found = sizes(names, case)
        for name, size in list(found.items())[:1]:
            found[f"{name} less one"] = lambda arguments, size=size: size(arguments) - 1  # type: ignore[misc]
        for at, value in enumerate(case.arguments):
            if is_number(value):
                found[f"`{names[at]}`"] = _number_at(at)
        return found


def _number_at(at: int) -> Size:
    def number(arguments: tuple[Any, ...]) -> float:
        return float(arguments[at])

    return number
