"""Diagnoses of a loop that has not settled, found by giving it more iterations."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from autograder.diagnosis.edits import Edit, Site
from autograder.diagnosis.evidence import Trial
from autograder.diagnosis.examples import Examples
from autograder.diagnosis.forms import blows_up, fits
from autograder.diagnosis.numerics import iteration_count
from autograder.diagnosis.repairs import MAX_TRIED, variants_of
from autograder.grading.result import Diagnosis
from autograder.verdict.criteria import leaves, norm
from autograder.verdict.forms import conform

_CASES = 3
_SETTLED = 1e-3  # of the error: an answer that moves by less has stopped moving


def _longer(site: Site) -> Iterator[Edit]:
    if count := iteration_count(site):
        # An odd number more, so that an iteration which flips between two values shows it.
        more = count + (3 * count if count < 300 else count // 2) // 2 * 2 + 1
        yield Edit("longer", f"{count:,} iterations", site.node, str(more), together=True)


@dataclass
class Convergence:
    examples: Examples

    @cached_property
    def _findings(self) -> tuple[str, list[tuple[float, float]]]:
        """The loop in words, and each case's new error and movement, over its old error."""
        evidence, program = self.examples.evidence, self.examples.evidence.subject.program
        variants = variants_of(program, [_longer], MAX_TRIED) if program else None
        if not variants or not variants.numbered:
            return "", []
        failures = self.examples.easiest_failures(_CASES, _is_measurable)
        after = evidence.retry(failures, evidence.subject.edited(variants.only(1)))
        edit = variants.numbered[1]
        ratios = [_ratios(a, b) for a, b in zip(failures, after, strict=True) if _is_measurable(b)]
        return f"{edit.description} (line {edit.node.lineno})", ratios

    def stops_short(self) -> list[Diagnosis]:
        loop, ratios = self._findings
        evidence = self.examples.evidence
        # With no case right, getting a little closer could be on the way to a wrong answer.
        enough = 1 - 1e-9 if len(evidence.trials) > len(evidence.failures) + 1 else 0.5
        if not ratios or not all(error < enough and moved > 1e-7 for error, moved in ratios):
            return []
        message = f"Your solver stops short: after {loop} it is still on its way to the answer."
        if any(map(blows_up, evidence.failures)):
            message += " On other datasets it blows up. No fixed step size suits every dataset."
        return [Diagnosis(id="stops_short", message=message)]

    def never_settles(self) -> list[Diagnosis]:
        loop, ratios = self._findings
        if len(ratios) < 2 or not all(moved > _SETTLED for _, moved in ratios):
            return []
        message = (
            f"Your iteration never settles: after {loop} it is still jumping about, and more do "
            "not bring it home. Check that the right answer would be left alone by your update."
        )
        return [Diagnosis(id="never_settles", message=message)]


def _is_measurable(trial: Trial) -> bool:
    return not trial.crash and fits(trial.got, trial) and not blows_up(trial)


def _ratios(before: Trial, after: Trial) -> tuple[float, float]:
    want = before.case.expected
    old, new, right = (leaves(conform(each, want)) for each in (before.got, after.got, want))
    error = _distance(old, right) or 1.0
    return _distance(new, right) / error, _distance(new, old) / error


def _distance(one: list[float], other: list[float]) -> float:
    return sum(norm(1.0 * a - b) for a, b in zip(one, other, strict=True))
