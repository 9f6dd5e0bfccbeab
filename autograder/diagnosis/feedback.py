"""Puts the kinds of diagnosis in order, from the most specific to the least."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from autograder.diagnosis import crashes, experiments, forms, numerics, repairs, typos
from autograder.diagnosis.convergence import Convergence
from autograder.diagnosis.counterexample import MAX_SHOWN, counterexample
from autograder.diagnosis.edits import Finder
from autograder.diagnosis.evidence import Evidence, Trial
from autograder.diagnosis.examples import Examples, entries
from autograder.diagnosis.matching import Matcher
from autograder.diagnosis.regimes import separating_regime
from autograder.diagnosis.relating import Relater
from autograder.diagnosis.theories import Theories
from autograder.grading.result import Counterexample, Diagnosis, Error
from autograder.sandbox import limits
from autograder.sandbox.outcomes import Crash
from autograder.verdict.criteria import leaves, quietly

# Exceptions whose name can be shown although they arose on a scored case.
_PLAIN_KINDS = ("LinAlgError", "ValueError", "TypeError", "IndexError", "ZeroDivisionError")


@dataclass(frozen=True)
class Feedback:
    diagnoses: list[Diagnosis]
    counterexample: Counterexample | None
    error: Error | None
    behaviour: str


def give_feedback(evidence: Evidence, theories: Theories) -> Feedback:
    """`evidence` must hold a failure."""
    with quietly():
        examples = Examples(evidence)
        stop = next((t.crash for t in evidence.failures if t.crash and t.crash.is_stop), None)
        example = None if stop and stop.kind == limits.ASLEEP else examples.search()
        shown = None
        if example:
            example, shown = _show(examples, example)
        crash = _crash_to_show(evidence, example, stop)
        program = evidence.subject.program
        explained = [crashes.explain(crash, program, evidence.exercise.limits)] if crash else []
        if not stop and not (crash and crash.kind == "OffLimits"):
            explained = _causes(examples, theories, example, explained)
    error = crashes.error_of(crash, program) if crash else None
    return Feedback(explained, shown, error, _behaviour(evidence))


def _show(examples: Examples, example: Trial) -> tuple[Trial, Counterexample | None]:
    """Run the example as the student will: alone, unless it takes an earlier call to fail."""
    evidence, printed, earlier = examples.evidence, "", None
    if not (example.crash and example.crash.is_stop):
        smaller = examples.shrunk(example)
        batch = evidence.subject.run([smaller.case.arguments])
        alone = evidence.rejudge(smaller, batch.answers[0])
        if alone.faults:
            example, printed = alone, batch.printed
        elif earlier := experiments.earlier_call(examples, example):
            example = evidence.retry([earlier, example])[1]
    if entries(example.case) > MAX_SHOWN or not example.faults:
        return example, None
    before = [earlier.case] if earlier else []
    return example, counterexample(evidence.exercise, example, printed, before)


def _crash_to_show(evidence: Evidence, example: Trial | None, stop: Crash | None) -> Crash | None:
    """Of a crash on a scored case only the line is kept: its text could quote the inputs."""
    if example and example.crash and (not stop or example.crash.kind == stop.kind):
        return example.crash
    if stop:
        return replace(stop, shapes={})
    hidden = Counter((c.kind, c.file, c.line) for t in evidence.failures if (c := t.crash))
    if example or not hidden:
        return None
    kind, file, line = hidden.most_common(1)[0][0]
    return Crash(kind if kind in (*_PLAIN_KINDS, "OffLimits") else "Exception", "", file, line)


def _causes(
    examples: Examples, theories: Theories, example: Trial | None, crash: list[Diagnosis]
) -> list[Diagnosis]:
    original = examples.evidence
    if empty := forms.empty_answer(original.failures, examples.printed):
        return empty + separating_regime(original)
    matcher = Matcher(original, theories)
    if known := matcher.exact(theories.known):
        return known
    packing, evidence = forms.rearranged(original)
    if not evidence.failures:
        return packing
    for attempt, is_whole_story in _attempts(evidence, examples, theories, bool(packing), crash):
        if found := attempt():
            is_rare = len(evidence.failures) < 0.8 * len(evidence.trials)
            regime = separating_regime(evidence) if is_rare and not is_whole_story else []
            return packing + found + regime
    found = crash or forms.malformed(evidence, None if packing else example)
    return packing + found + separating_regime(evidence)


def _attempts(
    evidence: Evidence,
    examples: Examples,
    theories: Theories,
    is_unpacked: bool,
    crash: list[Diagnosis],
) -> Iterator[tuple[Callable[[], list[Diagnosis]], bool]]:
    """Each way to find a cause, with whether that cause also explains which cases fail."""
    exercise, matcher = evidence.exercise, Matcher(evidence, theories)
    relater, convergence = Relater(evidence, theories.reference), Convergence(examples)
    can_experiment = bool(examples.failures) and not is_unpacked

    def slip(finders: tuple[Finder, ...]) -> list[Diagnosis]:
        found = repairs.repair_by_screening(examples, finders)
        return found and _joined(crash, found)

    if is_unpacked:
        yield lambda: matcher.exact(theories.known), True
    if evidence.telling:
        yield lambda: forms.constant_answer(evidence), True
    yield relater.to_reference, False
    if can_experiment:
        catalogue = exercise.misreadings * theories.catalogue
        yield lambda: experiments.misreading(examples, catalogue), True
        yield lambda: experiments.keeps_state(examples), True
    if all(trial.crash for trial in evidence.failures):
        if can_experiment and crashes.may_have_an_earlier_cause(crash):
            yield lambda: slip(typos.SLIPS), False
        return
    yield lambda: matcher.exact(theories.generic), True
    yield matcher.compound, True
    if can_experiment:
        yield lambda: repairs.repair(examples, numerics.TELLING), False
        yield lambda: slip(typos.STOPPING), False
    yield lambda: matcher.partial(theories.common), False
    symptoms = exercise.symptoms * theories.catalogue
    yield lambda: experiments.symptom(evidence, examples, symptoms), True
    if can_experiment:
        yield lambda: experiments.is_random(examples), False
        yield convergence.stops_short, False
        yield lambda: slip(typos.SLIPS), False
    yield matcher.double, True
    yield lambda: relater.to_one_of(theories.common), True
    if can_experiment:
        yield lambda: experiments.ignored_argument(examples), True
        if len(evidence.failures) > len(evidence.passes):  # else a guess may just damp a solver
            yield lambda: slip(typos.GUESSES), False
        yield convergence.never_settles, False


def _joined(crash: list[Diagnosis], found: list[Diagnosis]) -> list[Diagnosis]:
    return crash + [each for each in found if each["id"] not in (c["id"] for c in crash)]


def _behaviour(evidence: Evidence) -> str:
    """A digest of the first few wrong answers, rounded so that two ways to compute them agree."""
    wrong = []
    for trial in evidence.failures[:4]:
        values = [f"{v:.2e}" for leaf in leaves(trial.got) for v in np.ravel(leaf)[:20] + 0.0]
        wrong.append((evidence.trials.index(trial), trial.crash and trial.crash.kind, values))
    return hashlib.sha256(repr(wrong).encode()).hexdigest()[:10]
