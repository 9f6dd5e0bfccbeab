"""Finds the theory that accounts for a solution's answers on every scored case."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from autograder.diagnosis.evidence import Evidence, Trial
from autograder.diagnosis.theories import Theories, Theory, alike
from autograder.grading.result import Diagnosis
from autograder.sandbox.outcomes import Crash
from autograder.verdict.criteria import Case, agree, is_finite, leaves
from autograder.verdict.forms import WrongForm, conform


@lru_cache(maxsize=1024)
def _rounding_error(case: Case) -> float | None:
    """None for an answer in several parts, each of which has its own scale."""
    parts = leaves(case.expected)
    return 1e-9 * float(np.max(np.abs(parts[0]), initial=0)) if len(parts) == 1 else None


class Matcher:
    def __init__(self, evidence: Evidence, theories: Theories) -> None:
        self.evidence, self.theories, self.exercise = evidence, theories, evidence.exercise
        self.failures, self.passes = evidence.failures, evidence.passes
        self.answered, self.telling = evidence.answered, evidence.telling
        # A mistake such as centring can also divide by zero in a few cases, as its theory may not.
        unanswered = set(self.failures).difference(self.answered)
        is_few = len(self.answered) >= max(5, 2 * len(unanswered))
        self._excused = unanswered if is_few else set()
        self._fewest = 4 if evidence.is_choice else 1  # failures that a generic slip must predict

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
        predicted, floor = theory.predict(trial.case), _rounding_error(trial.case)
        if trial.crash or isinstance(predicted, Crash) or floor is None:
            return False
        try:
            return agree(conform(trial.got, predicted), predicted, 0, floor)
        except WrongForm:
            return False

    def _predicts_passes(self, theory: Theory, passes: Sequence[Trial]) -> bool:
        return all(
            self._agrees(theory, trial)
            or not self.evidence.rejudge(trial, theory.predict(trial.case)).faults
            or theory.is_silent(trial.case)
            for trial in passes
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

    def exact(self, theories: Iterable[Theory], share: float = 1 / 3) -> list[Diagnosis]:
        """The theory that predicts the passes and the most failures, and mispredicts nothing."""
        best, most = None, -1
        # Every solution meets the first case, so the predictions for it are already to hand.
        first = [trial for trial in self.evidence.trials[:1] if not trial.faults]
        for theory in theories:
            support = self._support(theory) if self._predicts_passes(theory, first) else -1
            is_enough = support > 0 and support >= share * len(self.answered)
            is_enough = is_enough and (support > 2 or not self._is_mostly_silent(theory))
            is_enough = is_enough and (support >= self._fewest or not theory.slips)
            is_breakdown = support >= 0 and bool(theory.mistakes) and self._fails_alike(theory)
            is_better = support > most and (is_enough or is_breakdown)
            if is_better and self._predicts_passes(theory, self.passes):
                best, most = theory, support
                if support == len(self.failures):
                    break
        return best.diagnoses if best else []

    def compound(self) -> list[Diagnosis]:
        """Two known mistakes in one answer. If each had its own cases, one slip might be both."""
        if any(self._agrees(t, trial) for trial in self.telling[:2] for t in self.theories.known):
            return []
        return self._double(theory for theory in self.theories.pairs if not theory.slips)

    def double(self) -> list[Diagnosis]:
        return self._double(self.theories.pairs)

    def _double(self, pairs: Iterable[Theory]) -> list[Diagnosis]:
        if len(self.telling) < 4:
            return []
        survivors = filter(self._survives_first_case, pairs)
        hopeful = (theory for theory in survivors if self._agrees(theory, self.telling[0]))
        return self.exact(hopeful, share=2 / 3)  # among so many, some fit a few cases by chance

    def _survives_first_case(self, theory: Theory) -> bool:
        """Its prediction for that case is stored, so this rules out most theories for nothing."""
        first = self.evidence.trials[0]
        predicted = theory.predict(first.case)
        if first is self.telling[0] or first in self._excused or self._agrees(theory, first):
            return True
        if isinstance(predicted, Crash) or not is_finite(predicted):
            return True
        if first.faults:
            return self._agrees_near_zero(theory, first)
        return not self.evidence.rejudge(first, predicted).faults

    def partial(self, theories: Sequence[Theory]) -> list[Diagnosis]:
        """The one theory that predicts every failure, of code that takes another path elsewhere."""
        if len(self.telling) < max(2, self._fewest) or not self.passes:
            return []
        hopeful = (theory for theory in theories if self._agrees(theory, self.telling[0]))
        fitting = [theory for theory in hopeful if self._support(theory) >= len(self.telling)]
        others = self.passes[:: len(self.passes) // 4 + 1]
        is_ambiguous = any(
            not alike(self.exercise, theory.predict(t.case), fitting[0].predict(t.case), t.case)
            for theory in fitting[1:]
            for t in others
            if not theory.is_silent(t.case)
        )
        return fitting[0].diagnoses if fitting and not is_ambiguous else []
